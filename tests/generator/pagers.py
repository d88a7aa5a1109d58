"""A list's pager, and the address of the page after this one."""

from urllib.parse import urljoin

PATTERNS = ["?page={}", "?q=all&p={}", "page/{}/", "index-{}.html", "?start={}0"]


class Pager:
    def __init__(self, dice, base, paged):
        self.dice, self.base = dice, base
        self.pattern = dice.choice(PATTERNS)
        self.last = dice.randint(2, 9) if paged else 1
        self.current = dice.choice([1, 1, dice.randint(1, self.last), self.last])
        self.url = self.address(self.current)
        self.next_url = self.address(self.current + 1) if self.current < self.last else None

    def address(self, page):
        number = page - 1 if "start" in self.pattern else page
        return urljoin(self.base, self.pattern.format(number)) if page > 1 else self.base

    def link(self, show, page, text, **attributes):
        href = self.address(page)
        return show.tag("a", "page-link", text, href=href[href.index("/", 8) :], **attributes)

    def markup(self, show):
        if self.last == 1:
            return ""
        way = self.dice.choice(["numbers", "words", "arrows", "rel", "numbers-and-words"])
        self.dice.traits.add(f"pager-{way}" if self.next_url else "last-page")
        back, on = show.voice.phrase("previous"), show.voice.phrase("next")
        if way in ("arrows", "rel"):
            back, on = self.dice.choice(["‹›", "«»", "←→"])
        parts = [] if way == "words" else [self.number(show, page) for page in range(1, self.last + 1)]
        if way != "numbers":
            if self.current > 1:
                parts.insert(0, self.link(show, self.current - 1, back, rel="prev" if way == "rel" else None))
            following = self.link(show, self.current + 1, on, rel="next" if way == "rel" else None)
            parts.append(following if self.next_url else show.tag("span", "disabled", on))
        return show.tag("div", "pagination", *parts)

    def number(self, show, page):
        return (
            show.tag("strong", "current", str(page))
            if page == self.current
            else self.link(show, page, str(page))
        )


def size_and_order(show):
    """Links that look like a pager's, and change only the list's length or order."""
    sizes = (f'<a href="?limit={size}">{size}</a>' for size in (10, 20, 50))
    orders = (f'<a href="?order={key}">{show.voice.label(key)} ↓</a>' for key in ("name", "date"))
    return show.tag("div", "toolbar", *sizes, show.voice.phrase("sort"), *orders)
