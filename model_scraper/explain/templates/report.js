// The frame may run no script, so this one reaches into it.
const frame = document.querySelector("iframe");
const rows = [...document.querySelectorAll("#records tbody tr")];

function choose(number) {
  const page = frame.contentDocument;
  rows.forEach((row, at) => (at === number ? row.setAttribute("aria-current", "true") : row.removeAttribute("aria-current")));
  page.querySelectorAll("[data-report-chosen]").forEach((part) => part.removeAttribute("data-report-chosen"));
  const parts = page.querySelectorAll(`[data-report-record~="${number}"]`);
  parts.forEach((part) => part.setAttribute("data-report-chosen", ""));
  return parts[0];
}

rows.forEach((row, number) => {
  row.addEventListener("focus", () => choose(number)?.scrollIntoView({ block: "center", inline: "nearest" }));
  row.addEventListener("keydown", (event) => {
    const next = rows[number + { ArrowDown: 1, ArrowUp: -1 }[event.key]];
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
});

addEventListener("load", () => {
  frame.contentDocument.addEventListener("click", (event) => {
    const record = event.target.closest("[data-report-record]");
    if (!record) return;
    const number = parseInt(record.dataset.reportRecord);
    choose(number);
    rows[number].scrollIntoView({ block: "nearest" });
  });
});
