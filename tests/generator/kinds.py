"""The kinds of record. A field is ``name=source:arguments`` and then flags; the first names the record.

``a/b`` are names that a spec may use, and the first also keys the label. A source is a maker in fields.py
or a list in the vocabulary, and defaults to the name. Flags: ``?`` some records may lack it, ``^`` it may
head a group, ``+`` it shares a text with the field before, ``~`` its place tells it from its look-alike.
"""

import re
from dataclasses import dataclass

KINDS = {
    "products": """name/title/product=article price=price:5:400 old_price/list_price=dearer? rating=stars?
        reviews/review_count=count:1:900? brand? sku=code:AA-99999 in_stock/available=stock currency image
        url""",
    "groceries": """name/product=grocery price=price:1:15 old_price/regular_price=dearer? weight=int:100:950:g
        country/origin=country? in_stock=stock image url""",
    "jobs": """title/position=vacancy company/employer=firm location/city=city^ contract/job_type=contract?
        salary_min=sum:28000:60000 salary_max=more+ posted/date=past remote=answer
        description/summary=sentence url""",
    "events": """title/name/event=event date=future^ time venue city? category? price/ticket_price=price:8:90?
        image url""",
    "books": """title=work author=person publisher=firm year pages=count:90:900? isbn=code:978-9-9999-9999-9?
        price=price:6:45 genre^ image/cover=image url""",
    "flights": """flight/flight_number=code:AA_9999 airline origin/from=city destination/to=city
        departure=time arrival=later gate=code:A99? status=flight_status""",
    "trains": """train=code:AA_999 departure=time~ arrival=later~ destination=city^ platform=int:1:14?
        price/fare=price:9:120""",
    "people": """name@person=person role/position/job_title=job department^ phone? email city/office=city?
        image/photo=image url/profile=url""",
    "recipes": """title/name=dish minutes/cooking_time=int:10:120:min servings=count:2:8
        calories=int:150:900:kcal? level/difficulty=level author=person rating=stars? tags=several:cuisine
        image/photo=image url""",
    "tenders": """title/subject=project reference/id=code:9999/AA/999 buyer/authority=authority published=past
        deadline/closing_date=future amount/value=sum:10000:900000? status^ url""",
    "standings": """team/club=team rank/position=rank played=int:28:30 won/wins=int:3:16 lost/losses=int:0:12
        points=int:12:60""",
    "matches": """home_team/home=team~ home_score/home_goals=score away_score/away_goals=score+
        away_team/away=team~ date=past^ time attendance=int:800:45000?""",
    "podcasts": """title=headline episode=int:1:400 host=person guest=person? date/published=past
        minutes/duration=int:12:95:min description/summary=sentence url""",
    "packages": """name/package=package version description/summary=sentence downloads=rounded license?
        author/maintainer=user updated/released=past tags/keywords=several:stem url""",
    "cars": """title@name/model=car price=sum:3000:48000 year mileage=int:5000:220000:km fuel^ location=city
        seller/dealer=firm? image url""",
    "flats": """title=flat address price/rent=sum:500:2800 area/size=float:22:160:m² rooms=count:1:6
        floor=int:1:9? seller/agency=firm? image url""",
    "courses": """title/course=course code=code:AAA_999 teacher/instructor=person credits=count:2:12
        weekday/day=weekday time level? department^ url""",
    "grants": """title/project=project recipient=authority amount=sum:5000:750000 year^
        category/field=category reference=code:AA-999999 url""",
    "weather": """date=day conditions/forecast=conditions high/max_temperature=int:8:24:°C
        low/min_temperature=int:-9:7:°C humidity=int:30:98:% wind/wind_speed=int:2:60:km/h""",
    "news": """title/headline=headline summary@description/teaser=sentence date/published=past author=person?
        category/section=category^ comments=count:0:300? image url/link=url""",
    "rates": "code/currency=currency_code currency_name buy=rate sell=more",
    "shares": """name@company/company=firm symbol/ticker=code:AAAA last/last_price=float:2:900 change=change
        volume=int:1000:9000000 url""",
    "hotels": """name=hotel city/location=city^ rating/score=stars reviews=count:5:4000 price=price:45:380
        old_price=dearer? description=sentence image url""",
    "restaurants": "name=restaurant cuisine^ address phone? rating=stars reviews=count:2:1500? image url",
    "films": """title=work year director=person genre/genres=several:genre minutes/runtime=int:78:170:min
        rating=stars country? image/poster=image url""",
    "tracks": "title/song=work rank/position=rank artist=person album=work? year views/plays=rounded url",
    "papers": """title=project authors=several:person year citations=count:0:800?
        description/abstract=sentence category/subject=category^ url""",
    "rulings": """name/case_name=case reference/docket=code:99-AA-9999 date/decided=past^ judge=person?
        url""",
    "threads": """title/topic=question author/user=user replies=count:0:90 views=rounded
        updated/last_post=past tags=several:category? url""",
    "reviews": """author/reviewer=person rating=stars date=past text@description/comment=opinion
        location=city?""",
    "countries": """country/name=country population=int:300000:90000000 area=int:2000:900000:km²
        language currency_name/currency=currency_name""",
    "colours": "name/colour=colour hex",
    "broadcasts": """title/programme=work time/start=time genre minutes/duration=int:15:120:min date=future^
        url""",
    "wines": """name=wine year/vintage=year country^ price=price:6:80 old_price=dearer? rating=stars? image
        url""",
    "auctions": """title/item=article price/current_bid=price:3:900 bids=count:0:40 deadline/ends=future
        seller=user location=city? image url""",
    "branches": "name=firm address city^ phone email? url",
    "meetings": """title/subject=project date=future time venue/place=venue department/committee=department^
        url""",
    "runners": """name@person/runner=person rank/place=rank team/club=team? age=int:18:70 country
        time/result=duration""",
}

_FIELD = re.compile(r"(?P<names>[\w/@]+)(?:=(?P<source>[^?^+~]+))?(?P<flags>[?^+~]*)")


@dataclass(frozen=True)
class Field:
    key: str
    names: tuple[str, ...]
    label: str
    source: str
    arguments: tuple[str, ...]
    flags: str


def parse_field(text):
    parts = _FIELD.fullmatch(text)
    first, *others = parts["names"].split("/")
    key, _, label = first.partition("@")
    source, *arguments = (parts["source"] or key).split(":")
    return Field(key, (key, *others), label or key, source, tuple(arguments), parts["flags"])


def fields_of(kind):
    return [parse_field(text) for text in KINDS[kind].split()]
