"""Words around figures (model-written)."""

# In any case, with or without a space before them.
SCALES = {
    10**3: "thousand tsd tsd. tausend mil mille tys tys. tis. тыс тыс. тис. хил. ribu rb nghìn ngàn ألف هزار",
    10**5: "lakh lakhs lac lacs लाख",
    10
    ** 6: """million millions millionen mio mio. mill. mil. mln mln. mn millón millones milhão milhões milione
        milioni miljoen miljoner milyon млн млн. juta jt triệu مليون میلیون ล้าน""",
    10**7: "crore crores करोड़",
    10**9: """billion billions bn bln mrd mrd. mld mld. milliard milliards milliarde milliarden miliardi
        miljard bilhão bilhões milyar miliar млрд млрд. tỷ مليار میلیارد""",
    10**12: "trillion трлн трлн.",
}
# Also units and initials, so they scale money only: "£5m", but not "5m".
MONEY_SCALES = {"k": 10**3, "m": 10**6, "b": 10**9, "mi": 10**6, "md": 10**9, "cr": 10**7}
# Written against the figure, these scale anything: "1.2k".
ATTACHED_SCALES = {"k": 10**3, "K": 10**3, "к": 10**3, "M": 10**6}
# These add up: "1億2000万".
EAST_ASIAN_SCALES = {
    **dict.fromkeys(("千", "천"), 10**3),
    **dict.fromkeys(("万", "萬", "만"), 10**4),
    **dict.fromkeys(("百万", "백만"), 10**6),
    **dict.fromkeys(("千万", "천만"), 10**7),
    **dict.fromkeys(("億", "亿", "억"), 10**8),
    **dict.fromkeys(("兆", "万亿"), 10**12),
}
RANGE_WORDS = "- – — ~ 〜 to bis à a al e y et and und tot till til до do až ile 至 到"
