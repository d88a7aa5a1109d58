"""Words that say what an amount is, by role (model-written). A final ``*`` allows any ending.

Each list runs through English, the other European languages, and then those of Asia.
"""

BEFORE = {
    "old": """was, before, previously, originally, original price, regular price, regular, reg, list price,
        list, old price, previous price, normal price, normally, usually, retail price, rrp, msrp, mrp, srp,
        compare at, compare to, instead of, down from, reduced from, lowest price, statt, anstatt, uvp,
        vorher, bisher, früher, ursprünglich*, alter preis, regulärer preis, streichpreis, niedrigster preis,
        au lieu de, avant, ancien prix, prix initial, prix conseillé, prix barré, prix habituel, prix normal,
        antes, precio anterior, precio original, precio habitual, precio normal, pvpr, era, preço anterior,
        preço original, preço normal, anziché, invece di, prima, prezzo di listino, prezzo precedente,
        prezzo consigliato, adviesprijs, oude prijs, normale prijs, ord pris, ordinarie pris, tidigare, før,
        førpris, normalpris, vejl pris, veil pris, ennen, norm, ovh, cena regularna, stara cena,
        poprzednia cena, najniższa cena, zamiast, było, původn*, pôvodn*, běžná cena, bežná cena, místo,
        eredeti ár, korábbi ár, preț vechi, prp, redovna cijena, redna cena, старая цена, было, вместо,
        стара ціна, було, стара цена, αρχική τιμή, eski fiyat, liste fiyatı, harga normal, harga asli,
        giá gốc, giá cũ, giá niêm yết, بدلا من, السعر الأصلي, السعر السابق, במקום, מחיר קודם, ราคาปกติ,
        通常価格, 定価, 参考価格, 希望小売価格, 原价, 原價, 市场价, 定價, 정가, 소비자가""",
    "unit": """unit price, price per, grundpreis, prix au, precio por, preço por, prezzo al, prijs per,
        jämförpris, jfr pris, jmf, cena za, cena jednostkowa, měrná cena, egységár, цена за, birim fiyat,
        単価, 单价""",
    "ex_vat": "net, net price, netto, nettopreis, nettó, 税抜, 税別, 本体価格, 未税, 未稅",
    "shipping": """shipping, delivery, postage, p&p, versand, versandkosten, lieferung, livraison,
        frais de port, envío, frete, portes, spedizione, verzendkosten, verzending, frakt, fragt, toimitus,
        dostawa, wysyłka, doprava, poštovné, szállítás, livrare, dostava, доставка, μεταφορικά, kargo, ongkir,
        phí vận chuyển, الشحن, משלוח, ค่าส่ง, 送料, 运费, 運費, 배송비""",
    "instalment": """monthly, per month, payments of, instalments of, installments of, emi, monatlich, mtl,
        rate à, raten, monatsrate, mensualité*, fois, cuotas, cuotas de, parcelas de, rate da, rata, raty,
        splátk*, měsíčně, havi, в рассрочку, в кредит, δόσεις, taksit, cicilan, trả góp, 月々, 月額, 月供,
        分期""",
    "saving": """save, you save, saving, savings, save up to, discount, coupon, cashback, sie sparen,
        du sparst, spare, ersparnis, rabatt, économisez, économie, remise, réduction, ahorra*, ahorro,
        descuento, economize, poupe, desconto, risparmi*, sconto, bespaar, korting, spara, spar, säästä*,
        oszczędzasz, taniej o, rabat, ušetříte, ušetríte, sleva, zľava, megtakarítás, kedvezmény, economis*,
        ušteda, экономия, скидка, выгода, знижка, економія, спестявате, κέρδος, indirim, hemat, diskon,
        tiết kiệm, giảm, وفر, خصم, חיסכון, ประหยัด, 割引, 节省, 立减, 立省, 할인""",
    "from": """from, starting at, starts at, as low as, ab, à partir de, dès, desde, a partir de, da,
        a partire da, vanaf, va, från, fra, alkaen, alk, od, de la, nuo, alates, от, від, από, mulai,
        mulai dari, từ, ابتداء من, يبدأ من, החל מ, เริ่มต้น""",
}

