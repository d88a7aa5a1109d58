// The records that a corrected spec gives. Python has read every column; here are the rules that span a
// record's values, which follow signature/rows.py, signature/prices.py and spec/plan.py step by step.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const decoded = new WeakMap();

// `list` is a number in data.lists, `edits` has each attribute's corrections by its key, and `added` the
// new attributes. With no records at first, no list is chosen.
const firstState = () => ({ list: data.hasRecords && data.lists.length ? 0 : null, edits: new Map(), added: [] });

// A place is an element's number, or the start and end of a text.
function cellOf([value, ...rest]) {
  const isPlace = (part) => typeof part === "number" || Array.isArray(part);
  return Object.assign({ value, places: rest.filter(isPlace) }, ...rest.filter((part) => !isPlace(part)));
}

function cellsOf(table, number) {
  const column = table.columns[number];
  if (!decoded.has(column)) decoded.set(column, column.map((cell) => (cell ? cellOf(cell) : null)));
  return decoded.get(column);
}

// A badge that a record lacks is a value with no place.
const isFound = (cell) => Boolean(cell?.places.length);

function attributesOf(table, state) {
  const own = table.attributes.map((attribute) => {
    const edit = state.edits.get(attribute.key) ?? {};
    const isChosen = edit.option !== undefined;
    const isAbsent = Boolean(edit.isAbsent) || (attribute.isAbsent && !isChosen);
    const isBehind = data.hasRowsBehind && !isChosen && !table.columns[attribute.column].some(Boolean);
    return {
      ...attribute,
      table,
      edit,
      isAbsent,
      given: attribute,
      name: edit.name ?? attribute.path?.at(-1),
      column: isChosen && !attribute.isStandIn ? attribute.options[edit.option].column : attribute.column,
      isPinned: attribute.isPinned || isChosen,
      isRequired: attribute.isRequired && !isAbsent && !edit.isOptional && !isBehind,
    };
  });
  const added = table === data.lists[state.list].table ? state.added : [];
  return own.concat(
    added.map((edit) => {
      const { traits, column } = table.additions[edit.option];
      const fixed = { options: table.additions, isAdded: true, isPinned: true, isExtracted: true };
      return { ...traits, ...fixed, table, edit, column, key: edit.key, name: edit.name, path: [edit.name] };
    }),
  );
}

// The attributes that the table shows, in the spec's order, with those of nested lists.
function shownAttributes(table, state) {
  const own = attributesOf(table, state);
  const inOrder = table.order.flatMap((key) => {
    const nested = table.nested.find((list) => list.key === key);
    return nested ? shownAttributes(nested.table, state) : [own.find((attribute) => attribute.key === key)];
  });
  return inOrder.concat(own.filter((attribute) => attribute.isAdded));
}

// `records` are the whole rows, and `leftOut` the others, each with the attributes that it `lacks`.
function readTable(table, state) {
  const all = attributesOf(table, state);
  const present = all.filter((attribute) => !attribute.isAbsent);
  const rows = table.entries.map((entry) => ({ entry, cells: new Map(), inner: [], lacks: [], tooLow: new Map() }));
  for (const { key, column } of present) {
    cellsOf(table, column).forEach((cell, at) => cell && rows[at].cells.set(key, cell));
  }
  takeSalePrices(rows, present);
  takeCurrencyFromPrice(rows, present);
  keepOrder(rows, present, all);
  let records = rows.filter((row) => isWhole(row, present));
  for (const { cells } of records) cells.forEach((cell, key) => cell.isBorrowed && cells.delete(key));
  records = records.filter((row) => isWhole(row, present));
  const leftOut = rows.filter((row) => row.lacks.length);
  if (table.sources > 1) records = withoutCopies(withoutOverlaps(records));
  for (const nested of table.nested) {
    if (shownAttributes(nested.table, state).every((attribute) => attribute.isAbsent)) continue;
    nest(records, readTable(nested.table, state).records, nested);
    leftOut.push(...records.filter((row) => row.lacks.length));
    records = records.filter((row) => !row.lacks.length);
  }
  return { records, leftOut };
}

const isPlainPrice = (attribute) => attribute.isPrice && !attribute.priceRoles;
const overlaps = (one, other) => Array.isArray(one) && Array.isArray(other) && one[0] < other[1] && other[0] < one[1];

