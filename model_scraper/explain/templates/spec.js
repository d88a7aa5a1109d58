// The corrected spec: the one that Python wrote for the chosen list, with the user's changes in it.

// Objects are Maps and numbers stay text, so that the spec keeps its order and its 1.0.
function revived(value) {
  if (Array.isArray(value)) return value.map(revived);
  return value?.pairs ? new Map(value.pairs.map(([key, inner]) => [key, revived(inner)])) : value;
}

function written(value, indent = "") {
  const isMap = value instanceof Map;
  if (!isMap && !Array.isArray(value)) return value?.number ?? JSON.stringify(value);
  const inner = `${indent}  `;
  const parts = [...value].map((part) => (isMap ? `${JSON.stringify(part[0])}: ${written(part[1], inner)}` : written(part, inner)));
  const [open, close] = isMap ? "{}" : "[]";
  const line = open + parts.join(", ") + close;
  const fits = !line.includes("\n") && line.length < 90 && (indent.length > 2 || !isMap || !parts.length);
  return fits ? line : `${open}\n${inner}${parts.join(`,\n${inner}`)}\n${indent}${close}`;
}

// The object under a key. One that is missing is made, and "int[]?" is spelled out.
function under(map, key) {
  const value = map.get(key);
  if (typeof value === "string") {
    const type = value.trim().replace(/(\[\])?\??$/, "");
    map.set(key, new Map([["type", type], ["list", value.includes("[]")], ["optional", value.includes("?")]]));
  } else if (!value) {
    map.set(key, new Map());
  }
  return map.get(key);
}

const keysOf = (holder, path) => path.reduce((outer, name) => under(under(outer, "attributes"), name), holder);
const newPath = (attribute) => [...attribute.path.slice(0, -1), attribute.name];

function mapKeys(map, newKey) {
  const pairs = [...map].map(([key, value]) => [newKey(key), value]);
  map.clear();
  pairs.forEach(([key, value]) => map.set(key, value));
}

// All at once, since two attributes may have exchanged their names.
function rename(spec, attributes) {
  const byKey = new Map(attributes.map((attribute) => [attribute.key, attribute]));
  const newName = (prefix, name) => byKey.get(prefix + name)?.name ?? name;
  const newKey = (prefix, key) => (byKey.has(prefix + key) ? newPath(byKey.get(prefix + key)).join(".").slice(prefix.length) : key);

  function inAttributes(holder, prefix) {
    for (const [name, keys] of holder.get("attributes") ?? []) {
      if (!(keys instanceof Map)) continue;
      if (keys.get("greaterThan")) keys.set("greaterThan", newName(prefix, keys.get("greaterThan")));
      inAttributes(keys, `${prefix}${name}.`);
    }
    mapKeys(holder.get("attributes") ?? new Map(), (name) => newName(prefix, name));
  }

  function inExample(example, prefix) {
    for (const record of [example].flat().filter((value) => value instanceof Map)) {
      record.forEach((value, name) => inExample(value, `${prefix}${name}.`));
      mapKeys(record, (name) => newName(prefix, name));
    }
  }

  function inLearnt(learnt) {
    for (const [list, layouts] of [["", learnt.get("layouts")], ...(learnt.get("nested") ?? [])]) {
      layouts.forEach((layout) => mapKeys(layout.get("values"), (key) => newKey(list && `${list}.`, key)));
    }
    const renamed = under(learnt, "renamed");
    attributes.forEach(({ key, path }) => renamed.has(key) || renamed.set(key, path.at(-1)));
    mapKeys(renamed, (key) => newKey("", key));
  }

  for (const holder of [spec, ...spec.get("sites").values()]) {
    inAttributes(holder, "");
    inExample(holder.get("example"), "");
    if (holder.get("learnt")) inLearnt(holder.get("learnt"));
  }
  for (const key of ["key", "ignoreChanges"].filter((key) => spec.get(key))) {
    spec.set(key, [spec.get(key)].flat().map((name) => newName("", name)));
  }
  spec.get("detail")?.set("link", newName("", spec.get("detail").get("link")));
}

function pin(site, attribute, keys) {
  const own = keysOf(site, newPath(attribute));
  ["css", "xpath", "at", "source", "every", "cuts", "absent"].forEach((key) => own.delete(key));
  revived(keys).forEach((value, key) => own.set(key, value));
}

