"""The ready specs for one record, on pages of their kinds. That for products is in test_products.py."""

import json
from datetime import date

from model_scraper import extract_detail

URL = "https://site.example/1"


def read(spec, body, data=None):
    script = f"<script type='application/ld+json'>{json.dumps(data)}</script>" * bool(data)
    record = extract_detail(f"<html lang='en'>{script}<main>{body}</main>", spec, URL)
    return {key: value for key, value in record.items() if value not in (None, [], URL)}


def test_recipe():
    body = """<h1>Plum Chutney</h1><p>By Ida Marsh</p><p>Prep time: 15 min</p><p>Cook time: 1 h</p>
    <p>Serves: 6</p><h2>Ingredients</h2><ul><li>1 kg plums</li><li>2 onions</li><li>150 g sugar</li></ul>
    <h2>Method</h2><ol><li>Stone the plums and chop the onions.</li><li>Simmer until it is thick.</li></ol>"""
    assert read("recipe", body) == {
        "title": "Plum Chutney",
        "author": "Ida Marsh",
        "ingredients": ["1 kg plums", "2 onions", "150 g sugar"],
        "instructions": ["Stone the plums and chop the onions.", "Simmer until it is thick."],
        "servings": 6,
        "prep_minutes": 15,
        "cook_minutes": 60,
    }


def test_job():
    about = "You will bake our sourdough through the night, and train two apprentices as you go."
    data = {"@type": "JobPosting", "title": "Night Baker", "hiringOrganization": {"name": "Crust Ltd"}}
    data |= {"datePosted": "2026-03-01", "validThrough": "2026-04-01"}
    body = f"""<h1>Night Baker</h1><dl><dt>Location</dt><dd>Bristol</dd><dt>Job type</dt><dd>Full-time</dd>
    <dt>Salary</dt><dd>£28,000 – £32,000</dd></dl><h2>Job description</h2><p>{about}</p>"""
    assert read("job", body, data) == {
        "title": "Night Baker",
        "company": "Crust Ltd",
        "location": "Bristol",
        "employment_type": "Full-time",
        "salary_min": 28_000,
        "salary_max": 32_000,
        "currency": "GBP",
        "date_posted": date(2026, 3, 1),
        "deadline": date(2026, 4, 1),
        "description": about,
    }


def test_event():
    place = {"name": "Old Granary", "address": {"streetAddress": "4 Mill Lane", "addressLocality": "Derby"}}
    data = {"@type": "MusicEvent", "name": "Brass Night", "startDate": "2026-06-13T19:30", "location": place}
    body = "<h1>Brass Night</h1><p>13 June 2026, 19:30</p><p>Tickets: £9.00</p><p>Organizer: Derby Bands</p>"
    assert read("event", body, data) == {
        "name": "Brass Night",
        "start_date": date(2026, 6, 13),
        "start_time": "19:30",
        "venue": "Old Granary",
        "address": "4 Mill Lane, Derby",
        "price": 9,
        "currency": "GBP",
        "organizer": "Derby Bands",
    }
