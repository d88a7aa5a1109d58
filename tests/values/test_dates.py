import random
from datetime import date, datetime, timedelta

import pytest
from babel import dates as babel

from model_scraper.values.dates import day_first, find_dates, find_times, is_weekday, month_of, to_date

NOW = datetime(2024, 3, 31, 1, 30)
LOCALES = """en-US en-GB en-IN de-DE de-AT fr-FR fr-CA es-ES es-MX pt-BR pt-PT it-IT nl-NL sv-SE nb-NO da-DK
    fi-FI pl-PL cs-CZ sk-SK hu-HU ro-RO ru-RU uk-UA bg-BG hr-HR sl-SI sr-RS lt-LT lv-LV et-EE ca-ES tr-TR
    el-GR he-IL ar-EG ar-SY hi-IN bn-BD th-TH vi-VN id-ID ja-JP zh-CN ko-KR"""


def read(texts, language="", settled=False):
    column = [found for text in texts for found in find_dates(text, language)]
    order = day_first(column, language, settled)
    return " ".join(str(to_date(found, order, NOW)) for found in column)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("2024-03-12", ""),
        ("2024-03-12T23:30:00.5-05:00", ""),
        ("2024/3/12 10:00", ""),
        ("2024. 3. 12.", "ko"),
        ("24.03.12", "ko"),
        ("20240312", ""),
        ("12.03.2024", "en"),
        ("12. 3. 2024", "cs"),
        ("12.3.24", "de"),
        ("3/12/24", "en"),
        ("12/03/2024", "en-GB"),
        ("12-03-2024", "nl"),
        ("12.III.2024", "pl"),
        ("Tue, 12 Mar 2024 10:00:00 GMT", ""),
        ("Tue Mar 12 10:00:00 UTC 2024", ""),
        ("Posted on March 12th, 2024 by Ann", ""),
        ("Round 3 March 12, 2024", ""),
        ("the 12th of March 2024", ""),
        ("MAR. 12, '24", ""),
        ("12-Mar-24", ""),
        ("12 Mar 24", ""),
        ("12MAR2024", ""),
        ("2024-Mar-12", ""),
        ("12. März 2024", "en"),
        ("12 de marzo de 2024", ""),
        ("12 de març del 2024", "ca"),
        ("12 марта 2024 г.", ""),
        ("12. března 2024", "cs"),
        ("12 ΜΑΡΤΙΟΥ 2024", "el"),
        ("2024. március 12.", "hu"),
        ("2024 m. kovo 12 d.", "lt"),
        ("١٢ مارس ٢٠٢٤", ""),
        ("12 במרץ 2024", "he"),
        ("۲۲ اسفند ۱۴۰۲", "fa"),
        ("1402/12/22", "fa"),
        ("12 มี.ค. 2567", ""),
        ("12 มี.ค. 67", "th"),
        ("12/03/2567", "th"),
        ("ngày 12 tháng 3 năm 2024", ""),
        ("2024年3月12日(火)", ""),
        ("令和６年３月１２日", ""),
        ("R6.3.12", "ja"),
        ("民國113年3月12日", ""),
        ("113/03/12", "zh-TW"),
        ("2024년 3월 12일", ""),
        ("March 12", ""),
        ("12 March, 20:30", ""),
        ("12.03.", "de"),
        ("12.03. 20:30", ""),
        ("Tue 3/12", "en"),
        ("3/12(火)", "ja"),
        ("03-12", "zh"),
        ("3月12日", ""),
    ],
)
def test_ways_to_write_one_day(text, language):
    assert read([text], language) == "2024-03-12"


