"""What a site's links and forms say, by language. Model-written.

Each language has six entries, in the order of ``KINDS``; commas part the phrases of one entry. Case, accents
and the spaces within a phrase do not matter.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Literal, get_args

from model_scraper.words.text import is_unspaced, split_words

# Verbs that act; what a visitor owns, such as a basket; a log-in; other pages with no list; lists; a search.
Kind = Literal["act", "own", "login", "dull", "list", "search"]
KINDS: tuple[Kind, ...] = get_args(Kind)
_LONGEST_PHRASE = 4  # words
_LONGEST_UNSPACED = 10  # letters of a caption in a script without spaces

# fmt: off
WORDS: dict[str, tuple[str, str, str, str, str, str]] = {
    "ar": ("خروج, تسجيل الخروج, حذف, أضف, إضافة, إزالة, تصويت, إلغاء", "السلة, سلة التسوق, المفضلة",
           "تسجيل الدخول, دخول", "حسابي, الخصوصية", "المنتجات, الأقسام, الكل", "بحث, ابحث"),
    "cs": ("odhlásit, odhlášení, smazat, odstranit, odebrat, přidat, vložit, hlasovat, koupit, objednat,"
           " zrušit, do košíku, odhlásiť, zmazať, pridať, kúpiť, do košíka",
           "košík, pokladna, oblíbené, porovnání", "přihlásit, přihlášení, prihlásiť, prihlásenie",
           "registrace, účet, podmínky, upravit",
           "kategorie, produkty, katalog, vše, všechny, seznam, archiv",
           "hledat, vyhledat, hledání, vyhledávání, hľadať"),
    "da": ("log ud, logg ut, slet, slett, fjern, tilføj, legg i, legg til, læg i, køb nu, kjøp nå, afmeld",
           "kurv, indkøbskurv, handlekurv, kasse", "log ind, logg inn", "konto, betingelser, personvern",
           "kategorier, produkter, alle", "søg, søk"),
    "de": ("abmelden, ausloggen, abmeldung, löschen, loeschen, entfernen, hinzufügen, abstimmen, bestellen,"
           " abbestellen, kündigen, stornieren, abonnieren, merken, melden, folgen, markieren, leeren,"
           " jetzt kaufen, in den warenkorb, gefällt mir, sperren, freigeben, bestätigen",
           "warenkorb, einkaufswagen, kasse, merkzettel, merkliste, wunschliste",
           "anmelden, anmeldung, einloggen",
           "registrieren, konto, impressum, datenschutz, agb, widerruf, passwort, bearbeiten, drucken,"
           " teilen",
           "kategorie, kategorien, produkte, sortiment, katalog, alle, übersicht, liste, archiv, verzeichnis",
           "suche, suchen, suchbegriff"),
    "el": ("αποσύνδεση, έξοδος, διαγραφή, αφαίρεση, προσθήκη, ψηφίστε", "καλάθι, ταμείο", "σύνδεση, είσοδος",
           "εγγραφή, λογαριασμός", "κατηγορίες, προϊόντα, όλα", "αναζήτηση"),
    "en": ("log out, log off, sign out, sign off, log me out, end session, delete, del, remove, destroy,"
           " erase, retire, purge, add, vote, upvote, downvote, unvote, unlike, dislike, unfollow,"
           " unwatch, unstar,"
           " follow, subscribe, unsubscribe, buy now, order now, purchase, cancel, approve, reject, accept,"
           " decline, confirm, revoke, disable, enable, activate, deactivate, unpublish, publish, restore,"
           " revert, undo, rollback, reset, toggle, mark as, mark all, mark read, move to, report abuse,"
           " report this, unban, unblock, unlock, impersonate, redeem, dismiss, withdraw, refund, resend,"
           " restart, reboot, shut down, uninstall, opt out, rsvp, set currency, set language, set lang,"
           " thumbs up, thumbs down",
           "cart, basket, trolley, shopping bag, checkout, wish list, watch list, compare, favorites,"
           " favourites", "log in, log on, sign in, sign on",
           "register, sign up, account, my account, password, privacy, privacy policy, cookie policy, terms,"
           " terms of use, terms of service, terms and conditions, legal, imprint, edit, change, settings,"
           " preferences, print, share, reply, download, export, rss, atom, feed, oauth",
           "category, categories, collection, collections, products, catalog, catalogue, shop, store,"
           " department, departments, all, list, listing, listings, browse, explore, directory, index,"
           " archive, archives, sitemap, rows", "search, find, keyword, keywords, query"),
    "es": ("cerrar sesión, salir, desconectar, eliminar, borrar, quitar, añadir, agregar, votar, cancelar,"
           " suscribirse, darse de baja, comprar ahora, seguir, me gusta, denunciar, vaciar",
           "carrito, cesta, caja, favoritos", "iniciar sesión, acceder, ingresar",
           "registrarse, registro, cuenta, privacidad, aviso legal, condiciones, editar, imprimir, compartir",
           "categoría, categorías, productos, catálogo, tienda, todo, todos, todas, listado, archivo",
           "buscar, búsqueda, buscador"),
    "fi": ("kirjaudu ulos, poista, lisää koriin, lisää ostoskoriin, äänestä, peruuta", "ostoskori, kassa",
           "kirjaudu, kirjaudu sisään", "rekisteröidy, tietosuoja", "tuotteet, kaikki", "haku, hae, etsi"),
    "fr": ("déconnexion, se déconnecter, déconnecter, supprimer, effacer, retirer, ajouter, voter, annuler,"
           " commander, s'abonner, se désabonner, désinscription, signaler, suivre, j'aime, vider, valider",
           "panier, caisse, favoris", "connexion, se connecter, identification",
           "inscription, compte, mentions légales, confidentialité, cgv, cgu, modifier, imprimer, partager",
           "catégorie, catégories, produits, catalogue, boutique, rayons, tout, tous, toutes, liste,"
           " annuaire", "recherche, rechercher, chercher"),
    "he": ("התנתק, התנתקות, יציאה, מחק, הסר, הוסף, הצבע", "סל, עגלה, סל קניות", "התחבר, התחברות, כניסה",
           "הרשמה, תקנון", "קטגוריות, מוצרים", "חיפוש, חפש"),
    "hu": ("kijelentkezés, kilépés, törlés, eltávolítás, kosárba, szavazás", "kosár, pénztár",
           "bejelentkezés, belépés", "regisztráció, adatvédelem", "kategóriák, termékek, összes", "keresés"),
    "id": ("keluar, hapus, tambah, tambahkan, batalkan", "keranjang", "masuk", "akun",
           "kategori, produk, semua", "cari, pencarian"),
    "it": ("esci, disconnetti, elimina, cancella, rimuovi, aggiungi, vota, annulla, acquista, segui,"
           " mi piace", "carrello, cassa, preferiti", "accedi, accesso",
           "registrati, modifica, stampa, condividi",
           "categoria, categorie, prodotti, catalogo, negozio, tutti, tutte, elenco, archivio",
           "cerca, ricerca"),
    "ja": ("ログアウト, サインアウト, 削除, 追加, 投票, カートに入れる, 購入する, 退会, 解除, いいね",
           "カート, 買い物かご, お気に入り", "ログイン, サインイン", "会員登録, 利用規約, プライバシー, 編集",
           "一覧, カテゴリ, すべて", "検索"),
    "ko": ("로그아웃, 삭제, 추가, 투표, 담기, 구매하기, 탈퇴, 좋아요", "장바구니, 찜", "로그인",
           "회원가입, 이용약관, 수정", "목록, 카테고리, 전체", "검색"),
    "nl": ("uitloggen, afmelden, verwijder, verwijderen, toevoegen, voeg toe, stemmen, annuleren,"
           " in winkelwagen", "winkelwagen, winkelmand, winkelmandje, afrekenen, verlanglijst",
           "inloggen, aanmelden", "registreren, voorwaarden, bewerken",
           "categorie, producten, assortiment, alles, overzicht", "zoek, zoeken"),
    "pl": ("wyloguj, wyloguj się, usuń, dodaj, głosuj, anuluj, kup teraz, do koszyka, obserwuj, zgłoś",
           "koszyk, kasa, ulubione, schowek", "zaloguj, zaloguj się, logowanie",
           "rejestracja, regulamin, edytuj", "kategoria, produkty, sklep, wszystkie, lista, archiwum",
           "szukaj, wyszukaj, wyszukiwarka"),
    "pt": ("sair, terminar sessão, excluir, apagar, remover, adicionar, comprar agora, curtir",
           "carrinho, sacola, finalizar compra", "entrar, iniciar sessão",
           "cadastro, conta, privacidade, termos", "categorias, produtos, loja, departamentos, tudo",
           "busca, pesquisa, pesquisar, procurar"),
    "ro": ("deconectare, ieșire, șterge, elimină, adaugă, votează, anulează", "coș",
           "autentificare, conectare", "înregistrare, termeni", "categorii, produse, toate",
           "caută, căutare"),
    "ru": ("выход, выйти, удалить, убрать, добавить, голосовать, проголосовать, отменить, купить, заказать,"
           " подписаться, отписаться, пожаловаться, очистить, в корзину, в избранное, нравится, вийти, вихід,"
           " видалити, додати, купити, до кошика, изход, изтрий, добави",
           "корзина, korzina, избранное, сравнение, кошик, количка", "вход, войти, авторизация, увійти, вхід",
           "регистрация, личный кабинет, редактировать, реєстрація",
           "каталог, категории, товары, разделы, все, список, архив", "поиск, найти, искать, пошук, търсене"),
    "sv": ("logga ut, ta bort, radera, lägg till, lägg i, rösta, avbryt, köp nu", "varukorg, kundvagn, kassa",
           "logga in", "registrera, villkor", "kategori, alla", "sök"),
    "tr": ("çıkış, çıkış yap, oturumu kapat, sil, kaldır, ekle, sepete ekle, oy ver, iptal, satın al",
           "sepet, sepetim, favorilerim", "giriş, giriş yap, oturum aç", "üye ol, hesabım, gizlilik",
           "kategoriler, ürünler, tüm", "ara, arama"),
    "vi": ("đăng xuất, xóa, thêm vào, mua ngay, bình chọn", "giỏ hàng, thanh toán", "đăng nhập",
           "đăng ký, tài khoản", "danh mục, sản phẩm, tất cả", "tìm kiếm"),
    "zh": ("退出, 注销, 登出, 删除, 刪除, 移除, 添加, 加入, 投票, 点赞, 立即购买, 取消, 清空, 举报",
           "购物车, 購物車, 结算, 收藏夹", "登录, 登入", "注册, 註冊, 隐私, 编辑",
           "分类, 分類, 全部, 列表, 目录", "搜索, 搜尋, 查询"),
}
# fmt: on


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# In a heading over other records than the page's own, as in "Customers also bought". They are folded.
OTHERS = _words(
    "also related similar recently auch ahnliche aussi egalement similaires tambien relacionados similares"
    " anche correlati simili tambem ook gerelateerde podobne rowniez souvisejici liknande benzer"
    " также похожие"
)

# The rest are the words of programs, which are English in any country.

# Verbs that also name things: a link with one acts only in some places.
MAYBE_ACTS = _words(
    "like star watch flag report block ban lock pin hide mute join leave buy order bid pay rate save send"
    " clear close reopen archive trash bookmark favorite favourite fav fork clone duplicate copy move merge"
    " claim apply reserve enroll start stop run retry sync install assign resolve complete thank thanks up"
    " down empty exit quit bye"
)
# What stands beside a verb or a basket in the name of a script: `add-to-cart.php`, `deleteItem`.
FILLERS = _words(
    "to from my do view show ajax api a the me all now shopping item items product post comment user entry"
    " record row account message selected link btn button icon action id php asp aspx jsp html htm cgi"
)
LOOK_ALIKES = frozenset(("addon", "addons", "addin", "addins", "followup", "followups"))
# The parameters that name what a script is to do, and what they say when that is only to show something.
COMMAND_KEYS = frozenset(("action", "act", "do", "cmd", "command", "op", "task", "method"))
ROUTE_KEYS = frozenset(("route", "r", "mode", "page", "controller", "a", "go"))
SHOWING = _words(
    "view show list index browse display read category cat catalog archive search see shop more all explore"
    " discover detail details board forum page"
)
SEARCH_KEYS = frozenset(("q", "s", "k", "kw", "qs", "term", "terms", "text", "searchword", "wd"))


@cache
def phrases(kind: Kind) -> frozenset[str]:
    """Return the phrases of all languages, each folded into one word."""
    entries = (entry[KINDS.index(kind)] for entry in WORDS.values())
    return frozenset("".join(split_words(phrase)) for entry in entries for phrase in entry.split(","))


def spans(kind: Kind, words: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Yield where each phrase of this kind begins and ends among some folded words."""
    known = phrases(kind)
    for start, word in enumerate(words):
        if is_unspaced(word) and any(phrase in word for phrase in known):
            yield start, start + 1
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(words)) + 1):
            if "".join(words[start:end]) in known:
                yield start, end


@lru_cache(maxsize=8192)
def mentions(kind: Kind, text: str) -> bool:
    """Return whether the text has a phrase of this kind."""
    return any(spans(kind, split_words(text)))


def says_only(kind: Kind, words: Sequence[str]) -> bool:
    """Return whether the words are phrases of this kind, and beside them only fillers and numbers."""
    if any(len(word) > _LONGEST_UNSPACED and is_unspaced(word) for word in words):
        return False
    said = {at for start, end in spans(kind, words) for at in range(start, end)}
    return bool(said) and all(at in said or w in FILLERS or w.isdecimal() for at, w in enumerate(words))
