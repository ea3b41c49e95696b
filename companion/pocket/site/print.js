// The browser's own Print takes the shell, in which the app is only a frame, and so gives one clipped page.
// While sheets are shown, the shell therefore keeps a copy of them, which is all that it prints.

/** @type {Element[]} */
let copies = [];

/** @param {Document} page What the frame shows. */
export function keepForPrinting(page) {
  for (const copy of copies) copy.remove();
  copies = [];
  const sheets = page.querySelectorAll("main > .page");
  const style = page.querySelector("link[rel=stylesheet]");
  if (!sheets.length || !style) return;
  const paper = Object.assign(document.createElement("div"), { id: "paper" });
  paper.append(...[...sheets].map((sheet) => document.importNode(sheet, true)));
  const link = document.importNode(style);
  // Nothing on the screen uses the sheets' fonts, and printing does not wait for them.
  link.addEventListener("load", () => document.fonts.forEach((face) => face.load()));
  document.body.append(...(copies = [link, paper]));
}