@pytest.mark.parametrize(
    ("text", "language", "days"),
    [
        ("12–14 March 2023", "", "2023-03-12 2023-03-14"),
        ("March 12-14, 2023", "", "2023-03-12 2023-03-14"),
        ("28 Dec – 3 Jan 2021", "", "2020-12-28 2021-01-03"),
        ("12.03.2023-14.03.2023", "", "2023-03-12 2023-03-14"),
        ("12/03/2023-14/03/2023", "", "2023-03-12 2023-03-14"),
        ("2023-03-12/2023-03-14", "", "2023-03-12 2023-03-14"),
        ("1er août 2023", "fr", "2023-08-01"),
        ("5 listopada 2023", "pl", "2023-11-05"),
        ("5. listopada 2023.", "hr", "2023-10-05"),
        ("令和元年5月1日", "", "2019-05-01"),
        ("7/20/69", "en", "1969-07-20"),
        ("Dec 24", "", "2023-12-24"),
        ("June 2021", "", "2021-06-01"),
        ("2 days ago", "", "2024-03-29"),
        ("Posted 30+ days ago", "", "2024-03-01"),
        ("3h ago", "", "2024-03-30"),
        ("1 month ago", "", "2024-02-29"),
        ("an hour ago", "", "2024-03-31"),
        ("in 2 weeks", "", "2024-04-14"),
        ("Yesterday", "", "2024-03-30"),
        ("Posted yesterday", "", "2024-03-30"),
        ("Updated: Today at 9:15 PM", "", "2024-03-31"),
        ("vor 3 Std.", "", "2024-03-30"),
        ("il y a 2 jours", "en", "2024-03-29"),
        ("вчера в 14:05", "", "2024-03-30"),
        ("3日前", "", "2024-03-28"),
        ("5시간 전", "ko", "2024-03-30"),
    ],
)
def test_ranges_partial_and_relative_dates(text, language, days):
    assert read([text], language) == days


@pytest.mark.parametrize(
    "text",
    [
        *("", "May", "2024", "$12.03", "12.03", "1.299,00 €", "v1.12.24", "1.2.10", "Version 10.11.12"),
        *(
            "10.10.10.10",
            "2:1",
            "3-1",
            "10-12",
            "4/5",
            "10/10",
            "24/7",
            "31.02.2024",
            "2024-13-01",
            "555-12-2024",
        ),
        *("01-23-45-67-89", "10 out of 12", "5 set", "USA Today", "Today's deals", "90 min", "in 30 minutes"),
        *("3 days", "Atoms in 2D", "PCIe Gen.4", "12345678", "Mayfair 12", "It costs 12.10."),
    ],
)
def test_texts_that_hold_no_date(text):
    assert find_dates(text, "en") == ()


@pytest.mark.parametrize(
    ("text", "span", "complete", "relative"),
    [
        ("İzmir, Tue 12 March 2024, 20:00", "12 March 2024", True, False),
        ("on March 12 at noon", "March 12", False, False),
        ("Anna, vor 3 Std. in Köln", "vor 3 Std.", False, True),
        ("Ann · yesterday, 10:15", "yesterday", False, True),
    ],
)
def test_what_a_found_date_says_of_itself(text, span, complete, relative):
    (found,) = find_dates(text)
    assert (text[found.start : found.end], found.complete, found.relative) == (span, complete, relative)


@pytest.mark.parametrize(
    ("column", "language", "first"),
    [
        (["03/04/2024", "25/04/2024"], "en-US", "2024-04-03"),
        (["03/04/2024", "03/25/2024"], "fr", "2024-03-04"),
        (["03/04/2024"], "en", "2024-03-04"),
        (["03/04/2024"], "en-AU", "2024-04-03"),
        (["03/04/2024", "05/04/2024", "09/04/2024"], "", "2024-04-03"),
        (["03/01/2024", "04/01/2024", "05/01/2024"], "", "2024-03-01"),
    ],
)
def test_a_column_settles_its_order(column, language, first):
    assert read(column, language).split()[0] == first


def test_the_users_locale_outweighs_the_look_of_a_column():
    assert read(["03.04.2024"], "en-US", settled=True) == "2024-03-04"