AFTER = {
    "old": "rrp, msrp, uvp, originally, helyett, yerine",
    "ex_vat": "net, netto, nettó, ht, 税抜, 税別, +税, + 税, 未税, 未稅",
    "shipping": """shipping, delivery, postage, p&p, versand, versandkosten, de livraison, de frais de port,
        de envío, de frete, di spedizione, verzendkosten, frakt, fragt, za dostawę, za dopravu, за доставку,
        kargo""",
    "instalment": """monthly, a month, p/m, pm, pcm, monatlich, mtl, im monat, al mes, mensuales, ao mês,
        mensais, sem juros, sin interés, al mese, miesięcznie, měsíčně, mesačne, havonta, в месяц, на місяць,
        شهريا, לחודש""",
    "saving": """off, discount, saving, savings, cashback, saved, rabatt, gespart, günstiger, de réduction,
        de remise, de descuento, de desconto, di sconto, korting, taniej, sleva, kedvezmény, indirim, 引き,
        引, オフ, 할인""",
    "from": "and up, onwards, 〜, ~, から, より, 起, 부터, -tól, -től, 'den başlayan, 'dan başlayan",
}

# On either side of the amount.
WITHOUT = """ex, exc, excl, excluding, without, plus, before, +, zzgl, exkl, ohne, hors, sin, más, sem, s/,
    senza, ekskl, eks, bez, brez, ilma, fără, без, χωρίς"""
TAX = """vat, tax, taxes, gst, mwst, ust, tva, iva, btw, moms, mva, alv, dph, áfa, pdv, ddv, ндс, пдв, ддс,
    φπα, kdv"""
TAX_EXCLUDED = "iva esclusa, iva excl*, iva no incl*, kdv hariç, alv 0, vat excl*, tax excl*"

PER = "/, per, pro, je, par, le, por, el, al, pr, za, за, ανά, 每"
MEASURES = """kg, kilo*, g, gr, gram*, l, lt, ltr, liter, litre, litro, ml, cl, m, m2, m², m3, m³, qm, meter,
    metre, sq, sqm, sqft, ft, lb, lbs, oz, fl oz, ounce, count, ct, wash, sheet, wl, кг, г, л, мл, м, м2, м²,
    斤, 克"""
MONTHS = """mo, mth, month, mon, monat, mois, mes, mese, maand, mnd, mån, md, kk, mies, mc, měs*, hó, lună,
    мес*, міс*, μήνα, ay, bulan, bln, tháng, شهر, חודש, เดือน, 月, 월"""

# The words of class names and of attributes' names.
NAMES = {
    "old": """old, was, regular, original, orig, list, rrp, msrp, mrp, uvp, compare, compared, previous, prev,
        before, former, retail, strike, strikethrough, striked, struck, crossed, linethrough, through, del,
        alt, alter, statt, streichpreis, vorher, ancien, barre, antes, anterior, antigo, tachado, vecchio,
        listino, barrato, oud, oude, adviesprijs, ordinarie, gammel, vanha, stara, puvodni, bezna, regi,
        eredeti, vechi, eski, coret, staraya, старая, стара, παλιά, 原价, 定価, 정가""",
    "unit": """unit, per, ppu, perunit, kg, kilo, litre, liter, sqm, grundpreis, unitaire, unitario, unidad,
        eenheid, jednostkowa, merna, birim, 単価, 单价""",
    "ex_vat": "net, netto, ex, excl, excluding, exvat, extax, notax, novat, without, ht, bez, без, 税抜",
    "shipping": """shipping, delivery, postage, freight, versand, versandkosten, livraison, envio, frete,
        spedizione, verzendkosten, frakt, dostawa, doprava, kargo, доставка, 送料, 运费, 배송비""",
    "instalment": """monthly, month, instalment, installment, instalments, installments, emi, finance,
        financing, credit, monatlich, monatsrate, raten, mensualite, mensual, cuota, cuotas, parcela,
        parcelas, parcelado, parcelamento, rata, raty, splatka, splatky, taksit, cicilan, рассрочка, 月額""",
    "saving": """save, saving, savings, saved, yousave, cashback, coupon, ersparnis, economie, ahorro,
        economia, risparmio, besparing, uspora, экономия""",
    "from": "from, starting, min, minimum, lowest, ab, desde, vanaf, от",
}
# Run together with a role's word, as in "oldprice".
PRICE = "price, preis, prix, precio, preco, prezzo, prijs, pris, cena"
