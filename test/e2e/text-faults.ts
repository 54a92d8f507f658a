/** Functions that run in the page, and find text that does not fit or is not translated. */

/** Text that sticks out of the window, of its control or of a box that clips it, and broken words. */
export function findOverflow() {
  const { document, getComputedStyle, NodeFilter } = globalThis;
  const root = document.documentElement;
  const faults = root.scrollWidth > root.clientWidth ? ["the page scrolls sideways"] : [];
  const isClipped = (box) =>
    box !== null &&
    (getComputedStyle(box).clipPath === "inset(50%)" || isClipped(box.parentElement));
  const isShown = (element) =>
    !isClipped(element) &&
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    !element.closest("svg, option, noscript, .board");
  const rectsOf = (node, start, end) => {
    const range = document.createRange();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter(({ width }) => width > 0);
  };

  function sticksOut(node) {
    const rects = rectsOf(node, 0, node.length);
    for (let box = node.parentElement; box; box = box.parentElement) {
      const { display, overflowX, textOverflow } = getComputedStyle(box);
      const { left, right } = box.getBoundingClientRect();
      if (display === "contents") continue;
      if (/auto|scroll/.test(overflowX) && !box.matches("dialog")) return false;
      // A person's name may be cut short.
      if (
        textOverflow === "ellipsis" &&
        (node.parentElement.closest("bdi, .fleet > h2") || /\u2068/.test(node.data))
      )
        return false;
      const isBound =
        overflowX !== "visible" || box.matches("html, button, .button, label, th, td, .card");
      if (isBound && rects.some((rect) => rect.left < left - 1 || rect.right > right + 1))
        return true;
    }
    return false;
  }

  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (!node.data.trim() || !isShown(node.parentElement)) continue;
    if (sticksOut(node)) faults.push(`cut off: ${node.data}`);
    for (const { 0: word, index } of node.data.matchAll(/[\p{Lu}\p{Ll}\p{Script=Arabic}]{2,}/gu)) {
      // Chromium gives the letter after a soft hyphen the hyphen's box too.
      const from = node.data[index - 1] === "\u00ad" ? index + 1 : index;
      const lines = new Set(rectsOf(node, from, index + word.length).map((r) => r.bottom >> 3));
      if (lines.size > 1 && !node.parentElement.closest("code, bdi"))
        faults.push(`broken: ${word}`);
    }
  }

  const ruler = document.createElement("canvas").getContext("2d");
  for (const field of [...document.querySelectorAll("select, [placeholder]")].filter(isShown)) {
    const { font, fontSize, fontFamily, paddingLeft, paddingRight } = getComputedStyle(field);
    ruler.font = font || `${fontSize} ${fontFamily}`;
    const room = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
    // A placeholder may end in an ellipsis, if most of it shows.
    const texts = field.options
      ? [...field.options].map(({ text }) => text)
      : [field.placeholder.slice(0, field.placeholder.length * 0.8)];
    for (const text of texts.filter((each) => ruler.measureText(each).width > room + 1)) {
      faults.push(`cut off in its field: ${text}`);
    }
  }
  return [...new Set(faults)];
}

/** Whatever is shown or read aloud that has two ASCII letters in a row, other than codes, links and devices. */
export function findAsciiWords() {
  const { document, NodeFilter } = globalThis;
  const texts = [document.title];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data, parentElement } = walker.currentNode;
    if (!parentElement.closest("noscript, [lang]:not(html), textarea")) texts.push(data);
  }
  for (const name of [
    "aria-label",
    "aria-valuetext",
    "aria-description",
    "title",
    "alt",
    "placeholder",
  ]) {
    for (const element of document.querySelectorAll(`[${name}]`))
      texts.push(element.getAttribute(name));
  }
  const untranslatable =
    /\b[A-Z\d]{4} ?[A-Z\d]{4}\b|(http:\/\/)?(battleship\.test|127\.0\.0\.1)\S*|Chrome|Linux/g;
  return [...new Set(texts)].filter((text) => /[a-z]{2}/i.test(text.replace(untranslatable, "")));
}
