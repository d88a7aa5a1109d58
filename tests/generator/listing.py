"""What a page lists: which fields it shows, their values, and the part of them that the spec asks for."""

from tests.generator.fields import Maker, type_of
from tests.generator.kinds import fields_of

UNSEEN = ("url", "image", "currency")  # these have no text of their own
# Sources whose values a reader cannot tell apart without a label.
LOOK_ALIKES = [
    {"past", "future", "day"},
    {"firm", "authority"},
    {"price", "sum"},
    {"category", "department", "several"},
    {"time", "later"},
]
ALWAYS_LABELLED = ("int", "float", "count", "rate", "rounded", "answer", "code", "user", "stars")


class Listing:
    def __init__(self, voice, kind, url, size, grouped=False, only=None):
        self.voice, self.dice, self.kind = voice, voice.dice, kind
        self.maker = Maker(voice, url)
        self.all_fields = fields_of(kind)
        self.title = self.all_fields[0]
        befores = [None, *self.all_fields]
        self.types = {f.key: type_of(f, before) for f, before in zip(self.all_fields, befores, strict=False)}
        self.group = next(f for f in self.all_fields if "^" in f.flags) if grouped else None
        self.fields = self._shown(only)
        self.rows = self.new_rows(size)
        if self.group:
            self._form_groups()
        self.gappy = [f for f in self.fields if "?" in f.flags and self._leave_gaps(f)]
        self.asked = self._asked()
        self.names = {f.key: self.dice.choice([f.key, *f.names]) for f in self.asked}

    def _shown(self, only):
        fields = [f for f in self.all_fields if only is None or f.key in only]
        sure = [f for f in fields if "?" not in f.flags and f.source not in UNSEEN][:2]
        shown = []
        for field, before in zip(fields, [None, *fields], strict=False):
            if "+" in field.flags or field.source == "more":
                wanted = before in shown
            else:
                wanted = field in (*sure, self.group) or "~" in field.flags or self.dice.chance(0.75)
            shown += [field] * wanted
        return shown

    def new_rows(self, size, unlike=()):
        """Up to ``size`` records with different titles."""
        titles = {row[self.title.key].text for row in unlike}
        made = []
        for _ in range(size * 4):
            row = {}
            for field in self.all_fields:
                value = self.maker.make(field, len(made), row)
                while isinstance(value.held, str) and value in row.values():
                    value = self.maker.make(field, len(made), row)
                row[field.key] = value
            if row[self.title.key].text not in titles:
                titles.add(row[self.title.key].text)
                made.append(row)
            if len(made) == size:
                break
        return made

    def _form_groups(self):
        key = self.group.key
        heads = list({row[key].text: row[key] for row in self.rows}.values())[: self.dice.randint(2, 4)]
        for place, row in enumerate(self.rows):
            row[key] = heads[place * len(heads) // len(self.rows)]

    def _leave_gaps(self, field):
        if len(self.rows) < 4 or not (field.source == "dearer" or self.dice.chance(0.6)):
            return False
        self.dice.traits.add("gaps")
        for row in self.dice.sample(self.rows, self.dice.randint(1, len(self.rows) // 2)):
            row[field.key] = None
        return True

    def _asked(self):
        anchor = next(f for f in self.fields[1:] if f not in self.gappy and f.source not in UNSEEN)
        share = 0.6 if self.dice.tends("subset", 0.6) else 1
        asked = [f for f in self.fields if f in (self.title, anchor, self.group) or self.dice.chance(share)]
        if self.dice.tends("shuffled-spec", 0.3):
            self.dice.shuffle(asked)
        return asked

    def field(self, source):
        return next((f for f in self.fields if f.source == source), None)

    def details(self):
        """The fields that have a place of their own in a record, besides its title."""
        attached = ("dearer", *UNSEEN)
        return [
            f for f in self.fields[1:] if f.source not in attached and "+" not in f.flags and f != self.group
        ]

    def partner(self, field):
        """The field that shares this one's text."""
        following = self.fields[self.fields.index(field) + 1 :][:1]
        return next((f for f in following if "+" in f.flags), None)

    def needs_label(self, field):
        if "~" in field.flags or field.source == "score":
            return False
        if field.source in ALWAYS_LABELLED or field.source == "more":
            unit = field.arguments[2:]
            return not unit or unit == ("%",) or sum(f.arguments[2:] == unit for f in self.fields) > 1
        alike = next((group for group in LOOK_ALIKES if field.source in group), {field.source})
        return sum(f.source in alike for f in self.fields) > 1

    def spec(self):
        return {"attributes": {self.names[f.key]: self._attribute(f) for f in self.asked}}

    def _attribute(self, field):
        attribute = {"type": self.types[field.key]}
        if field.source == "several":
            attribute["list"] = True
        if field in self.gappy:
            attribute["optional"] = True
        return attribute

    def records(self):
        def held(field, value):
            return value.held if value else [] if field.source == "several" else None

        return [{self.names[f.key]: held(f, row[f.key]) for f in self.asked} for row in self.rows]