function takeSalePrices(rows, attributes) {
  let plain = attributes.filter(isPlainPrice);
  if (plain.length > 1) plain = plain.filter((attribute) => attribute.isNamedPrice);
  if (plain.length !== 1 || plain[0].isPinned) return;
  const { key } = plain[0];
  const figures = attributes.filter((attribute) => attribute.isFigure);
  const sales = rows.flatMap((row) => {
    const isFree = (cell) => !figures.some((other) => overlaps(row.cells.get(other.key)?.places[0], cell.places[0]));
    const paid = row.cells.get(key)?.paid?.map(cellOf).find(isFree);
    return paid ? [{ row, paid }] : [];
  });
  const wanted = new Set(sales.filter(({ row }) => row.cells.get(key).isExample).map(({ row }) => row.entry.source));
  for (const { row, paid } of sales) {
    if (paid.value && !wanted.has(row.entry.source)) row.cells.set(key, paid);
  }
}

function takeCurrencyFromPrice(rows, attributes) {
  const price = attributes.find((attribute) => attribute.isPrice);
  for (const { key } of attributes.filter((attribute) => attribute.isCurrency)) {
    for (const { cells } of rows) {
      const cell = cells.get(price?.key);
      if (!cells.has(key) && cell?.currency) cells.set(key, { ...cell, value: cell.currency, isDerived: true });
    }
  }
}

// An old price is above the price, whether the spec says so or not.
function keepOrder(rows, attributes, all) {
  const prices = all.filter(isPlainPrice);
  for (const attribute of attributes.filter(({ isList }) => !isList)) {
    const isOld = attribute.isPrice && attribute.priceRoles?.includes("old") && (data.byExample || !attribute.isRequired);
    const below = attribute.greaterThan ?? (isOld && prices.length === 1 ? prices[0].key : null);
    if (!attributes.some(({ key, isList }) => key === below && !isList)) continue;
    for (const { cells, tooLow } of rows) {
      if (!(Number(cells.get(attribute.key)?.value) <= Number(cells.get(below)?.value))) continue;
      cells.delete(attribute.key);
      tooLow.set(attribute.key, below);
    }
  }
}

function isWhole(row, attributes) {
  const missing = attributes.filter(({ key }) => !isFound(row.cells.get(key)));
  const count = attributes.length;
  const found = count - missing.length;
  const needed = data.byExample ? missing : missing.filter(({ isRequired }) => isRequired);
  let whole = found > 0 && !needed.length;
  if (data.byExample && count > 2) whole = missing[0] === attributes[0] ? 2 * found > count : 3 * found >= count;
  row.lacks = whole || !found ? [] : needed.map(({ key }) => key);
  return whole;
}

const holds = (outer, inner) => outer.span[0] <= inner.span[0] && inner.span[0] < outer.span[1];
const inPageOrder = (one, other) => one.entry.span[0] - other.entry.span[0] || other.entry.span[1] - one.entry.span[1];

function withoutOverlaps(rows) {
  const kept = [];
  rows.toSorted(inPageOrder).forEach((row, at, sorted) => {
    const inner = sorted.slice(at + 1, at + 4).filter((other) => holds(row.entry, other.entry));
    const holdsSeveral = inner.some((other) => !holds(inner[0].entry, other.entry));
    const isClear = !kept.length || row.entry.span[0] >= kept.at(-1).entry.span[1];
    if (row.entry.isColumn || (!holdsSeveral && isClear)) kept.push(row);
  });
  return kept;
}

function withoutCopies(rows) {
  const values = (row) => JSON.stringify([...row.cells].map(([key, cell]) => [key, cell.value]).sort());
  const first = new Map(rows.toSorted((a, b) => b.entry.source - a.entry.source).map((row) => [values(row), row.entry]));
  return rows.filter((row) => {
    const original = first.get(values(row));
    return row.entry.source === original.source || row.entry.parent === original.parent;
  });
}

function nest(rows, inner, { key, isOptional, min, max }) {
  let next = 0;
  for (const row of rows) {
    const start = next;
    while (next < inner.length && inner[next].entry.span[0] < row.entry.span[1]) next += 1;
    const held = inner.slice(start, next).filter((one) => holds(row.entry, one.entry));
    row.inner.push(...held);
    const fits = held.length >= Math.max(1, min ?? 1) && held.length <= (max ?? Infinity);
    if (!fits && !isOptional) row.lacks = [key];
  }
}

// An attribute's cells in a row: one, or one for each nested record that has it.
function cellsIn(row, attribute) {
  const isOwn = attribute.table.entries[row.entry.number] === row.entry;
  if (isOwn) return row.cells.has(attribute.key) ? [row.cells.get(attribute.key)] : [];
  return row.inner.flatMap((inner) => cellsIn(inner, attribute));
}
