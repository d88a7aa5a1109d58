"""Words around figures (model-written; the multipliers checked against the Unicode CLDR)."""

# In any case, with or without a space before them.
SCALES = {
    12: "dozen dutzend douzaine douzaines docena docenas dúzia dúzias",
    10**3: """thousand tsd tsd. tausend mil mille mila duizend tusen tusind tuhat tuhatta þúsund tys tys.
        tysiąc tysiące tysięcy tis. tisíc tisíce tisoč tisuća tisuće hiljada hiljade ezer mii mijë tūkst.
        tūkstančių tūkstoši bin тыс тыс. тысяча тысячи тысяч тис. тисяча тисячі тисяч хил. хиляди хиљ. хиљада
        хиљаде илј. мың мянга χιλ. χιλιάδες ათასი ათ. հազար հզր ribu rb libo nghìn ngàn ألف الف آلاف هزار ہزار
        אלף हज़ार हजार হাজার હજાર ਹਜ਼ਾਰ ஆயிரம் వేలు ಸಾವಿರ ആയിരം ሺ ሺህ""",
    10**5: "lakh lakhs lac lacs लाख লাখ લાખ ਲੱਖ لاکھ லட்சம் లక్షలు ಲಕ್ಷ ലക്ഷം",
    1_000_000: """million millions millionen millioner mio mio. mill. mil. mln mln. mn millón millones milhão
        milhões milione milioni milió milions miljoen miljon miljoner miljoni miljonit miljoonaa milj. milion
        miliony milionů milionów milión milióny miliónov milioane millió milijuna milijonov milijonų miliona
        milyon млн млн. миллион миллиона миллионов мільйон мільйони мільйонів милиона милион мил. сая εκ.
        εκατ. εκατομμύρια მილიონი მლნ. միլիոն մլն juta jt triệu مليون ملايين میلیون מיליון मिलियन மில்லியன்
        మిలియన్లు ಮಿಲಿಯನ್ ദശലക്ഷം ሚሊዮን""",
    10**7: "crore crores करोड़ करोड कोटी কোটি કરોડ ਕਰੋੜ کروڑ கோடி కోట్లు ಕೋಟಿ കോടി",
    10**9: """billion billions bn bln mrd mrd. mld mld. mlrd mlrd. mia. milliard milliards milliarde
        milliarden milliarder milliárd miliard miliarda miliarde miliardi miliardo miliardy miliardów miljard
        miljarder miljardia milijardi bilhão bilhões milyar milyard miliar млрд млрд. миллиард миллиарда
        миллиардов мільярди мільярдів милиарда милијарди тэрбум δισ. მილიარდი მლრდ. միլիարդ մլրդ tỷ tỉ مليار
        میلیارد ارب מיליארד अरब अब्ज""",
    10**12: """trillion trillions trn billionen billones biljoen trilhão trilhões trilyon triliun трлн трлн.
        триллиона триллионов τρισ. ترليون تریلیون טריליון""",
}
# Also units and initials, so they scale money only: "£5m", but not "5m".
MONEY_SCALES = {"k": 10**3, "m": 10**6, "b": 10**9, "mi": 10**6, "md": 10**9, "cr": 10**7, "tn": 10**12}
# Written against the figure, these scale anything: "1.2k".
ATTACHED_SCALES = {"k": 10**3, "K": 10**3, "к": 10**3, "К": 10**3, "M": 10**6}
# Of scripts that put no space between words. These add up: "1億2000万".
UNSPACED_SCALES = {
    **dict.fromkeys(("千", "천", "พัน", "ພັນ", "ពាន់", "ထောင်"), 10**3),
    **dict.fromkeys(("万", "萬", "만", "หมื่น", "သောင်း"), 10**4),
    **dict.fromkeys(("แสน", "ແສນ", "သိန်း"), 10**5),
    **dict.fromkeys(("百万", "百萬", "백만", "ล้าน", "ລ້ານ", "លាន", "သန်း"), 10**6),
    **dict.fromkeys(("千万", "千萬", "천만"), 10**7),
    **dict.fromkeys(("億", "亿", "억"), 10**8),
    "พันล้าน": 10**9,
    **dict.fromkeys(("兆", "万亿", "ล้านล้าน"), 10**12),
}
RANGE_WORDS = "- – — ~ 〜 to bis à a al e y et and und tot till til до do až ile 至 到"
# Between the terms of "1 hour and 10 minutes".
AND_WORDS = "and & und et y e en och og ja i a és și ve dan и і та και و"

# In a price's place.
FREE = """free, free of charge, for free, free entry, free admission, free to play, no charge, complimentary,
    gratis, kostenlos, kostenfrei, umsonst, eintritt frei, zu verschenken, gratuit, gratuite, offert, offerte,
    entrée libre, gratuito, gratuita, entrada libre, entrada gratuita, entrada livre, ingresso libero,
    ingresso gratuito, kosteloos, fri entré, ilmainen, maksuton, tasuta, ókeypis, bezpłatnie, bezpłatny,
    bezpłatna, za darmo, darmowy, darmowa, wstęp wolny, zdarma, zadarmo, ingyenes, ingyen, besplatno,
    brezplačno, nemokamai, bezmaksas, falas, ücretsiz, bedava, pulsuz, percuma, miễn phí, бесплатно,
    бесплатная, даром, безкоштовно, безплатно, тегін, δωρεάν, უფასო, անվճար, مجاني, مجانا, رایگان, مفت, חינם,
    בחינם, मुफ़्त, मुफ्त, निःशुल्क, ফ্রি, ฟรี, 無料, 免费, 免費, 무료, kostenloser, kostenlose"""
# Words in the name of a value that may be below zero, so that brackets around it mean a loss.
SIGNED = """profit*, loss*, income, earnings, eps, ebit*, net, balance, flow, margin, return, change, growth,
    variance, surplus, deficit, result, gain*, pnl, gewinn, verlust, ergebnis, saldo, bénéfice, résultat,
    solde, beneficio, resultado, lucro, utile, zysk, прибыль, убыток"""
