// The table, the panel and the list of changes. Each action makes a new state, and all is drawn from that.

const ADDING = Symbol("adding");
const FEW_OPTIONS = 6;
const byId = (id) => document.getElementById(id);
const colours = Number(document.body.dataset.colours);

const past = [];
const future = [];
let state = firstState();
let page = null; // until the frame has loaded
let view = { selected: null, here: [], filter: "", showsAll: false }; // no part of what is undone
let attributes = [];
let reading = { records: [], leftOut: [] };

// Texts go in as text nodes, so nothing from a page becomes markup.
function h(tag, properties, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

const amount = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const percent = (chance) => (chance < 0.01 ? "<1%" : chance > 0.99 ? ">99%" : `${Math.round(100 * chance)}%`);
const labelOf = (attribute) => newPath(attribute).join(".");
const colourOf = (attribute) => attributes.findIndex(({ key }) => key === attribute.key) % colours;
const tag = (attribute) => h("span", { class: `name colour-${colourOf(attribute)}` }, labelOf(attribute));
const selected = () => attributes.find(({ key }) => key === view.selected);
const table = () => data.lists[state.list]?.table;
const placesOf = (cells) => cells.flatMap((cell) => (cell && !cell.isDerived ? cell.places : []));

// An address keeps its end, which is what tells it from the others.
function brief(text, size) {
  if (/^\w+:\/\/\S+$/.test(text)) return text.length > 18 ? `…${text.slice(-17)}` : text;
  return text.length > size ? `${text.slice(0, size - 1)}…` : text;
}

function samples(cells) {
  const values = cells.filter(Boolean).slice(0, 3);
  return values.map(({ value }) => brief(value, 28)).join("  |  ");
}

// Actions

function advance(alter) {
  const next = structuredClone(state);
  alter(next);
  past.push(state);
  future.length = 0;
  state = next;
}

function act(alter, message) {
  advance(alter);
  draw(message);
}

function travel(from, to, message) {
  if (!from.length) return;
  to.push(state);
  state = from.pop();
  view.here = [];
  draw(message);
}

function select(key) {
  view = { selected: key, here: [], filter: "", showsAll: false };
  draw();
}

function takeOption(attribute, number, message) {
  const isAsGiven = attribute.given?.isAbsent === false && attribute.options[number]?.column === attribute.given.column;
  const option = isAsGiven ? undefined : number;
  if (option === attribute.edit.option && !attribute.edit.isAbsent) draw(message);
  else act((next) => change(next, attribute.key, { option, isAbsent: undefined }), message);
}

function addAttribute(number) {
  const { name, traits } = table().additions[number];
  const taken = namesBeside({ path: [""] }, attributes).concat(attributes.map(({ path }) => path[0]));
  const stem = name || (traits.type === "string" ? "text" : traits.isFigure && traits.type !== "date" ? "number" : traits.type);
  let free = stem;
  for (let count = 2; taken.includes(free); count += 1) free = `${stem}_${count}`;
  view = { ...view, selected: `\0${past.length}`, filter: "" };
  act((next) => next.added.push({ key: view.selected, name: free, option: number }), "Added. Type a name for it, or keep this one. For another reading, click again or choose below.");
  byId("name").focus();
  byId("name").select();
}

// The table follows each key. All that is typed since the state `before` is one step to undo.
function typeName(attribute, name, before) {
  if (state !== before) state = past.pop();
  let problem = !name || name.includes(".") ? "A name cannot be empty or hold a full stop." : undefined;
  if (namesBeside(attribute, attributes).includes(name)) problem = `Another attribute is called ${name}.`;
  const isAsGiven = !attribute.isAdded && name === attribute.path.at(-1);
  if (!problem && name !== attribute.name) advance((next) => change(next, attribute.key, { name: isAsGiven ? undefined : name }));
  drawAroundEditor(problem);
}

function useList(number) {
  view = { ...view, selected: null, here: [] };
  act((next) => chooseList(next, number));
}

async function copy() {
  try {
    await navigator.clipboard.writeText(correctedSpec(state));
    say("The spec is on the clipboard.");
  } catch {
    byId("source").open = true;
    getSelection().selectAllChildren(byId("spec"));
    say("The browser keeps the clipboard closed, so the spec is selected for you to copy.");
  }
}

function download() {
  const href = URL.createObjectURL(new Blob([correctedSpec(state)], { type: "application/json" }));
  h("a", { href, download: "spec.json" }).click();
  say("Saved as spec.json. Run it with: model-scraper crawl spec.json URL");
}

// The page

function optionsUnder(spot) {
  if (view.selected === ADDING) return { owner: table(), options: table().additions, here: optionsAt(spot, table(), table().additions) };
  const { table: owner, options } = selected();
  return { owner, options, here: optionsAt(spot, owner, options) };
}

// A further click on the same value takes the next way to read it.
function pick(spot) {
  const { here } = optionsUnder(spot);
  const attribute = selected();
  if (!here.length) return offerList(spot) || say(attribute ? `Nothing there fits ${labelOf(attribute)}, by its type and its limits.` : "That is no value of this list.");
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

function closeEditor() {
  const opener = view.selected === ADDING ? "add" : `header-${attributes.indexOf(selected())}`;
  select(null);
  byId(opener).focus();
}

function onKey(event) {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  const isTyping = event.target.matches?.("input:not([type=radio], [type=checkbox])");
  if (event.key === "Escape" && view.selected !== null) closeEditor();
  else if (key === "s") byId("download").click();
  else if (key === "z" && !isTyping) byId(event.shiftKey ? "redo" : "undo").click();
  else if (key === "y" && !isTyping) byId("redo").click();
  else return;
  event.preventDefault();
}

// Drawing

function say(...parts) {
  byId("status").replaceChildren(...parts);
}

function hint() {
  if (state.list === null) return data.lists.length ? "Choose a list below, or click one on the page." : "";
  if (view.selected === ADDING) return "Click the value to add on the page, or choose it below.";
  if (selected()) return `Click the right value for ${labelOf(selected())} on the page, or choose it below.`;
  const lacking = !reading.records.length && attributes.find(({ key }) => reading.leftOut[0]?.lacks.includes(key));
  if (lacking) return `The records lack ${labelOf(lacking)}. Click its name, and choose its column or mark it as absent.`;
  return "To correct an attribute, click its name, and then the right value on the page.";
}

function draw(message) {
  const focused = document.activeElement?.id;
  drawAroundEditor(message);
  byId("editor").replaceChildren(...(view.selected === null ? [] : editor()));
  if (focused && focused !== "page") (byId(focused) ?? byId("add")).focus({ preventScroll: true });
}

function drawAroundEditor(message) {
  attributes = table() ? shownAttributes(table(), state) : [];
  reading = table() ? readTable(table(), state) : { records: [], leftOut: [] };
  if (!table() || (view.selected !== ADDING && !selected())) view.selected = null;
  drawTable();
  drawChanges();
  byId("overview").hidden = view.selected !== null;
  byId("choices").replaceChildren(...attributes.map(summary));
  byId("lists").replaceChildren(...data.lists.map(listOption));
  byId("add").disabled = !table()?.additions.length;
  byId("add").setAttribute("aria-pressed", view.selected === ADDING);
  byId("undo").disabled = !past.length;
  byId("redo").disabled = !future.length;
  say(message ?? hint());
  paint();
  byId(`header-${attributes.indexOf(selected())}`)?.parentElement.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function drawTable() {
  const { records, leftOut } = reading;
  const near = leftOut.filter(({ lacks }) => lacks.length === 1 || !records.length);
  const rows = near.length ? [...records, ...near].sort(inPageOrder) : records;
  let number = 0;
  const line = (row, at) => {
    const values = attributes.map((attribute) => {
      const text = cellsIn(row, attribute).map(({ value }) => value).join("; ");
      const kinds = { selected: attribute.key === view.selected, lacking: row.lacks.includes(attribute.key), aside: !attribute.isExtracted };
      return h("td", { dir: "auto", title: text, class: Object.keys(kinds).filter((kind) => kinds[kind]).join(" ") }, brief(text, 48));
    });
    const first = h("th", {}, row.lacks.length ? "left out" : String((number += 1)));
    return Object.assign(h("tr", { tabindex: at ? -1 : 0, class: row.lacks.length > 0 && "left-out" }, first, values), { entry: row.entry });
  };
  byId("records").hidden = !table();
  byId("records").tHead.replaceChildren(h("tr", {}, h("th", {}, "#"), attributes.map(header)));
  byId("records").tBodies[0].replaceChildren(...rows.map(line));
  const isCut = table()?.count > table()?.entries.length;
  const notes = [amount(records.length, "record"), near.length && `${near.length} left out`, isCut && `of the first ${table().entries.length.toLocaleString("en")} entries`];
  byId("count").textContent = table() ? notes.filter(Boolean).join(", ") : "";
}

function header(attribute, at) {
  const isOn = attribute.key === view.selected;
  const { level, text } = verdict(attribute);
  const properties = { id: `header-${at}`, class: `name colour-${colourOf(attribute)}`, "aria-pressed": String(isOn), title: text, "data-level": level };
  return h("th", {}, h("button", { ...properties, onclick: () => select(isOn ? null : attribute.key) }, labelOf(attribute)));
}

// What the model said of the attribute, while that still holds.
function verdict({ key, edit, isAdded }) {
  if (isAdded || edit.isAbsent || edit.option !== undefined) return { level: "yours", text: "your choice" };
  const choice = state.list === 0 && data.choices.find((one) => one.key === key);
  return choice ? { ...choice, text: `${choice.level} ${percent(choice.probability)}` } : {};
}

function reasons(attribute) {
  const { level, text, found, why, remark } = verdict(attribute);
  const where = attribute.edit.isAbsent ? "absent on this site" : (attribute.options[attribute.edit.option]?.where ?? found);
  const notes = [why, remark, !attribute.isExtracted && "It is not extracted."].filter(Boolean).join(" ");
  return [h("span", { class: `level ${level}`, hidden: !level }, text), h("div", {}, h("code", {}, where), h("div", { class: "aside" }, notes))];
}

function summary(attribute, at) {
  const open = () => {
    select(attribute.key);
    byId(`header-${at}`).focus();
  };
  const [level, details] = reasons(attribute);
  return h("tr", {}, h("th", {}, h("button", { class: `name colour-${colourOf(attribute)}`, onclick: open }, labelOf(attribute))), h("td", {}, level), h("td", {}, details));
}

function radio(group, id, isChecked, onchange, lead, text, note, more = {}) {
  const input = h("input", { type: "radio", name: group, id: `${group}-${id}`, checked: isChecked, onchange });
  return h("label", { class: "option", ...more }, input, h("b", {}, lead), h("span", {}, h("bdi", {}, text), h("span", { class: "aside" }, note)));
}

function listOption({ title, probability, opening, table: { entries } }, number) {
  const show = () => page?.preview(entries.flatMap(({ parts }) => parts));
  const choose = () => {
    useList(number);
    page?.elements.get(entries[0].parts[0])?.scrollIntoView({ block: "nearest" });
  };
  return radio("list", number, number === state.list, choose, probability, title, opening, { onmouseenter: show, onmouseleave: () => preview() });
}

function isTaken({ edit, isAdded, isAbsent, column, options }, number) {
  return isAdded || edit.option !== undefined ? number === edit.option : !isAbsent && options[number].column === column;
}

function editor() {
  const attribute = selected();
  const close = h("button", { id: "close", onclick: closeEditor }, attribute ? "Done" : "Cancel");
  const oninput = ({ target }) => {
    view.filter = target.value;
    byId("options").replaceChildren(...columnOptions(attribute));
  };
  const filter = h("input", { id: "filter", type: "search", placeholder: "Find a value", "aria-label": "Find a value", value: view.filter, oninput });
  const options = h("div", { id: "options", role: "radiogroup", "aria-label": "Columns" }, columnOptions(attribute));
  if (!attribute) return [h("div", { class: "bar" }, h("h2", {}, "Add an attribute"), filter, close), options];
  const name = h("input", { id: "name", class: `colour-${colourOf(attribute)}`, value: attribute.name, spellcheck: "false" });
  const before = state;
  name.oninput = () => typeName(attribute, name.value.trim(), before);
  name.onblur = () => (name.value = selected()?.name ?? "");
  const type = h("code", { class: "aside" }, attribute.type + (attribute.isList ? "[]" : ""));
  return [h("div", { class: "bar" }, h("label", {}, "Name ", name), type, absentBox(attribute), filter, close), h("div", { class: "reasons" }, reasons(attribute)), orderNotice(attribute), optionalBox(attribute), options].filter(Boolean);
}

function absentBox(attribute) {
  const { key, given, isAbsent, options } = attribute;
  if (!given) return null;
  const onchange = () => {
    if (isAbsent) takeOption(attribute, given.isAbsent ? 0 : undefined);
    else act((next) => change(next, key, { option: undefined, isAbsent: !given.isAbsent || undefined }));
  };
  const box = h("input", { id: "absent", type: "checkbox", checked: isAbsent, disabled: given.isAbsent && !options.length, onchange });
  return h("label", { title: "It is then null on every page of the site" }, box, " Absent on this site");
}

function orderNotice({ key }) {
  const rows = [...reading.records, ...reading.leftOut].filter(({ tooLow }) => tooLow.has(key));
  const below = attributes.find((other) => other.key === rows[0]?.tooLow.get(key));
  return below && h("p", { class: "notice" }, `It must be greater than ${labelOf(below)}, which drops ${amount(rows.length, "value")}.`);
}

// One attribute of a record must stay required.
function optionalBox(attribute) {
  const { key, edit, given, path } = attribute;
  const isBeside = (other) => other.key !== key && String(other.path.slice(0, -1)) === String(path.slice(0, -1));
  const relaxed = attributes.filter((other) => isBeside(other) && other.edit.isOptional).length;
  const count = reading.leftOut.filter(({ lacks }) => lacks.includes(key)).length;
  if (!edit.isOptional && (data.byExample || !count || !(given?.requiredBeside > relaxed))) return null;
  const onchange = ({ target }) => act((next) => change(next, key, { isOptional: target.checked || undefined }));
  const box = h("input", { id: "optional", type: "checkbox", checked: Boolean(edit.isOptional), onchange });
  return h("label", { class: "notice" }, box, ` Keep the records that lack it${count ? `: ${count} left out` : ""}`);
}

function columnOptions(attribute) {
  const owner = attribute?.table ?? table();
  const options = attribute?.options ?? owner.additions;
  const sought = view.filter.trim().toLowerCase();
  const isSought = (number) => cellsOf(owner, options[number].column).some((cell) => cell?.value.toLowerCase().includes(sought));
  const isGiven = (number) => attribute?.given?.isAbsent === false && attribute.given.column === options[number].column;
  const numbers = [...new Set([...view.here, ...options.keys()])].filter((number) => !isGiven(number) && isSought(number));
  const shown = numbers.filter((number, at) => view.showsAll || at < FEW_OPTIONS || (attribute && isTaken(attribute, number)));

  function option(id, column, isChecked, onchange, lead, where) {
    const cells = cellsOf(owner, column);
    const others = attributes.filter((other) => other.table === owner && other.column === column && other.key !== attribute?.key && !other.isAbsent);
    const count = cells.filter(isFound).length;
    const note = [count && `${count}/${cells.length}`, where, count && others.length && `also ${others.map(labelOf).join(", ")}`];
    const hover = { onmouseenter: () => preview(owner, column), onmouseleave: () => preview() };
    return radio("column", id, isChecked, onchange, lead, samples(cells) || "No column on this page", note.filter(Boolean).join(" · "), hover);
  }

  const lines = shown.map((number) => {
    const { column, probability, where, traits } = options[number];
    const lead = traits ? traits.type + (traits.isList ? "[]" : "") : percent(probability);
    if (attribute) return option(number, column, isTaken(attribute, number), () => takeOption(attribute, number), lead, where);
    const line = option(number, column, false, null, lead, where);
    const events = { onmouseenter: line.onmouseenter, onmouseleave: line.onmouseleave, onclick: () => addAttribute(number) };
    return h("button", { class: "option", id: `column-${number}`, ...events }, [...line.children].slice(1));
  });
  if (attribute?.given) {
    const { given, edit, isAbsent } = attribute;
    const known = options.find(({ column }) => column === given.column);
    const isKept = edit.option === undefined && !isAbsent;
    if (!given.isAbsent) lines.unshift(option("given", given.column, isKept, () => takeOption(attribute), known ? percent(known.probability) : "", [known?.where, "as found"].filter(Boolean).join(" · ")));
  }
  const showAll = () => {
    view.showsAll = true;
    draw();
    byId(`column-${numbers[FEW_OPTIONS]}`).focus();
  };
  if (shown.length < numbers.length) lines.push(h("button", { id: "more", class: "link", onclick: showAll }, `Show all ${numbers.length} columns`));
  return lines;
}

function drawChanges() {
  const changes = changesOf(state);
  const line = ({ attribute, text, revert }, at) => {
    const button = h("button", { id: `revert-${at}`, class: "link", onclick: () => act(revert) }, "Take back");
    return h("li", {}, h("span", {}, attribute && tag(attribute), ` ${text}`), button);
  };
  const problem = objection(state);
  const spec = problem ? "" : correctedSpec(state);
  const secret = data.hidesSecrets ? "A password or key in webpages is hidden: put it back in the saved spec." : "";
  byId("changes").replaceChildren(...changes.map(line));
  byId("tally").textContent = changes.length ? amount(changes.length, "change") : "No changes";
  byId("problem").textContent = problem || secret;
  byId("spec").textContent = spec;
  byId("copy").disabled = byId("download").disabled = Boolean(problem);
  document.body.classList.toggle("corrected", changes.length > 0);
  document.body.classList.toggle("other-list", state.list !== firstState().list);
}

byId("add").onclick = () => select(view.selected === ADDING ? null : ADDING);
byId("undo").onclick = () => travel(past, future, "Undone.");
byId("redo").onclick = () => travel(future, past, "Redone.");
byId("copy").onclick = copy;
byId("download").onclick = download;
byId("records").tBodies[0].addEventListener("focusin", ({ target }) => chooseRow(target)?.scrollIntoView({ block: "center", inline: "nearest" }));
byId("records").tBodies[0].addEventListener("keydown", (event) => {
  const next = event.target[{ ArrowDown: "nextElementSibling", ArrowUp: "previousElementSibling" }[event.key]];
  if (!next) return;
  event.preventDefault();
  next.focus();
});
addEventListener("keydown", onKey);
addEventListener("load", () => watch(byId("page")));
draw();
