import json
from importlib.resources import files

import jsonschema
import pytest

from model_scraper.spec.format import json_schema
from model_scraper.spec.ready import ready_specs

SCHEMA = json.loads(files("model_scraper.spec").joinpath("schema.json").read_text(encoding="utf-8"))


def test_the_shipped_schema_is_current():
    assert json_schema() == SCHEMA, "run `make schema`"
    jsonschema.Draft202012Validator.check_schema(SCHEMA)


@pytest.mark.parametrize("name", ready_specs())
def test_it_accepts_the_ready_specs(name):
    jsonschema.validate(json.loads(ready_specs()[name].read_text(encoding="utf-8")), SCHEMA)


@pytest.mark.parametrize(
    "spec",
    [
        {},
        {"attributes": {"a": "prize"}},
        {"attributes": {"a": {"hint": []}}},
        {"example": {"a": 1}, "pagination": 3},
    ],
)
def test_it_refuses_mistakes(spec):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(spec, SCHEMA)
