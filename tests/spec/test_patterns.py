import pytest

from model_scraper.spec import Pattern, PatternTimeout, SpecError


@pytest.mark.parametrize(
    ("source", "text", "found", "picks"),
    [
        (r"\d+", "no digits", None, False),
        (r"(\d+) kg", "net 12 kg", "12 kg", False),
        (r"(?<value>\d+) kg", "net 12 kg", "12", True),
        (r"(?P<value>\d+) kg", "net 12 kg", "12", True),
        (r"(?<value>\d+) kg|light", "very light", "light", True),
        (r"(?<=No\.\s*)\d+", "1 No.  7", "7", False),
        (r"(?<q>['*])\w+\k<q>", "a *b' *c*", "*c*", False),
        (r"\u{1F600}|\u00e9", "a😀", "😀", False),
        (r"\cJ[\ci]|\\cJ", "a\n\t", "\n\t", False),
        ("cafe\u0301\xa0noir", "un café noir", "café noir", False),
        (r"a[^]b", "a-b", "a-b", False),
        (r"\p{Lu}+", "abŽÁ", "ŽÁ", False),
        (r"\\k<x>", r"\k<x>", r"\k<x>", False),
    ],
)
def test_find(source, text, found, picks):
    pattern = Pattern(source)
    span = pattern.find(text)
    assert (span and text[slice(*span)], pattern.picks, pattern.source) == (found, picks, source)


def test_equal_by_source():
    assert len({Pattern("a"), Pattern("a"), Pattern("b")}) == 2


def test_endless_backtracking_is_stopped_and_named():
    with pytest.raises(PatternTimeout, match=r"\^\(a\|aa\)\+\$"):
        Pattern("^(a|aa)+$").find("a" * 200 + "!")


@pytest.mark.parametrize("source", ["(a{200}){200}", "((b|a{30})x{2}){30}{30}", "(?:[a{]{9999}){2}"])
def test_counts_within_counts_multiply(source):
    with pytest.raises(SpecError, match="repeats"):
        Pattern(source)


def test_counts_side_by_side_do_not_multiply():
    assert Pattern(r"(\d{200})?(x{200})?[{]{1}").find("{") == (0, 1)
