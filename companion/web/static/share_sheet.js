// A download from an iPhone's home-screen app can fail without a word, so there a file is offered to the share sheet.
/* exported ShareSheet */
"use strict";

const ShareSheet = (() => {
  const installed = () => matchMedia("(display-mode: standalone)").matches || Reflect.get(navigator, "standalone") === true;

  /** @param {File} file */
  function download(file) {
    const link = Object.assign(document.createElement("a"), { download: file.name, href: URL.createObjectURL(file) });
    link.click();
    setTimeout(URL.revokeObjectURL, 60_000, link.href);
  }

  /**
   * Chrome shares only certain types, whatever `canShare` says, so a backup goes as text. Import knows it by its content.
   * @param {File} file
   */
  const shareable = (file) =>
    file.type === "application/json" ? new File([file], file.name.replace(/\.json$/, ".txt"), { type: "text/plain" }) : file;

  /**
   * Sharing must follow a tap at once, and the file may have been slow to make. So it gets a tap of its own.
   * @param {File} file
   */
  function ask(file) {
    const dialog = Object.assign(document.createElement("dialog"), { id: "share-sheet", ariaLabel: file.name });
    const words = Object.assign(document.createElement("p"), { textContent: msg("{file} is ready.", { file: file.name }) });
    /** @type {(label: string, kind: string, act: () => void) => HTMLElement} */
    const button = (label, kind, act) =>
      Object.assign(document.createElement("button"), { textContent: label, className: `button ${kind}`, onclick: act });
    /** @param {Error} error */
    const failed = (error) => {
      if (error.name !== "AbortError") words.textContent = msg("It could not be shared. Try Download.");
    };
    dialog.append(
      words,
      button(msg("Save or share"), "main", () => navigator.share({ files: [file] }).then(() => dialog.close(), failed)),
      button(msg_for("button", "Download"), "quiet", () => (download(file), dialog.close())),
      button(msg("Cancel"), "quiet", () => dialog.close()),
    );
    dialog.addEventListener("close", () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
  }

  /**
   * @param {BlobPart} body
   * @param {Headers} headers Of a response that is an attachment.
   */
  function handOver(body, headers) {
    const name = /filename="?([^";]+)/.exec(headers.get("Content-Disposition") ?? "")?.[1] ?? "";
    const file = new File([body], name, { type: headers.get("Content-Type")?.split(";")[0] });
    const offered = shareable(file);
    if (installed() && navigator.canShare?.({ files: [offered] })) ask(offered);
    else download(file);
  }

  return { installed, handOver };
})();
