"""Words and vocabularies that pages about one record use. Model-written."""

# Headings over other records. A final * allows any ending.
OTHER_RECORDS = """related, similar, recommended, recommendations, you may also, you might also,
    also bought, also viewed, also looked, goes well with, pairs well with, complete the look,
    also like, recently viewed, more like this, more from,
    other events, more events, other jobs, more jobs, other products, other listings, more recipes,
    bought together, see also, most popular, most read, ähnliche*, kunden kauften,
    zuletzt angesehen, empfehlungen, auch interessieren, auch gefallen, similaires,
    aimerez aussi, produits associés, voir aussi, relacionad*, similares, te puede interesar,
    vistos recientemente, semelhantes, veja também, correlat*, simili, potrebbe interessarti,
    potrebbero interessarti, gerelateerde, vergelijkbare, liknande, relaterade, lignende,
    relaterede, samankaltai*, sarnased, podobn*, polecane, související, súvisiace, hasonló,
    kapcsolódó, similare, slični, benzer, ilgili, terkait, serupa, liên quan, tương tự, похожие,
    рекомендуем, с этим товаром, схожі, подобни, σχετικά, παρόμοια, ذات صلة, مشابهة, مشابه,
    דומים, ที่เกี่ยวข้อง, 関連, おすすめ, 類似, 似た, 相关, 相關, 推荐, 推薦, 猜你喜欢, 관련, 추천, 비슷한"""

# The last word of a label that needs no colon: "Sold by".
AGENT_WORDS = "by, von, par, por, door, av, af, przez, oleh"

JOINERS = "and, &, with, und, et, y, e, en, och, og, ja, i, a, и, ve, " + AGENT_WORDS

# Beside an amount: it is paid only by some, or is a threshold and no price. A final * allows any ending.
CONDITIONS = """member*, club*, loyalty, vip, prime, subscri*, with code, with coupon, with card, trade-in,
    student*, used, refurbished, wholesale, mitglied*, kundenkarte, abo, gebraucht, membre*, adhérent*,
    fidélité, abonn*, occasion, socio*, miembro*, suscri*, sócio*, no pix, assinante*, soci, leden, medlem*,
    jäsen*, klub*, z kartą, s kartou, по карте, клуб*, üye*, 会員, 会员, 會員, 회원, 쿠폰"""
THRESHOLDS = """over, above, orders, order of, spend, minimum, up to, gift card, voucher, bestellwert,
    bestellung*, versandkostenfrei, kostenlos*, gutschein*, d'achat*, offerte, gratuit*, commande*, pedidos,
    superior*, gratis, grátis, acima de, ordini, bestelling*, fri frakt, darmow*, zamówie*, zdarma, nad,
    бесплатн*, заказ*, ücretsiz, üzeri, 以上, 無料, 包邮, 免运费, 이상, مجاني"""
RANGE_MARKS = "-, –, —, ~, 〜, to, bis, à, a, do, до, tot, till"
OUT_OF = "out of, of, von, sur, de, su, van, av, z, из"

# In `job_url`, the first word says no more than that it is the record's own.
RECORD_NOUNS = """product, item, page, listing, job, recipe, event, article, post, offer, ad, detail, source,
    canonical, book, property, course, movie, film, game, hotel, restaurant, car, profile, package"""

# Names that ask for whatever labels and values the page gives about its subject.
ANY_PAIRS = (
    "specs",
    "specifications",
    "details",
    "attributes",
    "properties",
    "features",
    "facts",
    "information",
)

# What schema.org and Open Graph call things, in plain words. An empty entry is never a value.
PLAIN_KEYS = {
    "actor": "actor, cast",
    "addresscountry": "country",
    "addresslocality": "city, location",
    "addressregion": "region, state",
    "aggregaterating": "rating",
    "articlebody": "body, text",
    "articlesection": "category, section",
    "basesalary": "salary",
    "bestrating": "",
    "brand": "brand, manufacturer",
    "breadcrumblist": "breadcrumbs",
    "byartist": "artist",
    "compareatprice": "old price",
    "contentrating": "certificate",
    "cooktime": "cook time, cooking duration",
    "datemodified": "updated date",
    "dateposted": "published date",
    "datepublished": "published date, release date",
    "employmenttype": "employment type, job type",
    "floorsize": "area",
    "gtin": "gtin, ean, barcode",
    "gtin12": "gtin, upc, barcode",
    "gtin13": "gtin, ean, barcode",
    "gtin14": "gtin, ean, barcode",
    "gtin8": "gtin, ean, barcode",
    "hasvariant": "variants",
    "highprice": "max price",
    "hiringorganization": "employer, company",
    "joblocation": "location",
    "keywords": "keywords, tags",
    "location": "location, venue",
    "lowprice": "price",
    "maxvalue": "max",
    "mileagefromodometer": "mileage",
    "minvalue": "min",
    "modifiedtime": "updated date",
    "mpn": "mpn, part number, model number",
    "numberofpages": "pages",
    "numberofrooms": "rooms",
    "offercount": "offer count",
    "offers": "offers, variants",
    "performer": "performer, artist, line up",
    "preptime": "prep time, preparation duration",
    "pricecurrency": "currency",
    "pricevaliduntil": "",
    "productgroupid": "product id",
    "productid": "product id, sku",
    "publishedtime": "published date",
    "ratingcount": "review count, vote count",
    "ratingvalue": "rating",
    "recipecategory": "category",
    "recipecuisine": "cuisine",
    "recipeingredient": "ingredients",
    "recipeinstructions": "instructions, steps, directions, method",
    "recipeyield": "servings, yield",
    "retaileritemid": "sku",
    "servingsize": "portion size",
    "sitename": "site name",
    "startdate": "start date, date",
    "streetaddress": "street address",
    "telephone": "phone",
    "totaltime": "total time, total duration",
    "validthrough": "deadline, expiry date",
    "vendor": "vendor, brand",
    "worstrating": "",
}
