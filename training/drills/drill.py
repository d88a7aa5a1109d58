"""A generated page with its right records."""

from typing import NamedTuple


class Drill(NamedTuple):
    html: str
    url: str
    spec: dict  # {"attributes": {name: {"type": …, "optional": …, "list": …}}}, with no nested records
    records: list  # as ``extract`` should give them; empty where the page has no such list
    aliases: dict  # for each attribute, other names that a user might give it
    absent: dict  # name -> type of attributes that a user might also ask for, and that no record shows
    example: dict | None = None  # a record of another day, which then stands in for the spec
