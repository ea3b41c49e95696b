// What is wrong with the page as it is drawn, each fault a line. It judges by boxes, and knows few of the app's names.
/* global document, getComputedStyle, innerWidth, innerHeight, NodeFilter, Range */
(insets) => {
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const faults = new Set(), styles = new Map(), views = new Map();
  const style = (element) => styles.get(element) ?? styles.set(element, getComputedStyle(element)).get(element);
  const shown = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && !element.closest(".unseen");
  const named = (element) => `“${(element.textContent.trim() || element.ariaLabel || element.localName).replace(/\s+/g, " ").slice(0, 30)}” in ${element.closest("[id]")?.id}`;
  const meet = (a, b) => ({ left: Math.max(a.left, b.left), right: Math.min(a.right, b.right), top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom) });
  const solid = (box) => box.right - box.left > 1.5 && box.bottom - box.top > 1.5;
  const across = (box, room) => box.left < room.left - 1 || box.right > room.right + 1;
  const down = (box, room) => box.top < room.top - 1 || box.bottom > room.bottom + 1;
  const screen = { left: insets, right: innerWidth - insets, top: 0, bottom: innerHeight };

  // `room` is what the element's contents must lie within, `sight` what is seen of it now, and `layer` what floats.
  function view(element) {
    if (!element || element === document.documentElement) {
      const scrolls = document.documentElement.scrollHeight > innerHeight;
      return { room: scrolls ? { ...screen, top: -Infinity, bottom: Infinity } : screen, sight: screen, layer: null };
    }
    if (views.has(element)) return views.get(element);
    let { room, sight, layer } = view(style(element).position === "fixed" ? null : element.parentElement);
    if (["fixed", "sticky"].includes(style(element).position) || element.matches(".news-flash")) layer = element.matches("main, aside") ? null : element;
    if (style(element).overflowY !== "visible") {
      const box = element.getBoundingClientRect();
      // Nobody thinks of scrolling for the keypad's last keys.
      const scrolls = style(element).overflowY === "auto" && !element.matches("main, #keypad");
      if (scrolls && element.clientHeight > 0 && down(box, room)) faults.add(`cut off: ${element.id || element.className}`);
      room = { ...meet(room, box), ...(scrolls && { top: -Infinity, bottom: Infinity }) };
      sight = meet(sight, box);
    }
    return views.set(element, { room, sight, layer }).get(element);
  }

  const pieces = [];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), range = new Range();
  for (let text; (text = texts.nextNode()); ) {
    const element = text.parentElement;
    if (!text.data.trim() || !shown(element) || style(element).color === "rgba(0, 0, 0, 0)") continue;
    if (element.matches("details:not([open])")) continue;
    const size = parseFloat(style(element).fontSize), { room, sight, layer } = view(element);
    if (size < 10.95) faults.add(`small text: ${named(element)}`);
    const frame = element.closest("button, .button, label, td, th, li, .cell, .face, .notice, .panel, .wb-player")?.getBoundingClientRect();
    range.selectNode(text);
    for (const line of range.getClientRects()) {
      // A line's box is taller than its ink.
      const middle = (line.top + line.bottom) / 2;
      const box = { left: line.left, right: line.right, top: middle - 0.38 * size, bottom: middle + 0.38 * size };
      if (!solid(box)) continue;
      if (across(box, room) || down(box, room)) faults.add(`cut off: ${named(element)}`);
      else if (frame && (across(box, frame) || down(box, frame))) faults.add(`spills: ${named(element)}`);
      pieces.push({ element, layer, box: meet(box, sight), text });
    }
  }

  for (const element of root.querySelectorAll("a, button, summary, input, select, textarea, .face")) {
    if (!shown(element) || element.matches(".prose a, p a")) continue;
    const box = (element.matches("input") && element.closest("label") || element).getBoundingClientRect();
    // Thirteen cards across a phone cannot each be a thumb wide. The large view has them bigger.
    if (!element.matches(".cell, .face, .holders .hand > button") && Math.min(box.width, box.height) < 43.5) faults.add(`small target: ${named(element)}`);
    const { room, sight } = view(element.parentElement);
    if (across(box, room) || down(box, room)) faults.add(`cut off: ${named(element)}`);
    // Controls may share a clear edge.
    const core = { left: box.left + 3, right: box.right - 3, top: box.top + 3, bottom: box.bottom - 3 };
    if (!element.matches("input")) pieces.push({ element, layer: view(element).layer, box: meet(core, sight) });
  }

  const seen = pieces.filter(({ box }) => solid(box)).sort((a, b) => a.box.top - b.box.top);
  seen.forEach((a, at) => {
    for (let next = at + 1; seen[next]?.box.top < a.box.bottom; next++) {
      const b = seen[next];
      if (a.layer !== b.layer || !solid(meet(a.box, b.box))) continue;
      const holds = (outer, inner) => !outer.text && outer.element.contains(inner.element);
      if (!holds(a, b) && !holds(b, a)) faults.add(`overlap: ${named(a.element)} and ${named(b.element)}`);
    }
  });
  for (const element of [document.documentElement, ...document.querySelectorAll("main, #stage, #keypad, dialog[open]")]) {
    if (element.scrollWidth > element.clientWidth) faults.add(`scrolls sideways: ${element.id || element.localName}`);
  }
  return [...faults];
}
