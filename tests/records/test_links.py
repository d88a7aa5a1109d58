"""Which of a record's links and pictures an attribute's name asks for."""

from tests.records.pages import HEADLINES, each, rows, zipped

SITE = "https://shop.example"
WRITERS = ["mia", "tom", "mia", "mia"]
STORY = (
    '<article><a href="/story/{0}"><img src="/photos/{0}.jpg"></a><h2><a href="/story/{0}">{1}</a></h2>'
    '<p><img src="/logos/logo-{2}.png"> <a href="/author/{2}">{2}</a> '
    '<a href="/talk/{0}">{3} comments</a></p></article>'
)
MAIN = each(STORY, range(4), HEADLINES, WRITERS, [12, 7, 140, 3])


def found(name, kind="url"):
    return [value for _, value in rows(MAIN, {"title": "string", name: kind})]


def test_a_link_named_for_the_record_is_its_own():
    assert found("url") == found("story_url") == [f"{SITE}/story/{number}" for number in range(4)]


def test_a_link_named_for_a_person_is_not_the_records_own_though_it_repeats():
    assert found("author_url") == [f"{SITE}/author/{writer}" for writer in WRITERS]


def test_a_links_words_name_it_past_their_count():
    assert found("comments_url") == [f"{SITE}/talk/{number}" for number in range(4)]


def test_the_picture_is_not_the_logo():
    assert found("image", "image") == [f"{SITE}/photos/{number}.jpg" for number in range(4)]


def test_a_logo_is_not_the_photo():
    assert found("publisher_logo", "image") == [f"{SITE}/logos/logo-{writer}.png" for writer in WRITERS]


def test_a_url_that_is_named_as_a_picture_is_the_picture():
    assert found("image") == found("image", "image")


def test_a_menu_that_is_built_like_the_list_is_left_out():
    entries = each(
        '<li><a href="/e/{}">{}</a></li>', range(8), [*HEADLINES, *(f"{h} again" for h in HEADLINES)]
    )
    menu = each('<li><a href="/{0}">{0}</a></li>', ["Seeing", "Dining", "Hotels"])
    main = f'<div><ul>{entries}</ul></div><div id="navi"><ul>{menu}</ul></div>'
    assert rows(main, {"title": "string", "url": "url"})[4:] == zipped(
        [f"{headline} again" for headline in HEADLINES], [f"{SITE}/e/{number}" for number in range(4, 8)]
    )
