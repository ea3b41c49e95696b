// Puts the cursor on the line of a record that could not be read, and scrolls that line into the box's view.
// Nothing is selected, since the first key would then wipe out the line.
"use strict";

for (const box of document.querySelectorAll("textarea")) {
  if (!box.dataset.badLine) continue;
  const above = box.value.split("\n").slice(0, Number(box.dataset.badLine) - 1);
  const start = above.reduce((length, line) => length + line.length + 1, 0);
  box.focus({ preventScroll: true });
  box.setSelectionRange(start, start);
  box.scrollTop = (above.length - 1) * parseFloat(getComputedStyle(box).lineHeight);
}
