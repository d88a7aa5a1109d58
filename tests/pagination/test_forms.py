import pytest

from model_scraper.document import Document
from model_scraper.pagination import Submission, next_submission

HERE = "https://shop.example/find?old=1"
STATE = '<input type="hidden" name="__VIEWSTATE" value="a+b"><input type="hidden" name="__EVENTTARGET">'


def sent(html, encoding="utf-8"):
    return next_submission(Document.of(html, HERE), encoding)


def postback(text, argument):
    return f"""<a href="javascript:__doPostBack('grid','{argument}')">{text}</a> """


def test_a_post_holds_what_a_browser_would_send():
    html = """<form method="POST" action="/list#top"><input type="hidden" name="token" value="a b">
    <input name="q" value="tea"><input name="off" value="1" disabled>
    <input type="checkbox" name="new" checked>
    <input type="checkbox" name="used">
    <select name="sort"><option>name<option selected value="p">price</select>
    <button name="page" value="1">Previous</button><button name="page" value="3">Next »</button></form>"""
    assert sent(html) == Submission("https://shop.example/list", "token=a+b&q=tea&new=on&sort=p&page=3")


def test_a_get_replaces_the_query_in_the_pages_encoding():
    html = (
        '<form><input type="hidden" name="q" value="чай"><input type="submit" name="go" value="&gt;"></form>'
    )
    assert sent(html, "cp1251") == Submission("https://shop.example/find?q=%F7%E0%E9&go=%3E")


@pytest.mark.parametrize(
    ("html", "body"),
    [
        (STATE + postback("Weiter", "Page$Next"), "__EVENTTARGET=grid&__EVENTARGUMENT=Page%24Next"),
        (
            f"{STATE}<p>{postback(1, 'Page$1')}<span>2</span> {postback(3, 'Page$3')}</p>",
            "__VIEWSTATE=a%2Bb&__EVENTTARGET=grid&__EVENTARGUMENT=Page%243",
        ),
        (
            '<p><button name="p" value="1" disabled>1</button> <button name="p" value="2">2</button>'
            ' <button name="p" value="3">3</button></p>',
            "p=2",
        ),
        ('<select name="page"><option>1<option selected>2<option>3</select><button>Go</button>', "page=3"),
        ('<input type="hidden" name="offset" value="20"><button>Load more</button>', "offset=20"),
        ('<input type="image" name="on" alt="Next page">', "on.x=1&on.y=1"),
        ('<button name="to" value="9">&gt;&gt;</button><button name="to" value="2">&gt;</button>', "to=2"),
    ],
)
def test_kinds_of_pager(html, body):
    assert sent(f'<form method="post">{html}</form>').body.endswith(body)


@pytest.mark.parametrize(
    "html",
    [
        '<form method="post"><button name="page" value="4" disabled>Next</button></form>',
        '<form method="post"><button name="page" value="1">Previous</button></form>',
        '<form method="post" action="/checkout/2"><button name="step" value="2">Next</button></form>',
        '<form method="post"><input type="password" name="pw"><button>Next</button></form>',
        '<form method="post"><input type="hidden" name="id" value="7"><button>Show more</button></form>',
        '<form method="post"><select name="page"><option>1<option selected>2</select></form>',
        '<form method="post"><select name="amount"><option>1<option>2</select></form>',
        '<form><button type="button" name="page" value="2">Next</button></form>',
        '<form method="post"><input name="Email"><input type="hidden" name="a"><button>Next</button></form>',
        '<form><select name="page"><option value="over">&gt;<option value="under">&lt;</select></form>',
        "<form><button>Next</button></form>",
        '<form action="file:///list.html"><button name="page" value="2">Next</button></form>',
    ],
)
def test_what_is_not_submitted(html):
    assert sent(html) is None
