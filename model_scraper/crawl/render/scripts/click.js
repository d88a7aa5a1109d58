// Clicks a control that pagers.js found. The events go to the control itself, so an overlay neither
// blocks the click nor receives it.
(number) => {
  const watch = window[Symbol.for("model-scraper")];
  const control = watch.controls[number];
  watch.clicked = true;
  const how = { bubbles: true, cancelable: true, composed: true, view: window };
  for (const name of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    control.dispatchEvent(new (name.startsWith("pointer") ? PointerEvent : MouseEvent)(name, how));
  }
};
