"""The glossary: concepts that records have as fields, and the words for each in many languages."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum
from functools import cache
from typing import NamedTuple

from model_scraper.words.lists import DATA, entries

# What a near concept earns, and one that a page may write for the concept itself.
_NEARNESS = {"~": 0.55, "=": 0.75}


class Form(Enum):
    """How a word stands for a concept. The value is how surely it does."""

    OWN = 1.0
    FOREIGN = 0.92
    SYNONYM = 0.9
    SHORT = 0.8


class Sense(NamedTuple):
    """One meaning of a word. It may join concepts: "MSRP" is `old` and `price`."""

    concepts: tuple[str, ...]
    form: Form

    @property
    def is_english(self) -> bool:
        return self.form in (Form.OWN, Form.SYNONYM)


@dataclass
class Concept:
    kinds: tuple[str, ...] = ()
    near: dict[str, float] = field(default_factory=dict)
    opposites: set[str] = field(default_factory=set)
    usual_range: tuple[float, float] | None = None
    generic: bool = False  # Says little beside another word: "name", "number".
    marked: bool = False  # Makes another field of what it qualifies: "old", "shipping".
    plural: bool = False  # As a field's name, it is usually plural.


class Glossary:
    """Reads the format that CONTRIBUTING.md describes."""

    def __init__(self, text: str) -> None:
        self.concepts: dict[str, Concept] = defaultdict(Concept)
        self.senses: dict[str, tuple[Sense, ...]] = {}
        for head, body in entries(text):
            name, *notes = head.split()
            concepts = tuple(name.split("+"))
            if len(concepts) == 1:
                self._describe(name, notes)
                self._add(name, Sense(concepts, Form.OWN))
            for words, form in zip(body.split("|"), (Form.SYNONYM, Form.SHORT, Form.FOREIGN), strict=True):
                self._add(words, Sense(concepts, form))
        self.concepts = dict(self.concepts)

    def _add(self, words: str, sense: Sense) -> None:
        added: dict[str, tuple[Sense, ...]] = dict.fromkeys(words.split(), (sense,))
        for word in added.keys() & self.senses.keys():
            added[word] = (*self.senses[word], sense)
        self.senses |= added

    def _describe(self, name: str, notes: list[str]) -> None:
        concept = self.concepts[name]
        concept.generic, concept.marked = "generic" in notes, "marked" in notes
        concept.plural = "plural" in notes
        concept.kinds = tuple(note[1:] for note in notes if note[0] == "@")
        for note in notes:
            if note[0] in _NEARNESS:
                concept.near[note[1:]] = _NEARNESS[note[0]]
                self.concepts[note[1:]].near.setdefault(name, _NEARNESS["~"])
            elif note[0] == "!":
                concept.opposites.add(note[1:])
                self.concepts[note[1:]].opposites.add(name)
            elif ".." in note:
                low, high = note.split("..")
                concept.usual_range = float(low), float(high)


@cache
def glossary() -> Glossary:
    paths = sorted((DATA / "glossary").iterdir(), key=lambda path: path.name)
    return Glossary("\n".join(path.read_text(encoding="utf-8") for path in paths))
