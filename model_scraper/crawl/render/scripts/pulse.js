// What the document is busy with, and the timers that have fired since the last call.
() => {
  const watch = window[Symbol.for("model-scraper")];
  return {
    changes: watch.changes,
    parsing: document.readyState === "loading",
    timers: [...watch.timers.values()],
    fired: watch.fired.splice(0),
    requests: [...watch.requests].map((request) => request.url),
  };
}
