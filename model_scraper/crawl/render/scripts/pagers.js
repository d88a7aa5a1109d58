// The controls that stand where the list's pager would: right after the list, or right before it.
// Their labels are judged in Python, and click.js clicks one by its number.
({ records, page, pinned }) => {
  const watch = window[Symbol.for("model-scraper")];
  const MOST_LETTERS_BETWEEN = 120;
  const CONTROL = "a, button, input[type=button], input[type=submit], [role=button], [role=link], [onclick]";
  const PAGER = /pagin|pager|paging/i;
  const SOMETHING_ELSE =
    /carousel|slider|slideshow|swiper|gallery|cookie|consent|modal|wizard|stepper|calendar|datepicker/i;

  const nameOf = (element) =>
    ["class", "id", "aria-label", "aria-roledescription"]
      .map((name) => element.getAttribute(name) ?? "")
      .join(" ");
  const textOf = (element) => ((element.shadowRoot ?? element).textContent ?? "").replace(/\s+/g, " ").trim();
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
  // Not `children`, which a form's field of that name hides.
  const shapeOf = (element) =>
    `${element.classList[0]} ${[...element.childNodes].flatMap((child) => child.localName ?? [])}`;
  const isControl = (element) => element.matches(CONTROL);

  function lineOf(element) {
    const line = [];
    for (let at = element; at; at = watch.parentOf(at)) line.push(at);
    return line;
  }

  const isDisabled = (element) =>
    lineOf(element)
      .slice(0, 2)
      .some(
        (at) =>
          at.matches(":disabled, [aria-disabled=true]") ||
          /(^|[\s_-])disabled(\s|$)/i.test(at.getAttribute("class") ?? ""),
      );

  function leadsAway(element) {
    const href = element.closest("a[href]")?.getAttribute("href").trim();
    return Boolean(href) && !/^(#|javascript:)/i.test(href);
  }

  if (pinned) {
    const found = document.evaluate(
      pinned,
      document,
      null,
      XPathResult.FIRST_ORDERED_NODE_TYPE,
    ).singleNodeValue;
    const element = found?.ownerElement ?? found;
    watch.controls = element?.localName && isShown(element) && !isDisabled(element) ? [element] : [];
    return watch.controls.length ? { likeness: 1, controls: [{ known: "next" }] } : null;
  }

  // The list is the group of like elements that best fits the number of records.
  function findList(elements) {
    const groups = new Map();
    const depths = new Map();
    for (const element of elements.slice(1)) {
      const parent = watch.parentOf(element);
      depths.set(element, (depths.get(parent) ?? 0) + 1);
      const key = `${depths.get(element)} ${parent.localName} ${parent.classList[0] ?? parent.id} ${element.localName}`;
      (groups.get(key) ?? groups.set(key, []).get(key)).push(element);
    }
    let best = { likeness: 0 };
    for (const group of groups.values()) {
      const members = group.length < Math.min(2, records) ? [] : withoutTail(group.filter(isShown));
      if (!members.length) continue;
      const lengths = members.map((member) => textOf(member).length).sort((a, b) => a - b);
      const fit = Math.min(members.length, records) / Math.max(members.length, records);
      const variety = (new Set(members.map(shapeOf)).size - 1) / members.length;
      const likeness = Math.min(lengths[(members.length - 1) >> 1], 300) * fit ** 3 * (1 - variety) ** 2;
      if (likeness > best.likeness) best = { members, likeness };
    }
    return best;
  }

  // A pager is often the last child of the list's own container.
  function withoutTail(members) {
    const isOdd = (element) =>
      members.every((other) => other === element || shapeOf(other) !== shapeOf(element));
    while (members.length > records && isOdd(members.at(-1))) members.pop();
    return members;
  }

  const elements = watch.elements();
  const { members, likeness } = findList(elements);
  if (!members) return null;
  const inList = new Set(members);
  const aroundList = new Set(members.flatMap(lineOf));
  const column = lineOf(members[0])
    .slice(1)
    .map((at) => at.getBoundingClientRect())
    .find((box) => box.width);

  // Outwards from the list, until a heading or a passage of text begins something else.
  function neighbours(sequence) {
    const found = [];
    let letters = 0;
    for (const element of sequence) {
      if (aroundList.has(element) || !isShown(element)) continue;
      const line = lineOf(element);
      if (line.some((at) => inList.has(at))) continue;
      const own = line.filter((at) => !aroundList.has(at));
      if (own.some(floats)) continue;
      if (element.matches("h1, h2, h3, h4, h5, h6, legend") || letters > MOST_LETTERS_BETWEEN) break;
      for (const node of element.childNodes) {
        if (node.nodeType === node.TEXT_NODE) letters += node.data.match(/\p{L}/gu)?.length ?? 0;
      }
      const isLabel = !element.firstElementChild && !own.some(isControl);
      if ((isControl(element) || isLabel) && !own.some(isApart) && isInColumn(element))
        found.push({ element, own });
    }
    return found;
  }

  const floats = (element) =>
    element.matches("dialog, [role=dialog], [role=alertdialog], [aria-modal=true]") ||
    (getComputedStyle(element).position === "fixed" && !PAGER.test(nameOf(element)));
  const isApart = (element) =>
    element.matches("aside, label, summary, [aria-expanded], [aria-haspopup], [role=tab]") ||
    SOMETHING_ELSE.test(nameOf(element));

  function isInColumn(element) {
    const box = element.getBoundingClientRect();
    return !column || (box.right >= column.left && box.left <= column.right);
  }

  const after = neighbours(elements.slice(elements.indexOf(members.at(-1))));
  const before = neighbours(elements.slice(0, elements.indexOf(members[0])).reverse());
  const isInPager = ({ own }) => own.some((at) => PAGER.test(nameOf(at)));

  // The number that follows the current one, in a row of page numbers.
  function nextNumber() {
    const numbers = after.filter(({ element }) => /^\d{1,5}$/.test(textOf(element)));
    const numbered = (number) => numbers.find(({ element }) => Number(textOf(element)) === number);
    const isCurrent = (at) =>
      at.matches(":disabled, [aria-current]:not([aria-current=false])") ||
      /(^|[\s_-])(active|current|selected)/i.test(at.getAttribute("class") ?? "");
    const current = numbers.find(({ own }) =>
      own.slice(0, 2).some((at) => textOf(at).length < 6 && isCurrent(at)),
    );
    const now = current ? Number(textOf(current.element)) : page;
    if (!numbered(now) || (page === 1 && !numbered(1))) return null;
    const next = numbered(now + 1);
    const isRating = next?.own.some((at) => /rat(e|ing)|star|vote|size|quantity/i.test(nameOf(at)));
    return next && !isRating && (current || isInPager(next) || !isControl(numbered(now).element))
      ? next
      : null;
  }

  // What every record has, such as its own "Show more", is not the pager.
  const recordLabels = new Set(
    members.flatMap((member) =>
      [...member.querySelectorAll(CONTROL)].map((control) => textOf(control) + shapeOf(control)),
    ),
  );
  const number = nextNumber();
  const usable = [...after, ...before].filter(({ element }) => {
    const likeRecords = textOf(element) && recordLabels.has(textOf(element) + shapeOf(element));
    const inOwnContainer = members.some(
      (member) => member.parentNode !== element.parentNode && member.parentNode?.contains(element),
    );
    return !isDisabled(element) && !leadsAway(element) && !(likeRecords && inOwnContainer);
  });
  watch.controls = usable.map(({ element }) => element);

  function describe(control) {
    const { element, own } = control;
    const names = [element.getAttribute("aria-label"), element.title, element.querySelector("img")?.alt];
    const labels = [
      element.localName === "input" ? element.value : (element.innerText ?? ""),
      ...names,
    ].filter(Boolean);
    const inPager = isInPager(control);
    const namedNext = own.slice(0, 2).some((at) => /(^|[\s_-])next(\s|$)/i.test(nameOf(at)));
    const isIcon = inPager && namedNext && !labels.some((label) => /[\p{L}\d]/u.test(label));
    return {
      labels: labels.map((label) => label.slice(0, 100)),
      known: control === number ? "number" : isIcon ? "next" : "",
      below: after.includes(control),
      inPager,
      submits:
        Boolean(element.closest("form")) &&
        (element.type === "submit" || !aroundList.has(element.closest("form"))),
    };
  }

  return { likeness, controls: usable.map(describe) };
};
