// The table, the overview and the list of changes, drawn from the state.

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
  const notes = [amount(records.length, "record"), near.length && `${near.length} skipped`, isCut && `of the first ${table().entries.length.toLocaleString("en")} entries`];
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
