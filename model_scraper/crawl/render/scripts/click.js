// Clicks an element of the last snapshot, unless it stands beside the record's column and not in it (false).
// The events go to the control itself, so an overlay neither blocks the click nor receives it.
(places) => {
  const watch = window[Symbol.for("model-scraper")];
  const [control, record] = places.map((place) => place && watch.written.get(place[0])?.[place[1]]);
  if (!control) return false;
  let holder = record && watch.parentOf(record);
  while (holder && !holder.getBoundingClientRect().width) holder = watch.parentOf(holder);
  const [box, column] = [control, holder].map((element) => element?.getBoundingClientRect());
  if (column && box.width && (box.right < column.left || box.left > column.right)) return false;

  watch.clicked = true;
  const how = { bubbles: true, cancelable: true, composed: true, view: window };
  for (const name of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    control.dispatchEvent(new (name.startsWith("pointer") ? PointerEvent : MouseEvent)(name, how));
  }
  return true;
};
