// The copy of the page: its marks, and what lies under the pointer. The frame may run no script, so this
// one reaches into it.

const NEAR = 12; // characters: a click on "€" or on "reviews" means the figure beside it
const ELEMENT_SIZE = 200; // a text that is clicked comes before the link or the tooltip around it

class PageCopy {
  constructor(frame) {
    this.window = frame.contentWindow;
    this.document = frame.contentDocument;
    const all = (name) => [...this.document.querySelectorAll(`[data-report-${name}]`)];
    this.elements = new Map(all("node").map((element) => [Number(element.dataset.reportNode), element]));
    this.texts = all("at").map((element) => this.textOf(element)).sort((one, other) => one.start - other.start);
  }

  // Python counts characters, where the DOM counts UTF-16 units.
  textOf(element) {
    const start = Number(element.dataset.reportAt);
    const characters = [...element.textContent];
    return { element, start, end: start + characters.length, unit: (at) => characters.slice(0, Math.max(0, at - start)).join("").length };
  }

  rangesOf([start, end]) {
    let [low, high] = [0, this.texts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.texts[middle].end <= start) low = middle + 1;
      else high = middle;
    }
    const ranges = [];
    for (let at = low; at < this.texts.length && this.texts[at].start < end; at += 1) {
      const { element, unit } = this.texts[at];
      if (!element.firstChild) continue;
      const range = this.document.createRange();
      range.setStart(element.firstChild, unit(start));
      range.setEnd(element.firstChild, unit(end));
      ranges.push(range);
    }
    return ranges;
  }

  // Gives these elements, and no others, the attribute `data-report-NAME`. `marks` has a value for each number.
  mark(name, marks) {
    const attribute = `data-report-${name}`;
    this.document.querySelectorAll(`[${attribute}]`).forEach((element) => element.removeAttribute(attribute));
    for (const [number, value] of marks) this.elements.get(number)?.setAttribute(attribute, value);
  }

  highlight(name, places, priority) {
    const highlight = new this.window.Highlight();
    for (const place of places.filter(Array.isArray)) this.rangesOf(place).forEach((range) => highlight.add(range));
    highlight.priority = priority;
    this.window.CSS.highlights.set(name, highlight);
  }

  // `columns` has each attribute's colour and places. Of two values that overlap, the shorter keeps its part.
  paint(entries, columns, colours) {
    this.mark("record", entries.flatMap((entry) => entry.parts.map((part) => [part, ""])));
    this.mark("colour", columns.flatMap(({ colour, places }) => places.filter(Number.isInteger).map((number) => [number, colour])));
    for (let colour = 0; colour < colours; colour += 1) {
      const places = columns.filter((column) => column.colour === colour).flatMap((column) => column.places);
      const [start, end] = places.find(Array.isArray) ?? [0, 0];
      this.highlight(`colour-${colour}`, places, start - end);
    }
  }

  preview(places) {
    this.highlight("preview", places, 1);
    this.mark("preview", places.filter(Number.isInteger).map((number) => [number, ""]));
  }

  choose(entry) {
    this.mark("chosen", entry.parts.map((part) => [part, ""]));
    return this.elements.get(entry.parts[0]);
  }

  // The elements under the pointer, and the `span` of the character there.
  spotAt(x, y) {
    const stack = this.document.elementsFromPoint(x, y);
    const elements = new Set();
    for (let element of stack) {
      for (; element; element = element.parentElement) {
        if (element.dataset?.reportNode) elements.add(Number(element.dataset.reportNode));
      }
    }
    const holder = stack.find((element) => element.dataset?.reportAt);
    if (!holder) return { elements };
    const { start, end } = this.textOf(holder);
    const isUnder = (box) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
    let [low, high] = [start, end];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.rangesOf([low, middle]).some((range) => [...range.getClientRects()].some(isUnder))) high = middle;
      else low = middle;
    }
    return { elements, span: [low, high], text: [start, end] };
  }

  // The span of the text that the user has dragged over, if any.
  takeSelection() {
    const selection = this.window.getSelection();
    if (selection.isCollapsed) return null;
    const range = selection.getRangeAt(0);
    const touched = this.texts.filter(({ element }) => range.intersectsNode(element));
    const edge = ({ element, start }, node, unit) => element.firstChild === node && start + [...node.data.slice(0, unit)].length;
    const span = touched.length && [
      edge(touched[0], range.startContainer, range.startOffset) || touched[0].start,
      edge(touched.at(-1), range.endContainer, range.endOffset) || touched.at(-1).end,
    ];
    selection.removeAllRanges();
    return span ? { elements: new Set(), span, isExact: true } : null;
  }
}

// The numbers of the options that have a value at this spot, or failing that beside it, the likeliest first.
function optionsAt(spot, table, options) {
  const hits = options.flatMap((option, number) => {
    let best = null;
    for (const cell of cellsOf(table, option.column)) {
      for (const place of cell?.places ?? []) {
        const isInField = option.name && option.traits.isFigure && overlaps(place, spot.text); // "48 reviews"
        const gap = isInField ? 0 : gapTo(place, spot);
        if (gap <= NEAR && !(best?.gap <= gap)) best = { number, gap, score: score(option, place, spot) };
      }
    }
    return best ?? [];
  });
  const nearest = Math.min(...hits.map(({ gap }) => gap));
  return hits.filter(({ gap }) => gap === nearest).sort((one, other) => other.score - one.score).map(({ number }) => number);
}

function gapTo(place, { elements, span }) {
  if (!Array.isArray(place)) return elements.has(place) ? 0 : Infinity;
  return span ? Math.max(0, place[0] - span[1] + 1, span[0] - place[1] + 1) : Infinity;
}

function score(option, place, { span, isExact }) {
  const size = Array.isArray(place) ? place[1] - place[0] : ELEMENT_SIZE;
  const likelihood = option.traits ? (option.name ? 0 : -6 - 2 * option.cuts - 4 * Boolean(option.traits.isList)) : Math.log(option.probability + 1e-6);
  const misfit = isExact ? Math.abs(place[0] - span[0]) + Math.abs(place[1] - span[1]) : 0;
  return likelihood - 2 * Math.log(size) - 100 * misfit;
}
