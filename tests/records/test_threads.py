"""Records that hold further records of their kind."""

from model_scraper import Signature, analyze
from tests.records.pages import URL, page

SPEC = {"attributes": {"author": "string", "text": "string", "likes": "int?"}}
PEOPLE = ["Maria Keller", "John Baker", "Anna Fischer", "Peter Walsh", "Laura Stone", "David Marsh"]


def comment(number, *replies, likes=None):
    liked = f'<span class="likes">{likes} likes</span>' if likes else ""
    return (
        f'<li class="comment"><div><b class="author">{PEOPLE[number]}</b>'
        f'<p class="text">I tried this {number + 2} times, and it worked well for me.</p>{liked}</div>'
        + (f"<ol>{''.join(replies)}</ol>" if replies else "")
        + "</li>"
    )


def read(*comments, signature=None):
    return analyze(page(f"<ol>{''.join(comments)}</ol>"), SPEC, URL, signature)


def pairs(analysis):
    return [(record["author"], record["likes"]) for record in analysis.records]


FIRST = (comment(0, comment(1, likes=7)), comment(2, likes=3), comment(3, likes=12), comment(4, likes=5))


def test_replies_are_records_and_lend_their_parent_nothing():
    assert pairs(read(*FIRST)) == list(zip(PEOPLE, [None, 7, 3, 12, 5], strict=False))


def test_a_stored_signature_finds_replies_at_any_depth():
    signature = Signature.from_dict(read(*FIRST).signature.to_dict())
    deep = comment(0, comment(1, comment(2, comment(3, likes=4), likes=3), likes=2), likes=1)
    later = read(deep, comment(4, likes=5), comment(5, likes=6), signature=signature)
    assert later.reused and pairs(later) == list(zip(PEOPLE, range(1, 7), strict=True))


def test_where_every_comment_has_a_reply_each_keeps_its_own_text():
    def reply(number):
        return comment(number).replace("I tried", "Thank you for writing in, and for the kind words. I tried")

    records = read(*(comment(number, reply(number + 1)) for number in (0, 2, 4))).records
    assert [(record["author"], record["text"][:1]) for record in records] == list(
        zip(PEOPLE, "ITITIT", strict=True)
    )
