"""Units of measure (model-written): for each thing measured, a unit's size and its spellings.

A space in a spelling is written as an underscore.
"""

UNITS = {
    "time": {  # in seconds
        "0.001": "ms millisecond milliseconds мс",
        "1": """s sec secs second seconds sek sekunde sekunden seconde secondes seg segundo segundos secondi
            seconden sekunder sekund sekundy sn saniye detik giây сек секунд секунды секунда 秒 秒钟 초
            วินาที ثانية ثوان שניות""",
        "60": """m mn min mins minute minutes minuten minuto minutos minuti minuut minuter minutter minut
            minuty minuta minút minuuttia minutit perc dk dak dakika menit minit phút м мин минут минуты
            минута минути хв хвилин хвилини λεπτά λεπτό 分 分間 分钟 分鐘 분 นาที دقيقة دقائق دقیقه
            דקות मिनट""",
        "3600": """h hr hrs hs hour hours std stunde stunden heure heures hora horas ora ore u uur tim timme
            timmar timer tunti tuntia godz godzina godziny godzin hod hodina hodiny hodin óra saat sat sata
            sati jam giờ ч час часа часов годин години година ώρα ώρες 時間 小时 小時 시간 ชั่วโมง ชม ساعة
            ساعات ساعت שעה שעות घंटा घंटे""",
        "86400": """d day days tag tage tagen jour jours día días dia dias giorno giorni dag dagen dagar dage
            dager päivää dzień dni den dny dní nap zile gün hari ngày дн день дня дней дні днів ημέρες 日間 天
            วัน يوم أيام ימים""",
        "604800": """wk wks week weeks woche wochen semaine semaines semana semanas settimana settimane weken
            veckor uger uker viikkoa tydzień tygodnie tygodni týdny týdnů hafta minggu tuần нед неделя недели
            недель тижні тижнів 週間 周 週""",
    },
    "calendar time": {  # in months, which have no one length in days
        "1": """mo mos mth mths month months monat monate monaten mois mes meses mese mesi maand maanden
            månader måneder kuukautta miesiąc miesiące miesięcy měsíce měsíců mesiacov hónap luni bulan мес
            месяц месяца месяцев місяці місяців μήνες ヶ月 か月 カ月 个月 個月 개월""",
        "12": """y yr yrs year years jahr jahre jahren an ans año años ano anos anno anni jaar år vuotta rok
            roky lata lat év ani yıl tahun год года лет рік роки років έτη χρόνια 年間""",
    },
    "mass": {  # in grams
        "0.000001": "µg μg mcg мкг",
        "0.001": "mg milligram milligrams мг",
        "1": """g gr gram grams gramm gramme grammes gramos gramas grammi г гр грамм граммов 克 公克 グラム
            그램 กรัม غرام جرام גרם""",
        "1000": """kg kgs kilo kilos kilogram kilograms kilogramm kilogrammes kilogramos кг килограмм 千克
            公斤 キログラム 킬로그램 กก กิโลกรัม كغ كجم""",
        "1000000": "t tonne tonnes tonnen toneladas т тонн 吨 トン",
        "28.349523125": "oz ounce ounces",
        "453.59237": "lb lbs pound pounds",
    },
    "length": {  # in metres
        "0.001": "mm millimeter millimeters millimetre millimetres мм 毫米",
        "0.01": "cm centimeter centimeters centimetre centimetres zentimeter см 厘米 公分 センチ ซม سم",
        "1": "m meter meters metre metres mètres metros metri м метр метра метров 米 公尺 メートル เมตร متر",
        "1000": """km kms kilometer kilometers kilometre kilometres kilomètres kilómetros км 公里 千米 กม
            كم""",
        "0.0254": 'in inch inches zoll pouces pulgadas polegadas pollici дюйм дюйма дюймов インチ 英寸 " ″ ”',
        "0.3048": "ft foot feet ' ′",
        "0.9144": "yd yds yard yards",
        "1609.344": "mi mile miles meilen millas",
    },
    "area": {  # in square metres
        "1": """m2 m² ㎡ sqm qm mq sq_m sq_meters sq_metres square_meters square_metres м2 м² кв_м 平米 平方米
            ตร_ม""",
        "0.09290304": "ft2 ft² sqft sf sq_ft sq_feet square_feet square_foot",
        "4046.8564224": "acre acres",
        "10000": "ha hectare hectares hektar га",
        "1000000": "km2 km² sqkm sq_km км2 км²",
        "2589988.110336": "mi2 mi² sqmi sq_mi square_miles",
    },
    "volume": {  # in litres
        "0.001": "ml cc ccm cm3 cm³ milliliter milliliters millilitres мл см3 см³ 毫升",
        "0.01": "cl",
        "0.1": "dl",
        "1": "l lt ltr liter liters litre litres litro litros litri л литр литра литров 升 リットル",
        "1000": "m3 m³ м3 м³",
        "0.0295735295625": "floz fl_oz",
    },
    "data": {  # in megabytes
        "0.001": "kb кб",
        "1": "mb мб",
        "1000": "gb гб",
        "1000000": "tb тб",
        "0.001024": "kib",
        "1.048576": "mib",
        "1073.741824": "gib",
    },
    "power": {  # in watts
        "1": "w watt watts вт",
        "1000": "kw kilowatt квт",
        "745.7": "hp bhp horsepower ps cv pk",  # pages give one figure under any of these
    },
    "energy": {"1": "kj кдж", "4.184": "kcal calories ккал", "3.6": "wh", "3600": "kwh"},
    "speed": {"1": "km/h kmh kph км/ч", "1.609344": "mph", "3.6": "m/s м/с", "1.852": "knots kts"},
    "frequency": {"1": "hz гц", "1000": "khz кгц", "1000000": "mhz мгц", "1000000000": "ghz ггц"},
}

# In an attribute's name these are units only as the last of several words: `length_m`, but not `min_price`.
WEAK_IN_NAMES = "min second minute hour day week month year foot yard pound tag den dia ano anno jahr"
# What follows one of these in a name is not the value's own unit: `price_per_kg`.
PER = "per pro par por za за last past"
# Other measures that make ``1/2`` a fraction.
PORTIONS = """cup cups c tsp tbsp teaspoon teaspoons tablespoon tablespoons pint quart gallon stick bath baths
    tl el tasse taza xícara ст ч"""
