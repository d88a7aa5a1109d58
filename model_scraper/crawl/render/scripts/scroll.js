// Scrolls the document and its inner panes.
//   down: by strides, until the page stirs (the result says if it has grown) or all are at their end (null)
//   undo: the last stride      back: a screen above where it last grew      top: to the start
async ({ how, stride }) => {
  const watch = window[Symbol.for("model-scraper")];
  const LONGEST_SWEEP = 5000;
  watch.clicked = false;
  const page = document.scrollingElement;
  if (!page || !document.body || innerHeight < 100 || innerWidth < 100) return null;

  const heightOf = (pane) => (pane === page ? innerHeight : pane.clientHeight);
  const overflows = (pane) => pane.scrollHeight > heightOf(pane) + 4;
  const scrolls = (element) => /auto|scroll/.test(getComputedStyle(element).overflowY);
  const isPane = (element) =>
    element !== page &&
    element.clientHeight >= 60 &&
    overflows(element) &&
    scrolls(element) &&
    !element.matches("textarea, select");

  function moveTo(pane, top) {
    const from = pane.scrollTop;
    pane.scrollTo({ top, behavior: "instant" });
    return Math.abs(pane.scrollTop - from) >= 1;
  }

  async function painted(times) {
    while (times--) await watch.nextPaint();
  }

  // An overlay pins the page while it asks for consent. Freeing the page answers nothing.
  if (!overflows(page) && document.body.scrollHeight > innerHeight + 50 && !isPane(document.body)) {
    for (const element of [document.documentElement, document.body]) {
      for (const [name, value] of [
        ["overflow", "visible"],
        ["position", "static"],
        ["height", "auto"],
      ]) {
        element.style.setProperty(name, value, "important");
      }
    }
  }

  const panes = [...watch.elements().filter(isPane), page];
  const isHeeded =
    watch.heedsScrolling ||
    watch.timers.size ||
    window !== top ||
    document.querySelector("iframe, frame") ||
    [window, document, ...panes].some((target) => target.onscroll || target.onscrollend || target.onwheel);
  if (!isHeeded) return null; // nothing in the page would notice

  if (how !== "down") {
    if (how === "undo" && watch.lastStride) moveTo(...watch.lastStride);
    if (how === "back")
      panes.forEach((pane) => moveTo(pane, (watch.grewAt?.get(pane) ?? pane.scrollTop) - heightOf(pane)));
    if (how === "top") panes.forEach((pane) => moveTo(pane, 0));
    await painted(2);
    return null;
  }

  const length = panes.reduce((sum, pane) => sum + pane.scrollHeight, 0);
  const outcome = { grown: length > (watch.length ?? length), atEnd: false };
  const [stirs, began] = [watch.stirs, performance.now()];
  watch.length = length;
  if (outcome.grown) watch.grewAt = new Map(panes.map((pane) => [pane, pane.scrollTop]));
  watch.lastStride = null;
  for (const pane of panes) {
    while (pane.scrollTop + heightOf(pane) < pane.scrollHeight - 1) {
      // What watches for the end of a pane sees it only on the screen.
      if (pane !== page) pane.scrollIntoView({ block: "nearest", behavior: "instant" });
      else if (window !== top) window.frameElement?.scrollIntoView({ block: "nearest", behavior: "instant" });
      const from = pane.scrollTop;
      if (!moveTo(pane, from + stride * heightOf(pane))) break;
      watch.lastStride = [pane, from];
      await painted(2);
      if (watch.stirs !== stirs || performance.now() > began + LONGEST_SWEEP) return outcome;
    }
  }
  if (!watch.lastStride) {
    outcome.atEnd = true;
    // A feed that is still shorter than the screen waits for a scroll that cannot happen.
    const size = document.getElementsByTagName("*").length;
    if (overflows(page) || size === watch.nudgedAt) return null;
    watch.nudgedAt = size;
    document.dispatchEvent(new Event("scroll", { bubbles: true }));
  }
  await painted(2);
  // Some pages look at the scroll position from a timer.
  const polls = [...watch.timers.values()].some(({ delay }) => delay <= 500);
  return polls || watch.stirs !== stirs ? outcome : null;
};
