// Fires the slow timers at once, each at most twice until there are more records. Says whether any fired.
(records) => {
  const watch = window[Symbol.for("model-scraper")];
  if (watch.hurried?.records !== records) watch.hurried = { records, times: new Map() };
  const { times } = watch.hurried;
  const timers = [...watch.timers.values()].filter(({ fireNow, place }) => fireNow && (times.get(place) ?? 0) < 2);
  // A page that has its records must not reload itself, or leave, for having stood idle.
  const stay = (event) => records && !event.destination.sameDocument && event.preventDefault();
  window.navigation?.addEventListener?.("navigate", stay);
  for (const { place, fireNow } of timers.sort((one, other) => one.due - other.due)) {
    times.set(place, (times.get(place) ?? 0) + 1);
    try {
      fireNow();
    } catch {
      // The page's own error.
    }
  }
  window.navigation?.removeEventListener?.("navigate", stay);
  return timers.length > 0;
};
