"""What belongs to a list, and what only stands beside it."""

import pytest

from tests.records.pages import HEADLINES, NAMES, PRICES, PRODUCT, each, rows, table, zipped

CITIES = ["Leeds", "Porto", "Malmö", "Osaka"]
SENTENCES = [f"{headline}, as the council said on Monday night." for headline in HEADLINES]


def test_the_newest_post_is_shown_whole_above_the_teasers():
    post = '<article><h2><a href="/post/{0}">{1}</a></h2><time>1{0} May 2026</time>{2}</article>'
    lead = post.format(0, HEADLINES[0], each("<p>{}</p>", SENTENCES))
    teasers = each(f"<li>{post}</li>", [1, 2, 3], HEADLINES[1:], [f"<p>{text}</p>" for text in SENTENCES[1:]])
    main = f"<aside>{lead}</aside><section><h2>Other posts</h2><ol>{teasers}</ol></section>"
    assert [title for title, _ in rows(main, {"title": "string", "date": "date"})] == HEADLINES


def test_links_below_the_list_do_not_borrow_its_last_price():
    main = "<ul>" + each('<li><b>${1}</b> <a href="/p/{1}">{0}</a></li>', NAMES, PRICES) + "</ul>"
    main += (
        '<ul class="stories">' + each('<li><a href="/story/{1}">{0}</a></li>', HEADLINES, range(4)) + "</ul>"
    )
    assert rows(main, PRODUCT) == zipped(NAMES, PRICES)


def test_all_the_paragraphs_under_a_question_are_its_answer():
    questions = [f"How do I {deed}?" for deed in ("install it", "pay", "close my account", "report a fault")]
    answers = [SENTENCES[:2], SENTENCES[1:], SENTENCES[3:], SENTENCES[::2]]
    main = each("<h2>{}</h2>{}", questions, [each("<p>{}</p>", own) for own in answers])
    found = rows(main, {"question": "string", "answer": "string"})
    assert found == zipped(questions, [" ".join(own) for own in answers])


def test_a_reply_may_have_another_class():
    comment = '<li class="{}"><div><b class="author">{}</b> <time>3 May 2026</time></div><p>{}</p>{}</li>'
    reply = "<ul>" + comment.format("guest", "tom", SENTENCES[1], "") + "</ul>"
    people, texts = ["mia", "ada", "ben"], [SENTENCES[0], *SENTENCES[2:]]
    main = "<ul>" + each(comment, ["member"] * 3, people, texts, [reply, "", ""]) + "</ul>"
    assert rows(main, {"author": "string", "text": "string"}) == zipped(
        ["mia", "tom", "ada", "ben"], SENTENCES
    )


@pytest.mark.parametrize(
    "head",
    [
        "<caption>{}</caption><thead><tr><th>Time</th><th>Home</th><th>Away</th></tr></thead>",
        "<thead><tr><th colspan=3>{}</th></tr><tr><th>Time</th><th>Home</th><th>Away</th></tr></thead>",
    ],
    ids=["a caption", "a row across"],
)
def test_each_tables_title_is_a_value_of_its_rows(head):
    leagues, homes, aways = ["Eredivisie", "Serie A"], ["Leeds", "Everton", "Roma", "Lazio"], CITIES[::-1]
    bodies = [
        each(
            "<tr><td>{}</td><td>{}</td><td>{}</td></tr>",
            ["15:00", "17:30"],
            homes[at : at + 2],
            aways[at : at + 2],
        )
        for at in (0, 2)
    ]
    main = each(f"<table>{head}<tbody>{{}}</tbody></table>", leagues, bodies)
    found = rows(main, dict.fromkeys(["league", "home", "away"], "string"))
    assert found == zipped(sorted(leagues * 2), homes, aways)


def test_frozen_columns_in_a_table_of_their_own():
    points = [31, 27, 20, 9]
    figures = table(("Won", "Lost", "Points"), *((n // 3, 12 - n // 3, n) for n in points))
    main = f"<div>{table(('Team',), *zip(CITIES))}<div>{figures}</div></div>"
    assert rows(main, {"team": "string", "points": "int"}) == zipped(CITIES, points)


def test_an_empty_cell_is_not_filled_from_another_column_though_the_value_is_required():
    pages = [312, "", 96, 540, 128, "", 77, 205]
    titles = [*HEADLINES, *NAMES]
    main = table(("Title", "Shelf", "Pages", "Lent"), *zipped(titles, [2, 5, 1, 3] * 2, pages, [0, 1] * 4))
    assert rows(main, {"title": "string", "pages": "int"}) == [row for row in zipped(titles, pages) if row[1]]
