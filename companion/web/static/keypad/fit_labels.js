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
  const tooWide = (label) => label.scrollWidth > label.clientWidth;
  /** @param {Element} label */
  const tooTall = (label) => label.matches(".key") && (label.querySelector("span")?.offsetHeight ?? 0) > 40;
  /** @param {number} level */
  const shorten = (level) => (/** @type {Element} */ label) => {
    for (const name of label.querySelectorAll("[data-name]")) {
      const forms = shorter[name.getAttribute("data-name") ?? ""];
      if (!label.hasAttribute("aria-label") && label.matches("button")) label.setAttribute("aria-label", label.textContent ?? "");
      name.textContent = forms?.[level] ?? forms?.at(-1) ?? name.textContent;
    }
  };

  let labels = [...root.querySelectorAll(".key, .seat-name")];
  for (const size of ["long", "longer"]) {
    labels = labels.filter((label) => tooWide(label) || tooTall(label));
    for (const label of labels) label.classList.add(size);
  }
  for (const remedy of [(/** @type {Element} */ label) => label.classList.add("longest"), shorten(0), shorten(1)]) {
    labels = labels.filter(tooWide);
    labels.forEach(remedy);
  }
  for (const label of labels.filter(tooWide)) label.classList.add("broken");
}
