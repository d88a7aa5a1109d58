"""Words and vocabularies that pages about one record use. Model-written."""

# Headings over other records. A final * allows any ending.
OTHER_RECORDS = """related, similar, recommended, recommendations, you may also, you might also,
    also bought, also viewed, also like, recently viewed, more like this, more from,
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

HOURS = """h, hr, hrs, hour, hours, std, stunde, stunden, heure, heures, hora, horas, ora, ore,
    uur, tim, timmar, godz, hod, óra, saat, ч, час, часа, часов, ώρα, ώρες, 時間, 小时, 시간"""
MINUTES = """m, mn, min*, perc, dk, dakika, мин*, хв, λεπτά, 分, 분"""

# Units that measure the same thing: a figure in one is no value for an attribute named after another.
UNITS = (
    ("mg", "g gr gram grams г", "kg kilo kilograms кг", "lb lbs", "oz"),
    ("mm мм", "cm см", "m meters metres м", "km kms км", "mi miles", "ft feet", "inch inches"),
    ("ml мл", "l liters litres л"),
    ("mb мб", "gb гб", "tb тб"),
    ("kw квт", "hp bhp ps"),
    (
        "day days tage jours días giorni dni дней",
        "month months monate mois meses mesi měsíců mesiacov miesięcy мес месяцев",
        "year years jahr jahre an ans año años anni rok roky lata год года лет",
    ),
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
    "byartist": "artist",
    "contentrating": "certificate",
    "cooktime": "cook time, cooking duration",
    "datemodified": "updated date",
    "dateposted": "published date",
    "datepublished": "published date, release date",
    "floorsize": "area",
    "gtin": "gtin, ean, barcode",
    "gtin12": "gtin, upc, barcode",
    "gtin13": "gtin, ean, barcode",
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
    "numberofpages": "pages",
    "numberofrooms": "rooms",
    "performer": "performer, artist, line up",
    "preptime": "prep time, preparation duration",
    "pricecurrency": "currency",
    "pricevaliduntil": "",
    "productid": "product id, sku",
    "publishedtime": "published date",
    "ratingcount": "review count, vote count",
    "ratingvalue": "rating",
    "recipecategory": "category",
    "recipecuisine": "cuisine",
    "recipeingredient": "ingredients",
    "recipeinstructions": "instructions, steps, directions, method",
    "recipeyield": "servings, yield",
    "sitename": "",
    "streetaddress": "street address",
    "telephone": "phone",
    "totaltime": "total time, total duration",
    "validthrough": "deadline, expiry date",
    "worstrating": "",
}