@pytest.mark.parametrize("tag", LOCALES.split())
def test_formatted_dates_read_back(tag):
    rng, locale = random.Random(tag), tag.replace("-", "_")
    for month in range(1, 13):
        day = date(rng.randrange(1990, 2035), month, rng.randrange(1, 29))
        for width in ("short", "medium", "long", "full"):
            text = babel.format_date(day, width, locale=locale)
            assert read([text], tag) == str(day), text


@pytest.mark.parametrize("tag", LOCALES.split())
def test_formatted_relative_dates_read_back(tag):
    for gap in (timedelta(minutes=-25), timedelta(hours=-5), timedelta(days=-3)):
        for width in ("long", "short"):
            text = babel.format_timedelta(gap, add_direction=True, format=width, locale=tag.replace("-", "_"))
            assert read([text], tag) == str((NOW + gap).date()), text


@pytest.mark.parametrize(
    ("text", "times"),
    [
        ("Doors 7:30 p.m., show 9pm", ["7:30 p.m.", "9pm"]),
        ("10:00-12:30", ["10:00", "12:30"]),
        ("à 20h30", ["20h30"]),
        ("12.03. 20.30 Uhr", ["20.30 Uhr"]),
        ("klo 18.15", ["klo 18.15"]),
        ("午後3時30分", ["午後3時30分"]),
        *((text, []) for text in ("2:1", "20.30", "25:61", "3時間", "1h30m", "5 amps", "12.03.2024")),
    ],
)
def test_times(text, times):
    assert [text[start:end] for start, end in find_times(text)] == times


@pytest.mark.parametrize(
    ("text", "language", "weekday", "month"),
    [
        ("Tue,", "", True, False),
        ("Mo.", "de", True, False),
        ("MIÉRCOLES", "", True, False),
        ("(火)", "ja", True, False),
        ("Sept.", "", False, True),
        ("марта", "ru", False, True),
        ("3月", "", False, True),
        ("Do", "en", False, False),
        ("set", "en", False, False),
        ("Monday blues", "en", False, False),
        ("", "", False, False),
    ],
)
def test_names_of_weekdays_and_months(text, language, weekday, month):
    assert (is_weekday(text, language), bool(month_of(text, language))) == (weekday, month)


@pytest.mark.parametrize(
    ("text", "language", "days"),
    [
        ("1 Ramadan 1445", "", "2024-03-11"),
        ("١٥ ربيع الأول ١٤٤٦ هـ", "ar", "2024-09-18"),
        ("1445/09/01", "ar", "2024-03-11"),
        ("1445/09/01", "en", ""),
        ("15/01/1403", "fa", "2024-04-03"),
        ('כ"ה בכסלו תשפ"ד', "he", "2023-12-08"),
        ("14 Adar II 5784", "", "2024-03-24"),
        ("14 Adar 5785", "", "2025-03-14"),
        ("መስከረም 1 ቀን 2016", "am", "2023-09-12"),
        ("March 5, 12 and 19, 2027", "", "2027-03-05 2027-03-12 2027-03-19"),
        ("5., 12. und 19. März 2027", "de", "2027-03-05 2027-03-12 2027-03-19"),
        ("Fri 5, Sat 6 March 2027", "", "2027-03-05 2027-03-06"),
        ("5.–7.3.2027", "de", "2027-03-05 2027-03-07"),
        ("28 Dec, 5 Jan and 12 Jan 2027", "", "2026-12-28 2027-01-05 2027-01-12"),
        ("2027年3月5日(金)～7日(日)", "ja", "2027-03-05 2027-03-07"),
        ("2027年12月28日～1月3日", "ja", "2027-12-28 2028-01-03"),
        ("Hall 4, 12 March 2027", "", "2027-03-12"),
        ("March 5, 12 comments", "", "2024-03-05"),
    ],
)
def test_other_calendars_and_shared_parts(text, language, days):
    assert read([text], language) == days
