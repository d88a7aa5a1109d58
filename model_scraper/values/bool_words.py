"""Words for yes and no, by language (model-written). A final ``*`` allows any ending."""

# These answer only when they are the whole text.
YES = """yes, y, true, on, 1, ja, oui, sí, sim, tak, ano, áno, da, да, так, igen, evet, kyllä, jah, taip, jā,
    ναι, ya, có, نعم, بله, כן, हाँ, ใช่, はい, あり, 有, 是, 可, 예, 네, 있음, open, active, enabled,
    included"""
NO = """no, n, false, off, 0, nein, non, não, nie, ne, nee, nej, nei, nu, нет, ні, не, nem, hayır, ei, όχι,
    tidak, không, لا, خیر, לא, नहीं, ไม่, いいえ, なし, 無, 无, 否, 不可, 아니요, 아니오, 없음, none, closed,
    inactive, disabled"""
YES_MARKS = "✓✔☑✅🗸√○◯〇◎"
NO_MARKS = "✗✘✕✖❌❎☒×🚫"

# Each language: what says "to be had", what says "not to be had", and what negates the former.
AVAILABILITY = {
    "schema.org": (
        "instock, instoreonly, onlineonly, limitedavailability",
        "outofstock, outstock, oos, soldout, discontinued, backorder",
        "",
    ),
    "en": (
        "in stock, in-stock, available, on hand, left in stock, low stock, limited stock, ready to ship,"
        " add to cart, add to basket, add to bag",
        "out of stock, out-of-stock, sold out, sold-out, unavailable, no stock, fully booked, notify me,"
        " back in stock soon, available soon, on backorder, when available, when in stock,"
        " when back in stock, coming soon, no longer sold, no longer for sale, listing has ended",
        "not, no longer, isn't, none, no sizes, no items, no seats, no tickets",
    ),
    "de": (
        "auf lager, lagernd, lieferbar, verfügbar, vorrätig, erhältlich, versandfertig, in den warenkorb",
        "ausverkauft, vergriffen, ausgebucht, bald verfügbar, bald wieder, sobald verfügbar, wenn verfügbar",
        "nicht, kein*",
    ),
    "fr": (
        "en stock, disponible*, ajouter au panier",
        "épuisé*, rupture, indisponible*, hors stock, bientôt disponible, prévenez-moi, me prévenir",
        "non, pas, plus en, plus disponible*",
    ),
    "es": (
        "disponible*, en stock, en existencia*, hay existencias, añadir al carrito",
        "agotad*, sin stock, sin existencias, fuera de stock, avísame, descatalogado",
        "no",
    ),
    "pt": (
        "em estoque, em stock, disponível",
        "esgotad*, indisponível, sem estoque, fora de estoque, sem stock, avise-me",
        "não",
    ),
    "it": ("disponibile, disponibili, in magazzino, disponibilità immediata", "esaurit*, avvisami", "non"),
    "nl": ("op voorraad, leverbaar, beschikbaar", "uitverkocht, geen voorraad", "niet"),
    "sv": ("i lager, tillgänglig*", "slutsåld*, slut i lager, tillfälligt slut", "inte, ej"),
    "da, nb": ("på lager, tilgængelig, tilgjengelig", "udsolgt, utsolgt", "ikke"),
    "fi": ("varastossa, saatavilla", "loppuunmyyty, loppu", "ei"),
    "pl": (
        "dostępny, dostępna, dostępne, dostępnych, w magazynie, na stanie",
        "niedostępn*, wyprzedan*, powiadom o dostępności, brak towaru",
        "nie, brak",
    ),
    "cs, sk": (
        "skladem, skladom, na sklade, dostupný, dostupná, dostupné",
        "vyprodán*, vypredan*, nedostupn*",
        "není, nie je",
    ),
    "hu": ("raktáron, készleten, elérhető", "elfogyott, készlethiány", "nincs, nem"),
    "ro": ("în stoc, disponibil", "epuizat, indisponibil", "nu"),
    "hr, sr, sl": ("na zalihi, na stanju, na zalogi", "rasprodan*, razprodan*", "nije, nema, ni"),
    "ru": (
        "в наличии, на складе, доступен, доступно, в корзину",
        "распродан*, отсутствует, недоступ*, закончил*, нет в продаже, снят с производства,"
        " сообщить о поступлении",
        "нет, не",
    ),
    "uk": ("в наявності, у наявності", "відсутн*, закінчи*", "немає"),
    "bg": ("в наличност, наличен, налично", "изчерпан*", "няма"),
    "el": ("διαθέσιμ*, σε απόθεμα", "εξαντλ*", "μη, δεν"),
    "tr": ("stokta, mevcut", "tükendi", "yok, değil"),
    "lt, lv, et": ("sandėlyje, noliktavā, laos", "išparduota, izpārdots, otsas", "nėra, nav, pole"),
    "id": ("tersedia", "habis", "tidak"),
    "vi": ("còn hàng, có sẵn", "hết hàng", "không"),
    "ar": ("متوفر*, متاح*", "نفد*, نفذت", "غير"),
    "fa": ("موجود", "ناموجود", "نیست"),
    "he": ("במלאי, זמין", "אזל", "לא, אין, חסר"),
    "hi": ("स्टॉक में, उपलब्ध", "अनुपलब्ध", "नहीं"),
    "th": ("มีสินค้า, พร้อมส่ง", "สินค้าหมด", "ไม่"),
    "ja": (
        "在庫あり, 在庫有り, 販売中, 残りわずか",
        "在庫なし, 在庫切れ, 売り切れ, 売切, 品切, 完売, 販売終了",
        "",
    ),
    "zh": ("有货, 有貨, 现货, 現貨, 有库存, 有庫存", "缺货, 缺貨, 售罄, 无货, 無貨, 售完", "没, 沒, 无, 無"),
    "ko": ("재고 있음, 재고있음, 판매중, 구매 가능", "품절, 매진, 재고 없음", ""),
}

