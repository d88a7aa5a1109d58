"""Elements, with class names in the site's manner: meaningful, utility, hashed or none."""

from html import escape

UTILITIES = """flex grid block mt-1 mt-2 mb-4 px-3 py-2 gap-2 text-sm text-xs text-lg font-bold font-medium
    rounded border w-full items-center text-gray-600 leading-5 relative shadow"""
VAGUE_NAMES = ["meta", "info", "detail", "text"]
VOID = ("img", "br", "hr", "meta", "input", "source", "link")


class Markup:
    def __init__(self, dice):
        self.dice = dice
        self.manner = dice.choice(["meaningful"] * 4 + ["utility"] * 2 + ["hashed"] * 2 + ["no"])
        self.prefix = dice.choice(["", "", "item-", "card__", "c-result__", "views-field-"])
        self.classes = {}
        dice.traits.add(f"{self.manner}-classes")

    def __call__(self, tag, role="", /, *children, **attributes):
        """An element; ``role`` is its meaningful class, and ``also`` a class that is kept as it is."""
        names = [self.class_of(role) if role else "", attributes.pop("also", "")]
        attributes = {"class": " ".join(filter(None, names)) or None, **attributes}
        written = "".join(
            f' {name.replace("_", "-")}="{escape(str(value))}"'
            for name, value in attributes.items()
            if value is not None
        )
        return f"<{tag}{written}>" if tag in VOID else f"<{tag}{written}>{self.join(children)}</{tag}>"

    def join(self, children):
        return self.dice.habit("whitespace", ["\n", "\n  ", " "]).join(filter(None, children))

    def class_of(self, role):
        if role not in self.classes:
            self.classes[role] = self._new_class(role)
        return self.classes[role]

    def _new_class(self, role):
        # A field's role begins with a dot. Often its class is one that other fields have too.
        if role.startswith(".") and role != ".title" and self.dice.chance(0.35):
            return self.class_of(self.dice.choice(VAGUE_NAMES))
        if self.manner == "utility":
            return " ".join(self.dice.sample(UTILITIES.split(), self.dice.randint(1, 4)))
        if self.manner == "hashed":
            return self.dice.habit("hash", ["css-", "sc-", "_"]) + f"{self.dice.randrange(1 << 24):06x}"
        if self.manner == "no":
            return ""
        return self.prefix + role[1:].replace("_", "-") if role.startswith(".") else role
