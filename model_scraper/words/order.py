"""Names that come in pairs, and which of the two a page shows first and is the smaller."""

from functools import lru_cache

from model_scraper.words.text import split_words

# Each line: words of the first, then words of the second.
_SMALLER_FIRST = """
min minimum low lowest lower from / max maximum high highest upper to
buy buying bid purchase / sell selling ask sale offer
free available vacant occupied used remaining / total capacity
net / gross
topics threads / posts messages
replies answers comments / views
"""
_SHOWN_FIRST = """
min minimum from / max maximum to
buy buying bid purchase / sell selling ask sale offer
home host local / away guest visitor visiting
origin source departure depart departs from / destination target arrival arrive arrives
start starts begin from opening opens / end ends until to closing closes
published posted issued / closing closes deadline expires due
first 1st 1 / second 2nd 2 last
second 2nd 2 / third 3rd 3
question request / answer reply response
won wins win / drawn draws lost losses loss
drawn draws / lost losses
played games matches / won wins drawn draws lost losses points
for scored yes yeas ayes / against conceded no nays noes
plaintiff appellant / defendant appellee respondent
latitude lat / longitude lon lng
width length / height
gold / silver bronze
silver / bronze
bedrooms beds / bathrooms baths
city / state country
forename firstname given / surname lastname family
checkin pickup / checkout dropoff return
created opened submitted filed received / updated modified closed resolved decided
birth born / death died
sender payer / recipient receiver payee
topics threads / posts messages
replies answers / views
likes upvotes up / dislikes downvotes down
seeders seeds / leechers peers
open / high low close
high / close
sunrise / sunset
debit withdrawal / balance
volume / issue
season / episode
make brand / model
"""


@lru_cache(maxsize=1024)
def shown_first(one: str, other: str) -> int:
    """1 if by their names `one` is shown before `other`, -1 if after, 0 if they do not tell."""
    return _compare(_SHOWN_FIRST, one, other)


@lru_cache(maxsize=1024)
def smaller(one: str, other: str) -> int:
    """1 if by their names `one` is the smaller number, -1 if the greater, 0 if they do not tell."""
    return _compare(_SMALLER_FIRST, one, other)


def _compare(pairs: str, one: str, other: str) -> int:
    words, others = set(split_words(one)), set(split_words(other))
    words, others = words - others, others - words
    for line in pairs.strip().splitlines():
        first, second = (set(side.split()) for side in line.split("/"))
        if order := bool(words & first and others & second) - bool(words & second and others & first):
            return order
    return 0
