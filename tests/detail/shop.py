"""One shop's product pages, which differ as a real shop's do."""

import json

URL = "https://shop.example/p/1"
SPEC = "name,price:price,old_price:price?,sku:string?,warranty:string?,in_stock:bool"
BUTTON = "<button>Add to cart</button>"


def product(
    name="Oak Stool", price="<span class='now'>$30.00</span>", stock=BUTTON, rows=(), data=None, more=""
):
    thing = json.dumps({"@type": "Product", "name": name, **(data or {})})
    script = f"<script type='application/ld+json'>{thing}</script>" if data else ""
    table = "".join(f"<tr><th>{label}</th><td>{value}</td></tr>" for label, value in rows)
    return f"""<html lang="en"><head><title>{name} | Fernway</title>{script}</head><body>
    <nav><a href="/">Home</a> <a href="/help">Help</a></nav><main><div class="product"><h1>{name}</h1>
    <div class="price">{price}</div><div class="buy">{stock}</div></div>
    <section><h2>Details</h2><table>{table}</table></section>{more}</main>
    <footer>Fernway Ltd</footer></body></html>"""


def offer(price, availability="InStock", **more):
    return {"@type": "Offer", "price": price, "availability": f"https://schema.org/{availability}", **more}
