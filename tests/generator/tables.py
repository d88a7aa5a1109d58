"""Lists in tables."""

from html import escape

from tests.generator.blocks import group_title, groups, joined, ordered


def columns(show):
    fields = [show.listing.title, *ordered(show)]
    leading = [f for f in fields[1:] if f.source in ("rank", "past", "future", "code")][:1]
    if leading and (leading[0].source == "rank" or show.dice.tends("detail-first", 0.5)):
        fields = leading + [field for field in fields if field not in leading]
    return fields


def header(show, field, **attributes):
    name = show.dice.habit("header cell", ["th", "th", "th", "td"])
    label = escape(show.voice.label(field.label))
    if show.dice.tends("sortable-headers", 0.15):
        label = show.tag("a", "", label, href=f"?sort={show.listing.fields.index(field)}")
    return show.tag(name, "", label if name == "th" else f"<b>{label}</b>", **attributes)


def cell(show, field, row, name="td", **attributes):
    content = show.bare(field, row) or show.dice.habit("empty cell", ["", "", "–", "&nbsp;"])
    if field == show.listing.title:
        content = show.image(row) + content
    role = f".{field.key}" if show.dice.habit("cell classes", [True, False, False]) else ""
    return show.tag(name, role, content, **attributes)


def body_row(show, row, fields, *before):
    stripe = ("odd", "even")[show.listing.rows.index(row) % 2] if show.dice.tends("stripes", 0.25) else ""
    return show.tag("tr", stripe, *before, *(cell(show, field, row) for field in fields))


def assembled(show, head, body):
    if show.dice.habit("sections", [True, True, False]):
        head, body = [show.tag("thead", "", *head)], [show.tag("tbody", "", *body)]
    return show.tag("table", "table", *head, *body)


def header_row(show, fields):
    return show.tag("tr", "", *(header(show, field) for field in fields))


def table(show):
    fields = columns(show)
    head, body = [header_row(show, fields)], [body_row(show, row, fields) for row in show.listing.rows]
    if not any(map(show.listing.needs_label, fields[1:])) and show.dice.tends("no-header", 0.4):
        head = []
    elif len(body) > 8 and show.dice.tends("repeated-header", 0.15):
        body.insert(len(body) // 2, head[0])
    return assembled(show, head, body)


def tiered(show):
    """Two header rows: the last columns share a heading."""
    fields = columns(show)
    cut = max(1, len(fields) - show.dice.randint(2, 3))
    shared = show.tag("th", "", show.voice.label("details"), colspan=len(fields) - cut)
    top = show.tag("tr", "", *(header(show, field, rowspan=2) for field in fields[:cut]), shared)
    return assembled(
        show,
        [top, header_row(show, fields[cut:])],
        [body_row(show, row, fields) for row in show.listing.rows],
    )


def spans(show):
    """A group's value once, in a cell that spans its rows or in a row above them."""
    fields, group, body = columns(show), show.listing.group, []
    down = show.dice.tends("rowspan", 0.55)
    for text, rows in groups(show):
        if down:
            body.append(body_row(show, rows[0], fields, show.tag("td", "", text, rowspan=len(rows))))
        else:
            body.append(
                show.tag("tr", "group", show.tag("th", "", group_title(show, text), colspan=len(fields)))
            )
        body += [body_row(show, row, fields) for row in rows[down:]]
    return assembled(show, [header_row(show, [group, *fields] if down else fields)], body)


def row_pairs(show):
    fields = columns(show)
    cut = max(fields.index(show.listing.title) + 1, len(fields) // 2)
    spacer = show.dice.choice(["", '<tr style="height: 5px"></tr>'])
    body = []
    for row in show.listing.rows:
        below = show.tag("td", "subtext", joined(show, row, fields[cut:]), colspan=cut)
        body += [body_row(show, row, fields[:cut]), show.tag("tr", "", below), spacer]
    return assembled(show, [header_row(show, fields[:cut])], body)


def across(show):
    """A column for each record."""
    body = [
        show.tag("tr", "", header(show, field), *(cell(show, field, row) for row in show.listing.rows))
        for field in (show.listing.title, *ordered(show))
    ]
    return show.tag("table", "table", *body)


def nested_tables(show):
    """A page laid out with tables, where each record is a small table too."""

    def box(row):
        title = show.tag("tr", "", show.tag("td", "", f"<b>{show.title(row)}</b>", colspan=2))
        facts = [
            f"<tr><td>{escape(show.voice.label(field.label))}:</td>{cell(show, field, row)}</tr>"
            for field in ordered(show)
            if row[field.key]
        ]
        return (
            f'<tr><td valign="top">{show.image(row)}</td><td>{show.tag("table", "", title, *facts)}</td></tr>'
        )

    inner = (
        table(show)
        if show.dice.chance(0.4)
        else show.tag("table", "", *map(box, show.listing.rows), width="100%")
    )
    links = "<br>".join(f'<a href="/m/{n}">{word}</a>' for n, word in enumerate(show.voice.words["menu"]))
    return f'<table width="960"><tr><td valign="top" width="160">{links}</td><td>{inner}</td></tr></table>'


def grid(show):
    """A table made of divs."""
    fields = columns(show)
    head = (show.tag("div", "cell", escape(show.voice.label(field.label))) for field in fields)
    body = (
        show.tag("div", "row", *(cell(show, field, row, "div") for field in fields))
        for row in show.listing.rows
    )
    return show.tag("div", "table", show.tag("div", "head", *head), *body)
