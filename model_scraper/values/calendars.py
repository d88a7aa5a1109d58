"""Days of other calendars as days of the Gregorian one. A day that does not exist gives None."""

from __future__ import annotations

from datetime import date, timedelta

# The Umm al-Qura calendar, as ICU has it: three hex digits a year, with a bit for each month of 30 days.
_FIRST_HIJRI_YEAR, _FIRST_HIJRI_DAY = 1356, date(1937, 3, 14)
_LONG_MONTHS = (
    "eaae94d2ac564aea6d56ad55d4aa9352ba5b53a6b5ea9d52d29a554ad56daea6e4ed1da2aaa95a2da5b9bb27646c9555"
    "2ab4dbaba5b4da9d52aa592d26d8ed2daad5aa5a4b4979372b6975d69d52c9592b25b4db9d55d2da5d4aa9554daad3aa"
    "bd2bc4b89a9552d5adb6a6d4dc9d92aa69562ae56d36ab55aaa94d49d95d2ba5b55aad55a9a92e26e55dada6d46a5b27"
    "a4d4ad56db5a754f49e92d26a563566b5baab92b2568ba9b55aada5b4da9b52a9a536276575af26d46a95552ad4bd9ba"
    "574b69b52a9552da5d4daad96b2e95e2ac9692eaad56ad65"
)
_HEBREW_EPOCH, _ETHIOPIAN_EPOCH = -1373427, 2796  # as ordinals
ADAR, SECOND_ADAR = 6, 7  # Hebrew months count from Tishrei, as in a leap year


def from_persian(year: int, month: int, day: int) -> date | None:
    """Convert from the Solar Hijri calendar, by its cycle of eight leap years in 33."""
    if not (1 <= month <= 12 and 1 <= day <= (31 if month <= 6 else 30)):
        return None
    new_year = 365 * (year - 1) + (8 * year + 21) // 33
    return date.fromordinal(226894 + new_year + 30 * (month - 1) + min(month - 1, 6) + day)


def from_hijri(year: int, month: int, day: int) -> date | None:
    """Convert from the Islamic calendar as Saudi Arabia keeps it, for 1937 to 2077."""
    years = [int(_LONG_MONTHS[at : at + 3], 16) for at in range(0, len(_LONG_MONTHS), 3)]
    passed = year - _FIRST_HIJRI_YEAR
    if not (0 <= passed < len(years) and 1 <= month <= 12 and 1 <= day <= 30):
        return None
    long_months = sum(map(int.bit_count, [*years[:passed], years[passed] % 2 ** (month - 1)]))
    return _FIRST_HIJRI_DAY + timedelta(29 * (12 * passed + month - 1) + long_months + day - 1)


def from_hebrew(year: int, month: int, day: int) -> date | None:
    start, length = _hebrew_new_year(year), _hebrew_new_year(year + 1) - _hebrew_new_year(year)
    is_leap = length > 360
    months = [30, 29 + (length % 10 == 5), 30 - (length % 10 == 3), 29, 30, 30 * is_leap, 29, *[30, 29] * 3]
    month = SECOND_ADAR if month == ADAR and not is_leap else month
    return (
        date.fromordinal(start + sum(months[: month - 1]) + day - 1) if 0 < day <= months[month - 1] else None
    )


def _hebrew_new_year(year: int) -> int:
    """The day of the year's first new moon, put off by the calendar's rules of postponement."""

    def days_before(year: int) -> int:
        months = (235 * year - 234) // 19
        days = 29 * months + (12084 + 13753 * months) // 25920
        return days + (3 * (days + 1) % 7 < 3)

    last, this, following = map(days_before, (year - 1, year, year + 1))
    return _HEBREW_EPOCH + this + (2 if following - this == 356 else this - last == 382)


def from_ethiopian(year: int, month: int, day: int) -> date | None:
    if not 0 < day <= (30 if month < 13 else 5 + (year % 4 == 3)):
        return None
    return date.fromordinal(_ETHIOPIAN_EPOCH + 365 * (year - 1) + year // 4 + 30 * (month - 1) + day - 1)
