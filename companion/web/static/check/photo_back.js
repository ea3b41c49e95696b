// The browser's Back closes the photo's review, where it would leave the page and lose the photo.
/* exported BackCloses */
"use strict";

/** A dialog that has an entry of its own in the history while it is open. */
class BackCloses {
  /** @param {HTMLDialogElement} dialog */
  constructor(dialog) {
    this.dialog = dialog;
    this.leaving = false;
    // After a reload the dialog is shut, so its entry is an ordinary one.
    if (this.onItsEntry) history.replaceState(null, "");
    window.addEventListener("popstate", () => this.onItsEntry || dialog.close());
    dialog.addEventListener("close", () => this.onItsEntry && !dialog.open && !this.leaving && history.back());
  }

  get onItsEntry() {
    return history.state?.dialog === this.dialog.id;
  }

  open() {
    this.leaving = false;
    if (!this.dialog.open) this.dialog.showModal();
    if (!this.onItsEntry) history.pushState({ dialog: this.dialog.id }, "");
  }

  /**
   * The next page takes the dialog's place in the history.
   * @param {string} url
   */
  leaveFor(url) {
    this.leaving = true;
    this.dialog.close();
    if (this.onItsEntry) location.replace(url);
    else location.assign(url);
  }
}
