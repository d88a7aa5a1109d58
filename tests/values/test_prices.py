import pytest

from model_scraper.values.prices import price_roles, roles_named


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("Was: $#", "old"),
        ("M.R.P.: ₹#", "old"),
        ("Reduced from £#", "old"),
        ("UVP* # €", "old"),
        ("Původní cena # Kč", "old"),
        ("通常価格：#円", "old"),
        ("# Ft helyett", "old"),
        ("(# €/kg)", "unit"),
        ("# € / 100ml", "unit"),
        ("1 kg = # €", "unit"),
        ("Price per litre: £#", "unit"),
        ("£# ex. VAT", "ex_vat"),
        ("# € zzgl. 19% MwSt.", "ex_vat"),
        ("bez DPH: # Kč", "ex_vat"),
        ("Ex Tax: $#", "ex_vat"),
        ("#円（税抜）", "ex_vat"),
        ("+ $# shipping", "shipping"),
        ("Доставка: # ₽", "shipping"),
        ("$#/mo", "instalment"),
        ("ou 10x de R$ # sem juros", "instalment"),
        ("ab # € mtl.", "from instalment"),
        ("You save $#", "saving"),
        ("$# off", "saving"),
        ("à partir de # €", "from"),
        ("#円～", "from"),
        ("#", ""),
        ("Now $#", ""),
        ("Was $20 now $#", ""),
        ("$# RRP $30", ""),
        ("$# Shipping: $5", ""),
        ("# € inkl. MwSt., zzgl. Versand", ""),
        ("$# free shipping", ""),
        ("Free shipping $#", ""),
        ("Canvas $# office chair", ""),
        ("£# per night", ""),
    ],
)
def test_roles_from_the_words_around_an_amount(text, roles):
    assert price_roles(*text.split("#")) == set(roles.split())


@pytest.mark.parametrize(
    ("words", "roles"),
    [
        ("old price", "old"),
        ("oldprice", "old"),
        ("prix barré", "old"),
        ("price excl tax", "ex_vat"),
        ("Monthly payment", "instalment"),
        ("price", ""),
        ("bold sale price", ""),
    ],
)
def test_roles_from_names(words, roles):
    assert roles_named(words.split()) == set(roles.split())
