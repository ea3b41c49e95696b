// Taps are kept on the phone until the server has them on disk. Each has an id, so sending twice lands once.
"use strict";

// The 1 is the version of what is stored here. Later releases must go on reading it.
class Shelf {
  constructor(table) {
    this.prefix = `companion:1:${table}:`;
    this.spare = new Map();
  }

  get(name) {
    try {
      return this.spare.get(name) ?? JSON.parse(localStorage.getItem(this.prefix + name));
    } catch {
      return null;
    }
  }

  // Where storage is full or refused, the value lasts only as long as the page.
  put(name, value) {
    try {
      localStorage.setItem(this.prefix + name, JSON.stringify(value));
      this.spare.delete(name);
    } catch {
      this.spare.set(name, value);
    }
  }

  drop(name) {
    this.spare.delete(name);
    try {
      localStorage.removeItem(this.prefix + name);
    } catch {
      // Nothing was stored.
    }
  }

  // Each write has a key of its own, so two tabs cannot overwrite each other's.
  all(kind) {
    const names = new Set(this.spare.keys());
    try {
      for (const key of Object.keys(localStorage)) if (key.startsWith(this.prefix)) names.add(key.slice(this.prefix.length));
    } catch {
      // Only the spare values exist.
    }
    const found = [...names].filter((name) => name.startsWith(`${kind}:`)).map((name) => this.get(name));
    return found.filter(Boolean).sort((a, b) => a.order - b.order);
  }
}

class Outbox {
  // `hooks`: place() gives the fields that say which page to answer with; landed(html), refused(item), asked() and
  // trouble(message) report what became of a write.
  constructor(shelf, url, csrf, hooks) {
    Object.assign(this, { shelf, url, csrf, hooks, sending: false });
  }

  get waiting() {
    return this.shelf.all("write");
  }

  add(fields, extra = {}) {
    const id = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    const order = Math.max(Date.now(), (this.waiting.at(-1)?.order ?? 0) + 1);
    this.shelf.put(`write:${id}`, { order, fields: { ...fields, id }, ...extra });
    this.flush();
  }

  async flush() {
    if (this.sending) return;
    this.sending = true;
    clearTimeout(this.retry);
    try {
      for (let item; (item = this.waiting[0]) && !item.question; ) {
        if (!(await this.send(item))) {
          this.retry = setTimeout(() => this.flush(), 1000);
          break;
        }
      }
    } finally {
      this.sending = false;
    }
  }

  async send(item) {
    let response, text;
    const giveUp = new AbortController();
    const timer = setTimeout(() => "pocket" in document.body.dataset || giveUp.abort(), 8000);
    try {
      response = await fetchOwn(this.url, {
        method: "POST",
        headers: { "X-CSRF-Token": this.csrf, "HX-Request": "true" },
        body: new URLSearchParams({ ...item.fields, ...this.hooks.place(), ago: item.draft?.begun ? Date.now() - item.draft.begun : "" }),
        signal: giveUp.signal,
      });
      text = await response.text();
    } catch {
      this.hooks.trouble("");
      return false;
    } finally {
      clearTimeout(timer);
    }
    // An entry may be saved although its board could not be drawn, so the receipt counts and not the status.
    const saved = response.headers.get("X-Saved") === item.fields.id;
    const refused = !saved && [413, 422].includes(response.status);
    if (!saved && !refused) {
      this.hooks.trouble(response.ok ? "" : text);
      return false;
    }
    const question = refused && JSON.parse(response.headers.get("X-Question"));
    if (question) {
      this.shelf.put(`write:${item.fields.id}`, { ...item, question: { ...question, told: text } });
      this.hooks.asked();
      return true;
    }
    if (refused) this.shelf.put(`refused:${item.fields.id}`, { ...item, cause: text });
    this.shelf.drop(`write:${item.fields.id}`);
    if (refused) this.hooks.refused(item);
    else if (response.ok) this.hooks.landed(text);
    else this.hooks.trouble(text);
    return true;
  }
}
