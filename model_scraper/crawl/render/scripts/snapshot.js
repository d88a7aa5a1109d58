// The document as markup, with shadow roots in place and with marks for what only a browser knows.
// The result is a list of pieces of markup and, where an inner frame belongs, its number in `owners`.
({ marks, owners, inner }) => {
  const watch = window[Symbol.for("model-scraper")];
  const VOID = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
  const RAW = /^(script|style|noscript)$/;
  const NEVER_SHOWN = /^(html|head|body|title|base|link|meta|script|style|noscript|source|track|option)$/;
  const BLOCKS = "div, p, ul, ol, dl, table, section, article, h1, h2, h3, h4, h5, h6, form, iframe";
  const ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
  const escape = (text) => text.replace(/[&<>"]/g, (character) => ESCAPES[character]);
  const ours = new Set(Object.values(marks));

  // The snapshot is UTF-8, and has already gone wherever a refresh would lead.
  const isLeftOut = (element) =>
    element.matches(
      "template, meta[charset], meta[http-equiv='content-type' i], meta[http-equiv='refresh' i]",
    ) ||
    (inner && element.localName === "base");

  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });

  function markOf(element) {
    if (NEVER_SHOWN.test(element.localName)) return "";
    const style = getComputedStyle(element);
    if (style.display === "none") return marks.hidden;
    if (
      style.visibility !== "visible" &&
      isShown(document.body) &&
      ![...element.querySelectorAll("*")].some(isShown)
    ) {
      return marks.hidden;
    }
    if (style.textDecorationLine.includes("line-through")) return marks.struck;
    return style.position === "fixed" ? marks.fixed : "";
  }

  // A parser would move the blocks that a script has put inside a paragraph out of it.
  function tagOf(element) {
    const name = element.localName;
    const isBlock = /^(i?frame|frameset)$/.test(name) || (name === "p" && element.querySelector(BLOCKS));
    return isBlock || (inner && name === "body") ? "div" : name;
  }

  function attributesOf(element) {
    let text = "";
    for (const { name, value } of element.attributes) {
      if (!ours.has(name) && name !== "srcdoc" && !/["'<>=/]/.test(name))
        text += ` ${name}="${escape(value)}"`;
    }
    return text;
  }

  const parts = [];
  watch.written = new Map(); // the elements under each tag, by which click.js finds one again
  let markup = inner ? `<div ${marks.base}="${escape(document.baseURI)}">` : "<!DOCTYPE html>";
  const root = inner ? document.body : document.documentElement;
  const stack = root ? [[root, false]] : [];
  while (stack.length) {
    const [node, withinHidden] = stack.pop();
    if (typeof node === "string") markup += node;
    else if (node.nodeType === node.TEXT_NODE) markup += escape(node.data);
    else if (node.nodeType === node.ELEMENT_NODE && !isLeftOut(node)) write(node, withinHidden);
  }

  function write(element, withinHidden) {
    const tag = tagOf(element);
    const mark = withinHidden ? "" : markOf(element);
    const hidden = withinHidden || mark === marks.hidden;
    // A slot is no box of its own: records that pass through one stay each other's siblings.
    if (tag !== "slot" || mark) {
      markup += `<${tag}${attributesOf(element)}${mark && ` ${mark}=""`}>`;
      const key = tag.toLowerCase();
      (watch.written.get(key) ?? watch.written.set(key, []).get(key)).push(element);
      if (tag === "head") markup += '<meta charset="utf-8">';
      if (VOID.test(tag)) return;
      stack.push([`</${tag}>`]);
    }
    if (/^i?frame$/.test(element.localName)) {
      if (hidden || !owners.includes(element) || element.clientWidth < 10 || element.clientHeight < 10)
        return;
      parts.push(markup, owners.indexOf(element));
      markup = "";
    } else if (RAW.test(tag)) {
      markup += element.textContent.replace(new RegExp(`</(?=${tag})`, "gi"), "<\\/");
    } else {
      const children = watch.childrenOf(element);
      for (let i = children.length - 1; i >= 0; i--) stack.push([children[i], hidden]);
    }
  }

  return [...parts, markup + (inner ? "</div>" : "")];
};
