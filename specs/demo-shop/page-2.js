// This page's list exists only after this script has run, so a crawl has to render it.
const stock = [
  ["Electric Flat Burr Grinder", "electric-flat-burr-grinder", "grinder", 14, 21900],
  ["Stovetop Whistling Kettle", "stovetop-whistling-kettle", "kettle", 50, 3490, 4490],
  ["Steel Mesh Dripper", "steel-mesh-dripper", "dripper", 3, 2200],
  ["Insulated Travel Mug 350 ml", "insulated-travel-mug-350-ml", "mug", 9, 2450],
  ["Compact Lever Espresso Maker", "compact-lever-espresso-maker", "machine", 25, 38900],
  ["Milk & Cocoa Frother", "milk-cocoa-frother", "machine", 107, 3999, 5499],
  ["Glass Teapot with Infuser", "glass-teapot-with-infuser", "kettle", 11, 2900],
  ["Enamel Camping Mug", "enamel-camping-mug", "mug", 5, 980],
];
const euros = (cents) => (cents / 100).toLocaleString("en", { style: "currency", currency: "EUR" });

for (const [name, item, picture, reviews, cents, oldCents] of stock) {
  const card = document.createElement("li");
  card.className = "card";
  card.innerHTML = `
    ${oldCents ? '<span class="badge">Sale</span>' : ""}
    <a href="products.html?item=${item}"><img src="img/${picture}.svg" alt="" width="120" height="120"></a>
    <h2><a href="products.html?item=${item}"></a></h2>
    <p class="stars">${reviews} reviews</p>
    <p class="cost">${oldCents ? `<del>${euros(oldCents)}</del> ` : ""}<strong>${euros(cents)}</strong></p>
    <button type="button">Add to basket</button>`;
  card.querySelector("h2 a").textContent = name;
  document.querySelector(".grid").append(card);
}
