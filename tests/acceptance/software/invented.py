"""Seeded names, dates and amounts."""

from datetime import date, timedelta
from decimal import Decimal
from itertools import product

FIRST_NAMES = "Zoë, José, Amara, Søren, Mei, Łukasz, Ingrid, Tomás, Priya, Noah, Chloé, Omar, Hana, Peter"
LAST_NAMES = "Müller, O'Brien, Nakamura, García, Dvořák, Okafor, Lindqvist, van Dijk, Rossi, Şahin, Clarke"
CITIES = "Zürich, São Paulo, Leeds, Kraków, Malmö, Osaka, Montréal, Nairobi, New York, Porto"


def listed(text):
    return text.split(", ")


def phrases(random, count, *parts):
    """Distinct phrases, each with one choice from every part."""
    return [" ".join(words) for words in random.sample(list(product(*map(listed, parts))), count)]


def people(random, count):
    return phrases(random, count, FIRST_NAMES, LAST_NAMES)


def day(random, first_year, last_year):
    first = date(first_year, 1, 1)
    return first + timedelta(random.randint(0, (date(last_year, 12, 31) - first).days))


def amount(random, least, most):
    return Decimal(random.randint(least, most) * 100 + random.choice([0, 25, 50, 95, 99])).scaleb(-2)


def mostly(random, value):
    """The value, or one time in seven None."""
    return None if random.random() < 1 / 7 else value
