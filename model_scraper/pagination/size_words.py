"""The words in which a list states its size, by language. Model-written.

Each language has an entry for each of ``KINDS``, as in "*showing* 1 *to* 10 *of* 30 *results*, *page* 1".
Commas part the words of one entry. Case does not matter, and ``*`` stands for any ending.
"""

KINDS = ("showing", "to", "of", "results", "page")

# fmt: off
WORDS: dict[str, tuple[str, str, str, str, str]] = {
    "ar": ("عرض", "إلى, الى", "من, من أصل", "نتيجة, نتائج, منتج, منتجات", "صفحة, الصفحة"),
    "bg": ("показ*", "до", "от, от общо", "резултат*, продукта, обяви", "страница, стр."),
    "ca": ("mostrant", "a, al", "de", "resultats, productes", "pàgina"),
    "cs": ("zobraz*", "až", "z, ze, z celkem, z celkových", "výsledk*, produktů, položek, záznamů, nabídek",
           "strana, stránka, str."),
    "da": ("viser", "til", "af, ud af", "resultater, produkter, varer", "side"),
    "de": ("zeige, angezeigt", "bis", "von, von insgesamt",
           "ergebnis*, suchergebnis*, treffer*, produkte*, artikel*, einträge*, angebote*", "seite"),
    "el": ("εμφάνιση, προβολή", "έως", "από, από τα", "αποτελέσματα, προϊόντα", "σελίδα"),
    "en": ("showing, displaying, viewing, viewed, seen", "to, through, thru",
           "of, out of, from, of total, of a total of",
           "results, products, items, entries, records, matches, listings, jobs found, hits, rows", "page"),
    "es": ("mostrando", "a, al", "de, de un total de",
           "resultados, productos, artículos, registros, anuncios", "página, pág."),
    "et": ("kuvatakse", "kuni", "kokku", "tulemust, toodet", "leht, lehekülg"),
    "fa": ("نمایش", "تا", "از", "نتیجه, محصول", "صفحه"),
    "fi": ("näytetään", "", "yhteensä, kaikkiaan", "tulosta, hakutulosta, tuotetta", "sivu"),
    "fr": ("affichage", "à", "sur, de, sur un total de", "résultats, produits, articles, annonces, offres",
           "page"),
    "he": ("מציג", "עד", "מתוך", "תוצאות, מוצרים", "עמוד"),
    "hr": ("prikaz*", "do", "od, od ukupno", "rezultata, proizvoda, oglasa", "stranica, strana"),
    "hu": ("", "", "összesen", "találat, termék", "oldal"),
    "id": ("menampilkan", "sampai, hingga", "dari", "hasil, produk, entri", "halaman"),
    "it": ("visualizz*", "a", "di, su", "risultati, prodotti, articoli, annunci, elementi", "pagina, pag."),
    "ja": ("", "から", "全", "件", "ページ"),
    "ko": ("", "", "총, 전체", "건, 개", "페이지"),
    "lt": ("rodoma", "iki", "iš", "rezultat*, prekės, prekių", "puslapis"),
    "lv": ("rāda", "līdz", "no", "rezultāt*, preces", "lapa"),
    "nl": ("toont", "tot, t/m, tot en met", "van, van de", "resultaten, producten, artikelen", "pagina"),
    "no": ("viser", "til", "av", "resultater, treff, produkter", "side"),
    "pl": ("wyświetl*, pokaz*", "do", "z, ze", "wyniki, wyników, produktów, produkty, ofert, pozycji",
           "strona"),
    "pt": ("mostrando, exibindo", "a, até", "de", "resultados, produtos, itens, registros", "página"),
    "ro": ("afiș*", "la", "din", "rezultate, produse, anunțuri", "pagina"),
    "ru": ("показан*", "по, до", "из", "результат*, товар*, запис*, объявлени*", "страница, стр."),
    "sk": ("zobraz*", "až", "z, zo", "výsledk*, produktov, položiek", "strana, stránka"),
    "sl": ("prikaz*", "do", "od", "rezultatov, zadetkov, izdelkov", "stran"),
    "sv": ("visar", "till", "av", "resultat, träffar, produkter", "sida"),
    "th": ("แสดง", "ถึง", "จาก, จากทั้งหมด", "รายการ", "หน้า"),
    "tr": ("", "ile", "toplam", "sonuç*, ürün*, kayıt*", "sayfa"),
    "uk": ("показан*", "по, до", "з, із", "результат*, товар*, запис*", "сторінка"),
    "vi": ("hiển thị", "đến", "của, trong, trên, trong tổng số", "kết quả, sản phẩm", "trang"),
    "zh": ("显示, 顯示", "至, 到", "共, 总共, 總共", "条, 條, 个结果, 筆, 项, 件商品", "页, 頁"),
}
# fmt: on

# After these, a number is no count to hold a crawl to.
ROUGHLY = (
    "about, approx*, around, over, more than, top, latest, last, first, up to, ca., circa, etwa, über,"
    " mehr als, environ, plus de, más de, aproximadamente, cerca de, mais de, oltre, około, ponad, asi, přes,"
    " более, около, примерно, ongeveer, meer dan, 約, 约, next, previous, show, 次の, 前の"
)
