import subprocess
import sys
import zipfile
from pathlib import Path

import model_scraper
from model_scraper.words import name_of
from model_scraper.words.glossary import Form, Sense, glossary
from model_scraper.words.lists import word_lists
from model_scraper.words.table import near_words

PACKAGE = Path(model_scraper.__file__).parent


def test_the_data_fit_in_four_megabytes():
    assert sum(path.stat().st_size for path in (PACKAGE / "words/data").rglob("*")) <= 4_000_000


def test_every_concept_that_is_referred_to_has_one_entry():
    known = glossary()
    named = {concept for senses in known.senses.values() for sense in senses for concept in sense.concepts}
    for concept in named | set(known.concepts):
        assert known.senses.get(concept, ()).count(Sense((concept,), Form.OWN)) == 1, concept


def test_every_kind_has_a_test_of_values():
    for name in (*glossary().concepts, *(min(nouns) for nouns in word_lists("nouns").values())):
        assert -1 <= name_of(name).fits(["Lyon", "12", "4.5"]) <= 1


def test_the_table_knows_translations():
    assert {"ventana", "окно"} <= near_words("windows").keys()
    assert near_words("xyzzy") == near_words("окно") == {}


def test_the_data_load_from_a_zipped_egg(tmp_path):
    egg = tmp_path / "project.egg"
    with zipfile.ZipFile(egg, "w") as archive:
        for path in (PACKAGE / "__init__.py", *(PACKAGE / "words").rglob("*")):
            if path.is_file() and path.suffix != ".pyc":
                archive.write(path, path.relative_to(PACKAGE.parent))
    code = (
        "import sys; sys.path.insert(0, 'project.egg'); from model_scraper import words;"
        "assert 'project.egg' in words.__file__; city = words.name_of('city');"
        "assert city.match('Stadt') > 0.8 and city.fits(['Lyon']) > 0.8"
    )
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