# The captions of a button that buys, beyond those above. They say "to be had" of stock alone.
PURCHASE = """add to cart, add to basket, add to bag, add to trolley, add to shopping, add to my, addtocart,
    add-to-cart, addtobasket, add-to-basket, addtobag, add-to-bag, buy, order now, in den warenkorb,
    in den einkaufswagen, zum warenkorb hinzufügen, kaufen, ajouter au panier, acheter, al carrito,
    a la cesta, al carro, comprar, ao carrinho, à sacola, al carrello, nel carrello, acquista, compra ora,
    in winkelwagen, in winkelmand*, aan winkelwagen, bestel*, i varukorg*, i kundvagn*, köp, i kurv*,
    i handlekurv*, køb, kjøp, ostoskoriin, lisää koriin, osta, do koszyka, kup teraz, kupuję, do košíku,
    do košíka, koupit, kúpiť, kosárba, megveszem, în coș, cumpără, u košaricu, u korpu, v košarico, kupi,
    в корзину, купить, до кошика, в кошик, купити, в количка*, купи, στο καλάθι, αγορά, sepete ekle,
    satın al, hemen al, į krepšelį, pirkti, grozā, grozam, pirkt, ostukorvi, lisa korvi, keranjang,
    beli sekarang, vào giỏ, mua ngay, إلى السلة, للسلة, إلى العربة, اشتر*, به سبد, לסל, לעגלה, कार्ट में,
    ใส่ตะกร้า, ลงตะกร้า, ซื้อเลย, カートに入れる, カートに追加, かごに追加, カゴに入れる, 購入する, 加入购物车,
    加入購物車, 立即购买, 立即購買, 장바구니 담기, 구매하기, 바로구매"""
# A whole text that counts what is left. A # stands for the count.
FEW_LEFT = """only # left, # left, only # items left, only # remaining, last one, last # items, nur noch #,
    nur noch # stück, plus que #, quedan #, solo quedan #, últimas unidades, restam #, ultimi pezzi,
    nog # stuks, zostało # szt, ostatnie sztuki, осталось # шт, 残り#点, 仅剩#件"""
