// On a tablet or a laptop, Players and Log stand beside the grid. They are fetched, so a phone's board need not hold them.
"use strict";

(() => {
  const RETRY_MS = 2000;
  const roomy = matchMedia("(min-width: 740px) and (min-height: 560px)");
  const [beside, board] = ["beside", "board"].map((id) => document.getElementById(id));
  if (!beside || !board) return;
  /** @type {WeakMap<Element, string>} */
  const drawn = new WeakMap();
  let latest = 0;

  /**
   * @param {Element} pane
   * @param {number} asked
   */
  async function fill(pane, asked) {
    if (asked !== latest) return;
    const { board: address = "", showing } = document.body.dataset;
    const query = new URLSearchParams({ tab: pane.getAttribute("data-pane") ?? "", hand: showing ?? "" });
    const html = await fetchOwn(`${address}${address.includes("?") ? "&" : "?"}${query}`, { headers: { "HX-Request": "true" } }).then((answer) => answer.text()).catch(() => "");
    if (asked !== latest) return;
    const body = new DOMParser().parseFromString(html, "text/html").querySelector("[data-tab-body]");
    // Better empty than out of date.
    if (!body) setTimeout(() => fill(pane, asked), RETRY_MS);
    // Redrawing under a finger would swallow its tap.
    if (body?.outerHTML !== drawn.get(pane)) pane.replaceChildren(body ?? "");
    drawn.set(pane, body?.outerHTML ?? "");
  }

  const arrange = () => {
    latest += 1;
    beside.hidden = !roomy.matches || !board.querySelector("#tab-log");
    document.body.classList.toggle("wide-screen", !beside.hidden);
    for (const pane of beside.querySelectorAll("[data-pane]")) {
      if (!beside.hidden) fill(pane, latest);
      else if (drawn.delete(pane)) pane.replaceChildren();
    }
    if (!beside.hidden && board.querySelector("[data-tab-body]")) document.getElementById("tab-grid")?.click();
  };

  new MutationObserver(arrange).observe(board, { subtree: true, attributeFilter: ["data-json"] });
  roomy.addEventListener("change", arrange);
  arrange();
})();
