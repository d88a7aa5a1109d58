// Clicks a control that pagers.js found. The events go to the control itself, so an overlay neither
// blocks the click nor receives it.
(number) => {
  const control = window[Symbol.for("model-scraper")].controls[number];
  const how = { bubbles: true, cancelable: true, composed: true, view: window };
  for (const name of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    control.dispatchEvent(new (name.startsWith("pointer") ? PointerEvent : MouseEvent)(name, how));
  }
}
