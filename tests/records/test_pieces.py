"""Values that share a text with others, and the words beside them."""

from datetime import date
from decimal import Decimal

from tests.records.pages import HEADLINES, NAMES, each, rows, table, zipped

PEOPLE = ["Maria Keller", "John Baker", "Anna Fischer", "Peter Walsh"]


def test_a_label_names_a_date_past_its_weekday():
    card = "<li><h3>{}</h3><p>Closes: {} 2026 <i>|</i> Received: {} 2026</p></li>"
    closes = ["Mon 7 Dec", "Tue 8 Dec", "Wed 9 Dec", "Thu 10 Dec"]
    received = ["Fri 6 Nov", "Sat 7 Nov", "Sun 8 Nov", "Mon 9 Nov"]
    found = rows(
        f"<ul>{each(card, HEADLINES, closes, received)}</ul>", {"title": "string", "received": "date"}
    )
    assert found == zipped(HEADLINES, [date(2026, 11, day) for day in (6, 7, 8, 9)])


def test_a_caption_names_a_figure_that_has_a_unit_too():
    box = "<div><div>{}</div><div>{{}} <small>€/l</small></div></div>"
    card = f"<article><h3>{{}}</h3><div>{box.format('Diesel')}{box.format('Petrol 95')}</div></article>"
    names = ["North Road Fuels", "Harbour Garage", "Mill Lane Motors", "Ring Road Services"]
    diesel, petrol = ["1.61", "1.64", "1.59", "1.70"], ["1.72", "1.78", "1.69", "1.81"]
    found = rows(each(card, names, diesel, petrol), {"name": "string", "petrol_price": "price"})
    assert found == zipped(names, map(Decimal, petrol))


def test_fields_parted_by_full_stops():
    codes, titles = (
        ["BIO 101", "BIO 214", "BIO 330", "BIO 402"],
        ["Cells", "Plant Life", "Genetics", "Sea Birds"],
    )
    main = each("<div><h3>{}. {}. {} Credits.</h3><p>Lectures.</p></div>", codes, titles, [4, 3, 5, 2])
    found = rows(main, {"code": "string", "title": "string", "credits": "int"})
    assert found == zipped(codes, titles, [4, 3, 5, 2])


def test_a_title_in_quotation_marks():
    line = '<li>{}, "{}," <i>Valley Review</i> ({})</li>'
    main = f"<ul>{each(line, PEOPLE, HEADLINES, range(2019, 2023))}</ul>"
    found = rows(main, {"author": "string", "title": "string", "year": "int"})
    assert found == zipped(PEOPLE, HEADLINES, range(2019, 2023))


def test_a_postcode_and_the_town_after_it():
    codes, towns = ["25300", "69002", "35410", "81170"], ["Aubrec", "Chantevoix", "Noyalle", "Cordesse"]
    streets = ["4 rue des Lilas", "18 avenue du Parc", "2 rue Haute", "7 rue du Port"]
    main = each("<div><h3>{}</h3><p>{}<br>{} {}</p></div>", PEOPLE, streets, codes, towns)
    found = rows(
        main, {"name": "string", "street": "string", "postcode": "string", "city": "string"}, lang="fr"
    )
    assert found == zipped(PEOPLE, streets, codes, towns)


def test_brackets_around_every_value_are_left_out():
    parties = ["Labour", "Green", "Liberal", "Labour"]
    line = '<li><a href="/m">{}</a> ({})</li>'
    assert rows(f"<ul>{each(line, PEOPLE, parties)}</ul>", {"name": "string", "party": "string"}) == zipped(
        PEOPLE, parties
    )


def test_a_title_loses_its_running_number_and_its_permalink_sign():
    entry = '<h2>{}. {}<a href="#here">¶</a></h2><figure><img src="a.jpg"></figure><p>Only ${}.50 today.</p>'
    main = each(entry, range(1, 5), NAMES, [5, 9, 7, 3]) + "<h2>More gifts</h2>"
    assert [name for name, _ in rows(main, {"name": "string", "price": "price"})] == NAMES


def test_a_name_holds_its_year():
    wines = ["Old Vines Red 2021", "Hill Farm White 2018", "Coast Rosé 2023", "Stone Terrace Red 2015"]
    main = each("<div><h3>{}</h3><p>${}.00</p></div>", wines, [12, 9, 14, 31])
    assert rows(main, {"name": "string", "vintage": "int?"}) == zipped(wines, [2021, 2018, 2023, 2015])


def test_a_rating_is_the_figure_before_its_scale():
    card = '<div><h3>{}</h3><span>{} reviews</span><img src="s.png" alt="Rated {} out of 5 stars"></div>'
    main = each(card, HEADLINES, [2, 3, 1, 4], [5, 1, 4, 2])
    assert rows(main, {"title": "string", "stars": "int"}) == zipped(HEADLINES, [5, 1, 4, 2])


def test_a_shortened_header_in_another_language():
    cells = zipped(["Nemocnice", "Divadlo", "Nádraží", "Letiště"], "KLMN", "ABCD")
    found = rows(
        table(("Směr", "Vůz", "Nást."), *cells), {"destination": "string", "platform": "string"}, lang="cs"
    )
    assert [platform for _, platform in found] == list("ABCD")


def test_a_neighbour_does_not_fill_the_gaps_of_a_named_column():
    named = '<span itemprop="programmingLanguage">{}</span>'
    languages = ["Go", "Python", None, "Rust"]
    firsts = [named.format(language) if language else "" for language in languages]
    main = each("<article><h2>{}</h2><p>{}<span>Built by</span></p></article>", HEADLINES, firsts)
    assert rows(main, {"title": "string", "language": "string?"}) == zipped(HEADLINES, languages)


