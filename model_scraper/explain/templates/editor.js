// The panel in which one attribute is corrected, or a new one is chosen.

const FEW_OPTIONS = 6;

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
  return h("label", { class: "notice" }, box, ` Keep the records that lack it${count ? `: ${count} skipped` : ""}`);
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