// A pinned attribute needs no learnt column.
function forget(learnt, attribute) {
  const path = newPath(attribute);
  const list = attribute.table.path;
  const layouts = list.length ? learnt.get("nested").get(list.join(".")) : learnt.get("layouts");
  layouts?.forEach((layout) => layout.get("values").delete(path.slice(list.length).join(".")));
}

function add(spec, site, attribute) {
  const { name, type, isList, readName } = attribute;
  const option = attribute.options[attribute.edit.option];
  if (data.byExample) {
    spec.get("example").set(name, revived(option.example));
    keysOf(site, [name]).set("type", type);
  } else {
    spec.get("attributes").set(name, `${type}${isList ? "[]" : ""}?`);
  }
  pin(site, attribute, option.pin);
  if (readName) under(site.get("learnt"), "renamed").set(name, readName);
}

function correctedSpec(state) {
  if (!changesOf(state).length) return `${written(revived(data.spec))}\n`;
  const spec = revived(data.lists[state.list].spec);
  const site = spec.get("sites").get(data.site);
  const learnt = site.get("learnt");
  const attributes = shownAttributes(data.lists[state.list].table, state);
  const given = attributes.filter(({ isAdded }) => !isAdded);
  const renamed = given.filter(({ edit }) => edit.name);
  if (renamed.length) rename(spec, renamed);
  for (const attribute of renamed) {
    // The old name may be what gave it its type.
    if (data.byExample) keysOf(site, newPath(attribute)).set("type", attribute.type);
    else if (attribute.namedType === attribute.type) keysOf(spec, newPath(attribute)).set("type", attribute.type);
  }
  for (const attribute of given) {
    const { option, isAbsent, isOptional } = attribute.edit;
    const keys = isAbsent ? attribute.absentPin : attribute.options[option]?.pin;
    if (isOptional) keysOf(site, newPath(attribute)).set("optional", true);
    if (!keys) continue;
    pin(site, attribute, keys);
    forget(learnt, attribute);
  }
  attributes.filter(({ isAdded }) => isAdded).forEach((attribute) => add(spec, site, attribute));
  site.delete("learnt"); // what people read comes first
  site.set("learnt", learnt);
  return `${written(spec)}\n`;
}

// Each change in words, with the function that takes it back.
function changesOf(state) {
  if (state.list === null) return [];
  const list = data.lists[state.list];
  const changes = [];
  if (state.list !== firstState().list) {
    changes.push({ text: `The list is ${list.title}`, revert: (next) => chooseList(next, firstState().list) });
  }
  for (const attribute of shownAttributes(list.table, state)) {
    const { key, edit, isAdded } = attribute;
    const where = attribute.options[edit.option]?.where;
    const note = (field, text) => changes.push({ attribute, text, revert: (next) => change(next, key, { [field]: undefined }) });
    if (isAdded) {
      const revert = (next) => (next.added = next.added.filter((added) => added.key !== key));
      changes.push({ attribute, text: `is added, from ${where}`, revert });
      continue;
    }
    if (where) note("option", `is read from ${where}`);
    if (edit.isAbsent) note("isAbsent", "is absent on this site");
    if (edit.isOptional) note("isOptional", "is optional on this site");
    if (edit.name) note("name", `was called ${attribute.path.at(-1)}`);
  }
  return changes;
}

function change(state, key, fields) {
  const added = state.added.find((edit) => edit.key === key);
  if (added) Object.assign(added, fields);
  else state.edits.set(key, { ...state.edits.get(key), ...fields });
}

// Columns are a list's own, so only the new names stay.
function chooseList(state, list) {
  const names = list === null ? [] : [...state.edits].map(([key, { name }]) => [key, { name }]);
  Object.assign(state, { list, edits: new Map(names), added: [] });
}

// Why the spec would be refused or give nothing; empty if it can be saved.
function objection(state) {
  if (state.list === null) return data.lists.length ? "Choose a list first." : "The page has no list.";
  const attributes = shownAttributes(data.lists[state.list].table, state);
  const clash = attributes.find((attribute) => namesBeside(attribute, attributes).includes(attribute.name));
  if (clash) return `Two attributes are called ${clash.name}.`;
  return readTable(data.lists[state.list].table, state).records.length ? "" : "No record has every required attribute, so there is nothing to save.";
}

// The names that an attribute cannot have: those of the other values and nested records in its record.
function namesBeside(attribute, attributes) {
  const outer = attribute.path.slice(0, -1);
  const beside = attributes.filter((other) => other.key !== attribute.key && outer.every((name, at) => other.path[at] === name));
  return beside.map((other) => newPath(other)[outer.length]).concat(outer.length ? [] : data.detailNames);
}
