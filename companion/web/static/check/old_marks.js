// Earlier releases kept a sheet's unsent marks in a queue of their own. This moves any that are left to the outbox.
"use strict";

(() => {
  const prefix = `companion:1:${document.body.dataset.table}:`;
  try {
    const kept = localStorage.getItem(`${prefix}marks`);
    if (!kept) return;
    const id = `old-marks-${Date.now()}`;
    const fields = { id, op: "old-marks", text: JSON.stringify(Object.fromEntries(JSON.parse(kept))) };
    localStorage.setItem(`${prefix}write:${id}`, JSON.stringify({ order: 0, fields }));
    localStorage.removeItem(`${prefix}marks`);
  } catch {
    // Where storage is refused, nothing outlived its page.
  }
})();
