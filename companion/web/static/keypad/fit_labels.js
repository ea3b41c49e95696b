// Names, fonts and text sizes vary too much to guess, so labels are measured.
/* exported fitLabels */
"use strict";

/**
 * A label that overflows is made smaller, then its players' names are shortened, and only then is it broken.
 * @param {HTMLElement} root
 * @param {Record<string, string[]>} shorter Each player's shorter names, by seat word.
 */
function fitLabels(root, shorter = {}) {
  /** @param {Element} label */
  const overflows = (label) => label.scrollWidth > label.clientWidth || label.scrollHeight > label.clientHeight + 1;
  /** @param {number} level */
  const shorten = (level) => (/** @type {Element} */ label) => {
    for (const name of label.querySelectorAll("[data-name]")) {
      const forms = shorter[name.getAttribute("data-name") ?? ""];
      if (!label.hasAttribute("aria-label") && label.matches("button")) label.setAttribute("aria-label", label.textContent ?? "");
      name.textContent = forms?.[level] ?? forms?.at(-1) ?? name.textContent;
    }
  };

  /** @param {string} name */
  const style = (name) => (/** @type {Element} */ label) => label.classList.add(name);

  // Cards and suits are of known widths.
  let labels = [...root.querySelectorAll(".key:not(.card, .suit), #prompt, .question")];
  for (const remedy of [style("long"), style("longer"), style("longest"), shorten(0), shorten(1), style("broken")]) {
    labels = labels.filter(overflows);
    labels.forEach(remedy);
  }
}
