// What the document is busy with, and the timers that have fired since the last call.
() => {
  const watch = window[Symbol.for("model-scraper")];
  // A pager may fade the list out before it asks for the next one.
  const isFading = (animation) =>
    animation.playState === "running" && animation.effect?.getComputedTiming().endTime <= 5000;
  const fading = watch.clicked && document.getAnimations().some(isFading);
  return {
    changes: watch.changes,
    parsing: document.readyState === "loading",
    timers: [...watch.timers.values(), ...(fading ? [[0, "animation"]] : [])],
    fired: watch.fired.splice(0),
    requests: [...watch.requests].map((request) => request.url),
  };
};
