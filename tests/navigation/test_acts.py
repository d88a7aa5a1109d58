"""Links that act are never leads, and links that only look like them are."""

from random import Random

import pytest

from model_scraper.document import Document
from model_scraper.navigation.acts import url_acts
from model_scraper.navigation.links import Context, leads_on

HOME = "https://shop.example/"


def leads(html):
    found, _ = leads_on(Document.of(f"<html lang=en><body>{html}", HOME), Context(HOME), lambda url: url)
    return [lead.url.removeprefix(HOME[:-1]) for lead in found]


ACTING_URLS = [
    "/logout",
    "/account/log-out/",
    "/user/sign_out",
    "/Account/LogOff",
    "/wp-login.php?action=logout",
    "/index.php?route=account/logout",
    "/ucp.php?mode=logout",
    "/?logout",
    "/issue4?@action=retire",
    "/abmelden",
    "/deconnexion.php",
    "/%D0%B2%D1%8B%D1%85%D0%BE%D0%B4",
    "/cart/add/7",
    "/basket",
    "/viewcart.php",
    "/shop/?add-to-cart=12",
    "/addtocart.aspx?id=3",
    "/add_to_wishlist/9",
    "/warenkorb/",
    "/admin/shop/product/7/delete/",
    "/deleteItem.do?id=7",
    "/items?del=7",
    "/comments/4/upvote",
    "/vote?id=4&how=up",
    "/unsubscribe/abc",
    "/users/ann/follow",
    "/orders/12/cancel",
    "/page;jsessionid=1?op=remove",
]


@pytest.mark.parametrize("url", ACTING_URLS)
def test_a_url_that_is_a_command_is_left_whatever_its_label(url):
    assert url_acts(HOME[:-1] + url)
    assert leads(f'<nav><a href="{url}">Lamps</a></nav>') == []


@pytest.mark.parametrize(
    "link",
    [
        '<a href="/x/1">Log out</a>',
        '<a href="/x/1">Sign out (ann)</a>',
        '<a href="/x/1">Not Ann? Log out</a>',
        '<a href="/x/1">Add to basket</a>',
        '<a href="/x/1">Delete this comment</a>',
        '<a href="/x/1">Empty basket</a>',
        '<a href="/x/1">Mark all as read</a>',
        '<a href="/x/1">Like</a>',
        '<a href="/x/1">Like (12)</a>',
        '<a href="/x/1">Konto löschen</a>',
        '<a href="/x/1">Ajouter au panier</a>',
        '<a href="/x/1">Удалить</a>',
        '<a href="/x/1">カートに入れる</a>',
        '<a href="/x/1">退出登录</a>',
        '<a href="/x/1">▲</a>',
        '<a href="/x/1"><i class="icon"></i></a>',
        '<a href="/x/1"><img src="/i/trash.png"></a>',
        '<a href="/x/1" title="Remove from list">Lamp</a>',
        '<a href="/x/1" data-method="delete">Lamp</a>',
        '<a href="/x/1" data-turbo-method="post">Lamp</a>',
        '<a href="/x/1" hx-delete="/x/1">Lamp</a>',
        '<a href="/x/1" onclick="return confirm(1)">Lamp</a>',
        '<a href="/x/1" rel="nofollow">Lamp</a>',
        '<a href="/x/1" class="deletelink">Lamp</a>',
        '<a href="/x/1?_wpnonce=ab12">Lamp</a>',
        '<a href="/x?action=frobnicate&id=1">Lamp</a>',
        '<a href="/x/1/star">Lamp</a>',
        '<a href="/x?like=4">Lamp</a>',
        '<a href="/remove-member/4">Lamp</a>',
        '<a href="/x/1">Lamp</a> <a href="/x/1">Remove</a>',
        '<a href="/x/1">Ondoa</a> <a href="/x/2">Ondoa</a>',  # in a language that we lack
    ],
)
def test_a_label_or_the_markup_is_enough(link):
    assert leads(f'<a href="/lamps">Lamps</a> {link}') == ["/lamps"]


@pytest.mark.parametrize(
    ("url", "label"),
    [
        ("/c/baskets", "Baskets"),
        ("/c/laundry-basket", "Laundry basket"),
        ("/c/golf-carts", "Golf carts"),
        ("/c/watches", "Watches"),
        ("/c/star-wars", "Star Wars"),
        ("/add-ons", "Add-ons"),
        ("/addresses", "Addresses"),
        ("/c/delicatessen", "Delicatessen"),
        ("/c/like-new", "Like new"),
        ("/voters", "Voters"),
        ("/index.php?action=list&cat=4", "Lamps"),
        ("/index.php?route=product/category&path=20", "Lamps"),
        ("/archives.html", "Archives"),
    ],
)
def test_a_name_that_is_like_a_verb_is_a_lead(url, label):
    assert leads(f'<a href="{url}">{label}</a>') == [url]


def test_a_menus_noun_is_a_department_and_a_repeated_view_all_is_a_lead():
    menu = '<nav><a href="/watch">Watch</a> <a href="/buy">Buy</a> <a href="/archive">Archive</a></nav>'
    tiles = "".join(f'<a href="/c/{n}">Alle anzeigen</a>' for n in range(3))
    assert leads(menu + tiles) == ["/watch", "/buy", "/archive", "/c/0", "/c/1", "/c/2"]


def test_a_records_link_with_a_verb_in_its_title_is_no_command():
    assert not url_acts(HOME + "posts/delete-old-files")
    assert not url_acts(HOME + "admin/shop/product/7/change/?_changelist_filters=p%3D2")


def test_sorting_and_paging_lead_to_the_list_itself_and_files_and_forms_nowhere():
    hrefs = [
        "/a?sort=price&dir=asc",
        "/b/page/3/",
        "/c?cat=4&page=2",
        "/d.pdf",
        "/login",
        "/password_change/",
    ]
    html = "".join(f'<a href="{href}">Lamps {"abcdef"[n]}</a>' for n, href in enumerate(hrefs))
    assert leads(html) == ["/a", "/b/", "/c?cat=4"]


def test_no_scrap_of_a_url_raises():
    random, scraps = Random(1), [*"/?&=#%;.[]:@ ", "%zz", "//", "http:", "é", "add", "1", "\\", "page"]
    hrefs = ("".join(random.choices(scraps, k=random.randint(1, 9))) for _ in range(1500))
    found = leads("".join(f'<a href="{href}">Lamp {n}</a>' for n, href in enumerate(hrefs)))
    assert found and not any(url_acts(url if "://" in url else HOME + url) for url in found)


@pytest.mark.parametrize("label", ["2024/", "3.11/", "07/", "2024-25", "2024 (12)"])
def test_a_folder_or_a_year_needs_no_letters(label):
    assert leads(f'<a href="/files/a/">{label}</a> <a href="/files/b/">21-40</a>') == ["/files/a/"]
