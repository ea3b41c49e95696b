// The print studio's live preview. The server decides what is offered.
"use strict";

const studio = document.querySelector("[data-studio]");
if (studio) runStudio(studio);

function runStudio(form) {
  const desk = form.querySelector(".desk");
  const pager = form.querySelector("[data-pager]");
  const frame = () => form.querySelector("iframe");
  // Each live part as the server last sent it, so that one which has not changed is left alone.
  const sent = new Map([...form.querySelectorAll("[data-live]")].map((part) => [part.id, part.outerHTML]));
  let page = 1;
  let edits = 0;
  let pause;

  function fit() {
    const shown = frame();
    if (shown) desk.style.setProperty("--scale", shown.parentElement.clientWidth / shown.offsetWidth);
  }

  function turnTo(wanted) {
    const shown = frame();
    const pages = Number(shown?.dataset.pages ?? 1);
    page = ((wanted - 1 + pages) % pages) + 1;
    pager.hidden = pages === 1;
    pager.querySelector("span").textContent = msg_for("which page is shown", "{page} of {pages}", { page, pages });
    if (!shown) return;
    const address = new URL(shown.src);
    if (Number(address.searchParams.get("page") ?? 1) === page) return;
    address.searchParams.set("page", page);
    // A new frame, since a new address in the old one would add to the browser's history.
    shown.replaceWith(Object.assign(shown.cloneNode(), { src: address }));
  }

  function show(fresh) {
    const focused = document.activeElement;
    for (const part of fresh.querySelectorAll("[data-live]")) {
      if (sent.get(part.id) === part.outerHTML) continue;
      const old = document.getElementById(part.id);
      // Replacing a box that is being typed in would close the phone's keyboard.
      const typing = old.contains(focused) && focused.type === "number";
      sent.set(part.id, typing ? "" : part.outerHTML);
      if (!typing) old.replaceWith(part);
    }
    if (!focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
    turnTo(page <= Number(frame()?.dataset.pages) ? page : 1);
    fit();
  }

  async function refresh() {
    const edit = edits;
    const address = `${form.action}?${new URLSearchParams(new FormData(form))}`;
    const response = await fetchOwn(address).catch(() => null);
    const text = response?.ok && (await response.text());
    if (edit !== edits) return;
    form.querySelector("[data-offline]").hidden = Boolean(text);
    if (!text) return;
    history.replaceState(null, "", address);
    show(new DOMParser().parseFromString(text, "text/html"));
  }

  form.addEventListener("input", ({ target }) => {
    const tapped = target.type === "radio" || target.type === "checkbox" || target.type === "select-one";
    if (target.name === "game" || target.name === "kind") page = 1;
    // Each game starts on its own first style, which an empty value asks for.
    if (target.name === "game") for (const style of form.querySelectorAll("[name=style]")) style.value = "";
    // What was tapped no longer matches what the server sent.
    sent.delete(target.closest("[data-live]")?.id);
    edits += 1;
    clearTimeout(pause);
    pause = setTimeout(refresh, tapped ? 0 : 350);
  });

  form.addEventListener("click", ({ target }) => {
    if (target.dataset.turn) turnTo(page + Number(target.dataset.turn));
    const company = target.closest("[data-names]");
    if (company) Object.assign(form.elements.names, { value: company.dataset.names }).dispatchEvent(new Event("input", { bubbles: true }));
    if ("enlarge" in target.dataset) {
      desk.classList.toggle("enlarged");
      desk.scrollIntoView({ block: "nearest" });
    }
  });

  // Unfolding brings the preview in above the questions, which would push them out of sight.
  form.querySelector("#more > summary").addEventListener("click", () => setTimeout(() => desk.scrollIntoView()));

  new ResizeObserver(fit).observe(desk);
  turnTo(1);
}
