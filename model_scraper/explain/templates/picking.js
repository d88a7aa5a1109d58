// What pointing and clicking do on the page's copy, and the marks that it shows.

function optionsUnder(spot) {
  if (view.selected === ADDING) return { owner: table(), options: table().additions, here: optionsAt(spot, table(), table().additions) };
  const { table: owner, options } = selected();
  return { owner, options, here: optionsAt(spot, owner, options) };
}

// A further click on the same value takes the next way to read it.
function pick(spot) {
  const { here } = optionsUnder(spot);
  const attribute = selected();
  if (!here.length) return offerList(spot) || say(attribute ? `Nothing there fits ${labelOf(attribute)}: check its type and its limits.` : "That is not a value in this list.");
  const isAgain = !spot.isExact && String(here) === String(view.here);
  view.here = here;
  if (!attribute) return addAttribute(here[0]);
  const now = here.findIndex((number) => isTaken(attribute, number));
  const more = here.length > 1 ? " Click again, or drag over the text, for another part of it." : "";
  return takeOption(attribute, here[isAgain ? (now + 1) % here.length : 0], `${labelOf(attribute)} now reads this column.${more}`);
}

function offerList({ elements }) {
  const isHere = (list) => list?.table.entries.some(({ parts }) => parts.some((part) => elements.has(part)));
  const number = data.lists.findIndex(isHere);
  if (number < 0 || isHere(data.lists[state.list])) return false;
  say(`That is in another list, ${data.lists[number].title}. `, h("button", { onclick: () => useList(number) }, "Use that list"));
  return true;
}

function showRow({ elements }) {
  const row = [...byId("records").tBodies[0].rows].find(({ entry }) => entry.parts.some((part) => elements.has(part)));
  if (row) chooseRow(row);
  row?.scrollIntoView({ block: "nearest" });
  return row;
}

// Returns the row's record on the page.
function chooseRow(row) {
  for (const other of row.parentElement.querySelectorAll("[tabindex='0']")) {
    other.removeAttribute("aria-current");
    other.tabIndex = -1;
  }
  row.setAttribute("aria-current", "true");
  row.tabIndex = 0;
  return page?.choose(row.entry);
}

function watch(frame) {
  page = new PageCopy(frame);
  const on = (type, listener) => page.document.addEventListener(type, listener);
  const spotOf = (event) => page.spotAt(event.clientX, event.clientY);
  let hovered = null;
  on("mousemove", (event) => {
    if (view.selected === null || event.buttons) return;
    const { owner, options, here } = optionsUnder(spotOf(event));
    if (options[here[0]] === hovered) return;
    hovered = options[here[0]];
    preview(owner, hovered?.column);
  });
  page.document.documentElement.addEventListener("mouseleave", () => preview(null, (hovered = undefined)));
  on("mousedown", (event) => event.detail > 1 && view.selected !== null && event.preventDefault());
  on("dragstart", (event) => event.preventDefault());
  on("click", (event) => {
    event.preventDefault();
    if (view.selected === null) return showRow(spotOf(event)) || offerList(spotOf(event));
    return pick(page.takeSelection() ?? spotOf(event));
  });
  on("keydown", onKey);
  page.elements.get(table()?.entries[0].parts[0])?.scrollIntoView({ block: "nearest" });
  paint();
}

const preview = (owner, column) => page?.preview(column === undefined ? [] : placesOf(cellsOf(owner, column)));

function paint() {
  const rows = reading.records.length ? reading.records : reading.leftOut;
  const columns = attributes.map((attribute) => ({
    colour: colourOf(attribute),
    places: placesOf(rows.flatMap((row) => cellsIn(row, attribute))),
  }));
  page?.paint(rows.map(({ entry }) => entry), columns, colours);
  page?.preview([]);
  page?.mark("chosen", []);
  page?.document.documentElement.toggleAttribute("data-report-picking", view.selected !== null);
}