def test_a_heading_that_is_a_persons_name_is_not_the_title():
    card = '<div><h2><a href="/t/{0}">{1}</a></h2><p><b>Topic:</b> {2}</p></div>'
    main = each(card, range(4), PEOPLE, HEADLINES)
    found = rows(main, {"candidate": "string", "thesis_title": "string", "url": "url"})
    assert [row[:2] for row in found] == zipped(PEOPLE, HEADLINES)


def test_a_link_in_a_wrapper_without_text_and_a_players_source():
    card = '<div class="episode"><div><a href="/e/{0}">{1}</a><p>Weekly</p></div>{2}</div>'
    files = [f"https://shop.example/a/{number}.mp3" for number in range(4)]
    for holder in ('<a href="{}"><svg></svg></a>', '<audio><source src="{}"></audio>'):
        main = each(card, range(4), HEADLINES, map(holder.format, files))
        assert rows(main, {"title": "string", "audio_url": "url"}) == zipped(HEADLINES, files)


def test_a_badge_is_no_part_of_the_title():
    badges = ['<span class="badge">NEW</span>', "", '<span class="badge">NEW</span>', ""]
    main = each("<div><h3>{}{}</h3><p>${}.00</p></div>", badges, NAMES, [5, 9, 7, 3])
    assert [name for name, _ in rows(main, {"name": "string", "price": "price"})] == NAMES


def test_a_label_and_a_class_name_a_figure_between_them():
    score = '<p><span>{}</span> <span class="score">{{}}</span></p>'
    card = "<div><h3>{}</h3>" + "".join(map(score.format, ("Location", "Food", "Rooms"))) + "</div>"
    main = each(card, HEADLINES, [6, 9, 7, 4], [8, 5, 6, 9], [7, 7, 3, 8])
    assert rows(main, {"title": "string", "food_score": "int"}) == zipped(HEADLINES, [8, 5, 6, 9])


def test_a_tooltip_gives_the_year_that_some_dates_lack():
    days = [date(2014, 8, 3), date(2015, 2, 14), date(2013, 5, 20), date(2015, 1, 9)]
    shown = ["Aug 3, 2014", "Feb 14", "May 20, 2013", "Jan 9"]
    main = each('<div><h3>{}</h3><p>asked <span title="{}">{}</span></p></div>', HEADLINES, days, shown)
    assert rows(main, {"title": "string", "asked_on": "date"}) == zipped(HEADLINES, days)


def test_a_date_in_one_title_far_down_the_list_is_not_its_date():
    titles = [f"{headline}, part {part}" for part in "ABCDEFGHIJ" for headline in HEADLINES]
    titles[18] = "Order of 30 June 2006 is amended"
    days = [date(2016, 1 + number % 12, 13 + number % 15) for number in range(40)]
    main = each('<div><a href="/f">{}</a> {:%d-%b-%Y}</div>', titles, days)
    assert rows(main, {"title": "string", "date": "date"}) == zipped(titles, days)


def test_a_name_after_by_is_read_whether_it_is_a_link_or_not():
    names = [
        '<a href="/u/1">Maria Keller</a>',
        "John Baker",
        '<a href="/u/3">Anna Fischer</a>',
        "Peter Walsh",
    ]
    main = each("<div><h3>{}</h3><p>Started by {}</p></div>", HEADLINES, names)
    assert rows(main, {"subject": "string", "started_by": "string"}) == zipped(HEADLINES, PEOPLE)


def test_a_text_of_several_paragraphs_is_read_whole():
    texts = [
        "<p>It works, but it took a whole Sunday.</p>",
        "<p>I tried it on my own.</p><p>Never again!</p>",
    ] * 2
    texts = [text.replace(".", f" in {year}.", 1) for year, text in enumerate(texts, 2019)]
    found = rows(
        each("<article><b>{}</b><div>{}</div></article>", PEOPLE, texts),
        {"author": "string", "text": "string"},
    )
    assert found[1] == ("John Baker", "I tried it on my own in 2020. Never again!")


def test_an_old_price_alone_is_not_filled_with_the_price():
    prices = ["$82", "<s>$259</s> $210", "$137", "$64"]
    main = each("<div><h3>{}</h3><p>{} per night</p></div>", NAMES, prices)
    assert rows(main, {"name": "string", "original_price": "price?"}) == zipped(
        NAMES, [None, 259, None, None]
    )


def test_an_isbn_is_no_date():
    isbns = ["978-4-9931-3722-3", "978-3-7991-1745-7", "978-9-1070-7955-5", "978-0-2521-9582-7"]
    main = each("<div><h3>{}</h3><p>{}</p><p>{}</p></div>", HEADLINES, [125, 299, 128, 410], isbns)
    assert rows(main, {"title": "string", "isbn": "string"}) == zipped(HEADLINES, isbns)


def test_a_names_last_word_is_not_always_what_its_value_is():
    card = "<li><h3>{}</h3><p>{}</p><p>{}</p></li>"
    main = f"<ul>{each(card, HEADLINES, [212, 96, 340, 158], [1987, 2001, 1995, 2013])}</ul>"
    assert rows(main, {"title": "string", "year_published": "int"}) == zipped(
        HEADLINES, [1987, 2001, 1995, 2013]
    )
    times = ["06:55", "09:00", "18:30", "21:15"]
    main = f"<ul>{each(card, HEADLINES, ['News', 'Film', 'Sport', 'Talk'], times)}</ul>"
    assert rows(main, {"title": "string", "start": "string"}) == zipped(HEADLINES, times)
