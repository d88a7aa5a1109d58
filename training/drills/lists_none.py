"""Drills whose pages lack the records that the spec asks for."""

from html import escape

from tests.generator import decoys
from training.drills.lists_site import KINDS, Site

PRICED = ["product", "product", "grocery", "hotel", "book"]
EXCUSES = {
    "en": ("No results found.", "Page not found", "Access denied", "Password"),
    "de": ("Keine Treffer gefunden.", "Seite nicht gefunden", "Zugriff verweigert", "Passwort"),
    "fr": ("Aucun résultat.", "Page introuvable", "Accès refusé", "Mot de passe"),
    "es": ("No hay resultados.", "Página no encontrada", "Acceso denegado", "Contraseña"),
    "pl": ("Brak wyników.", "Nie znaleziono strony", "Odmowa dostępu", "Hasło"),
    "ru": ("Ничего не найдено.", "Страница не найдена", "Доступ запрещён", "Пароль"),
    "ja": ("該当する結果はありません。", "ページが見つかりません", "アクセスが拒否されました", "パスワード"),
    "ar": ("لا توجد نتائج.", "الصفحة غير موجودة", "تم رفض الوصول", "كلمة المرور"),
}


def wanting(chance, kinds=KINDS):
    site = Site(chance, kinds)
    site.insist()
    return site


def paragraphs(site, amounts=0.0):
    def paragraph():
        words = [site.voice.say("sentence") for _ in range(site.dice.randint(1, 3))]
        if site.dice.chance(amounts):
            amount = site.voice.phrase(site.dice.choice(["saving", "ex_vat"])).format(site.value("price")[1])
            words[0] = f"{words[0].rstrip('.。')} ({amount})."
        return site.tag("p", "", escape(" ".join(words)))

    return "".join(paragraph() for _ in range(site.dice.randint(2, 7)))


def facets_alone(chance):
    site = wanting(chance, [*PRICED, *PRICED, "job", "event"])
    dice, voice = site.dice, site.voice
    if dice.chance(0.4):
        return site.drill(decoys.filters(site), [], bare=0.5)
    steps = sorted(dice.sample([0, 10, 20, 25, 50, 75, 100, 200, 500], dice.randint(4, 7)))
    amounts = [voice.money(step * voice.rate) for step in steps]
    texts = [f"{amounts[n]} – {high}" for n, high in enumerate(amounts[1:])]
    form = dice.choice(['<a href="?f={n}">{text}</a>', '<label><input type="checkbox"> {text}</label>'])
    count = dice.choice(["", " ({})", " <span>{}</span>"])
    parts = []
    for words in [texts, voice.words[dice.choice(["brand", "colour"])][:6]][: dice.randint(1, 2)]:
        lines = [
            form.format(n=n, text=text) + count.format(dice.randint(1, 90)) for n, text in enumerate(words)
        ]
        parts += [site.heading("filter", "h3"), site.box([site.tag(site.item, "facet", x) for x in lines])]
    return site.drill(site.tag(dice.choice(["aside", "form", "div"]), "filters", *parts), [], bare=0.5)


def amounts_in_prose(chance):
    site = wanting(chance, PRICED)
    body = site.heading("headline", "h1") * site.dice.chance(0.7) + paragraphs(site, 0.85)
    return site.drill(site.tag(site.dice.choice(["article", "div"]), "story", body), [], bare=0.5)


def menus_alone(chance):
    site = wanting(chance)
    body = site.dice.choice(["", '<div id="app"></div>', site.tag("p", "", site.voice.say("pitch"))])
    return site.drill(body, [], before=decoys.menu(site), after=decoys.footer(site), bare=1)


def no_results(chance):
    site = wanting(chance)
    body = site.tag("p", "empty", EXCUSES[site.voice.language][0])
    if site.dice.chance(0.3):
        body = site.table([]) + body
    if site.dice.chance(0.5):
        body += decoys.links(site, site.voice.words["category"], "suggestions")
    return site.drill(body, [], before=decoys.filters(site) * site.dice.chance(0.4), bare=0.2)


def log_in_form(chance):
    site = wanting(chance)
    tag, words = site.tag, site.voice.words["menu"]
    fields = [(site.label("email"), "email"), (EXCUSES[site.voice.language][3], "password")]
    fields = [
        (site.label(key), "text") for key in ("name", "phone", "city") if site.dice.chance(0.3)
    ] + fields
    lines = [tag(site.item, "field", tag("label", "", x), tag("input", "", type=kind)) for x, kind in fields]
    form = tag("form", "login", tag("h1", "", words[-1]), site.box(lines), tag("button", "", words[-1]))
    return site.drill(form + decoys.links(site, words[4:9], "help") * site.dice.chance(0.5), [])


def error_page(chance):
    site = wanting(chance)
    code, at = site.dice.choice([(404, 1), (403, 2)])
    body = site.tag("h1", "error", f"{code} {EXCUSES[site.voice.language][at]}")
    if site.dice.chance(0.5):
        facts = [f"ID: {site.dice.getrandbits(48):x}", f"HTTP {code}", site.value("date")[1]]
        body += site.box([site.tag(site.item, "fact", fact) for fact in facts])
    if site.dice.chance(0.5):
        body += decoys.links(site, site.voice.words["menu"][: site.dice.randint(2, 6)], "links")
    return site.drill(body, [], bare=0.5)


def lone_article(chance):
    site = wanting(chance, [*PRICED, "rate", "rate", "job", "job", "team"])
    byline = site.tag("p", "byline", escape(site.voice.say("person")), site.value("date")[1])
    story = site.tag("article", "story", site.heading("headline", "h1"), byline, paragraphs(site, 0.15))
    titles = [site.voice.say("headline") for _ in range(site.dice.randint(2, 6))]
    return site.drill(story + site.heading("related") + decoys.links(site, titles, "related"), [])


def another_kind(chance):
    site = wanting(chance, [*PRICED, "rate", "event", "tender", "team", "job"])
    kinds = ["person", "place", "news", "file"] if site.kind != "job" else ["grocery", "file", "book"]
    return site.drill(site.stranger(kinds, 3, 12, table=site.dice.chance(0.35)), [])


DRILLS = [
    facets_alone,
    amounts_in_prose,
    menus_alone,
    no_results,
    log_in_form,
    error_page,
    lone_article,
    another_kind,
]
