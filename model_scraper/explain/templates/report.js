// The state and the user's actions. Each action makes a new state, and all is drawn from that.

const ADDING = Symbol("adding");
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
  act((next) => next.added.push({ key: view.selected, name: free, option: number }), "Added. Type a name for it, or keep this one. For another part of it, click again or choose below.");
  byId("name").focus();
  byId("name").select();
}

// The table follows each key. All that is typed since the state `before` is one step to undo.
function typeName(attribute, name, before) {
  if (state !== before) state = past.pop();
  let problem = !name || name.includes(".") ? "A name cannot be empty or contain a dot." : undefined;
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
    say("The browser does not allow copying, so the spec is selected for you to copy.");
  }
}

function download() {
  const href = URL.createObjectURL(new Blob([correctedSpec(state)], { type: "application/json" }));
  h("a", { href, download: "spec.json" }).click();
  say("Saved as spec.json. Run it with: model-scraper crawl spec.json URL");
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
