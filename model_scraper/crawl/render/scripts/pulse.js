// What the document is busy with, and the timers that have fired since the last call.
() => {
  const watch = window[Symbol.for("model-scraper")];
  const LONGEST_AWAITED = 5000;
  Object.assign(watch, { happened: false, pulsed: performance.now() });
  // A pager may fade the list out before it asks for the next one.
  const isFading = (animation) =>
    animation.playState === "running" && animation.effect?.getComputedTiming().endTime <= 5000;
  const fading = watch.clicked ? document.getAnimations().filter(isFading) : [];
  for (const animation of fading) animation.finished.then(watch.happen, watch.happen);
  const timers = [...watch.timers.values()];
  const nameOf = ({ delay, place }) => [delay, place];
  return {
    changes: watch.changes,
    parsing: document.readyState === "loading",
    timers: [
      ...timers.filter(({ delay }) => delay <= LONGEST_AWAITED).map(nameOf),
      ...fading.map(() => [0, "animation"]),
    ],
    sleeping: timers.some(({ fireNow }) => fireNow),
    fired: watch.fired.splice(0).map(nameOf),
    requests: [...watch.requests].map((request) => request.url),
  };
};
