// Returns when something has happened since the last pulse. A page that is never still is heard every 50 ms.
async () => {
  const watch = window[Symbol.for("model-scraper")];
  if (!watch.happened) await watch.nextEvent();
  await watch.sleep(watch.pulsed + 50 - performance.now());
};
