// The message box, with its suggestions, its attached file, and the notice that explains a mistake.

import { byId, make } from "./dom.js";
import { readFile, whyTooLarge } from "./files.js";
import { readyToType } from "./focus.js";

const MAX_LINE_LENGTH = 10_000; // the server explains smaller limits, but disconnects on a huge paste
const box = byId("box");
const picker = byId("picker");

export class Composer {
  #offered = [];
  #offeredFor = "";
  #active = -1;
  #tabbedAt = null; // the line at which Tab was pressed, if its suggestions had yet to come
  #file = null;
  #history = [];
  #recalled = 0;
  #isUntouched = false; // nothing has been typed since the last line was sent
  #ask;

  /** `send(text, files)` sends a line, and `ask(line)` asks for suggestions. */
  constructor(send, ask) {
    this.#ask = ask;
    byId("composer").onsubmit = (event) => {
      event.preventDefault();
      this.#submit(send);
    };
    box.oninput = () => this.#edited();
    box.onkeydown = (event) => this.#key(event);
    box.onblur = () => this.#close();
    byId("popup").onmousedown = (event) => event.preventDefault(); // the box keeps the focus
    byId("attach").onclick = () => picker.click();
    byId("attached").onclick = () => this.#attach(null);
    picker.onchange = () => this.#read(picker.files[0]);
    picker.oncancel = () => box.focus();
    document.ondragover = (event) => event.preventDefault();
    document.ondrop = (event) => {
      event.preventDefault();
      this.#read(event.dataTransfer.files[0]);
    };
    if (box.value) this.#edited();
  }

  offer({ line, heading, items, is_unfinished }) {
    if (line !== box.value || document.activeElement !== box) return;
    if (line === this.#tabbedAt && items.length) return this.#take(items[0]);
    [this.#offered, this.#offeredFor] = [items, line];
    const options = items.map((item, place) => {
      const option = make(
        "li",
        { id: `suggestion-${place}`, role: "option" },
        make("b", {}, item.label),
        make("small", {}, item.detail),
      );
      option.onclick = () => this.#take(item);
      return option;
    });
    byId("heading").textContent = heading;
    byId("suggestions").replaceChildren(...options);
    byId("popup").hidden = is_unfinished && !items.length;
    box.setAttribute("aria-expanded", items.length > 0);
    this.#highlight(is_unfinished && items.length ? 0 : -1);
  }

  /** Put a line in the box, for the player to add to or send. */
  fill(line) {
    box.focus();
    box.value = line;
    this.#edited();
  }

  notice(text) {
    byId("notice").textContent = text;
  }

  /** Explain why a line was refused, and put it back in the box unless the player has typed since. */
  refuse({ text, files }, { error, wants_file }) {
    if (!this.#isUntouched || text !== this.#history.at(-1))
      return this.notice(`“${text}” was not sent. ${error}`);
    box.value = text;
    this.#attach(files?.[0] ?? null);
    this.notice(error);
    if (wants_file && navigator.userActivation?.isActive) picker.click();
  }

  #submit(send) {
    const text = box.value.trim();
    box.focus();
    if (!text) return;
    if (text.length > MAX_LINE_LENGTH) return this.notice("That is far too long for Discord.");
    send(text, this.#file ? [this.#file] : []);
    this.#recalled = this.#history.push(text);
    this.#isUntouched = true;
    box.value = "";
    this.#attach(null);
    this.#close();
  }

  #edited() {
    this.#tabbedAt = null;
    this.#isUntouched = false;
    this.#highlight(-1);
    if (box.value.trimStart().startsWith("/")) this.#ask(box.value);
    else this.#close();
  }

  #key(event) {
    if (event.isComposing) return;
    const isCurrent = this.#offeredFor === box.value;
    const count = isCurrent ? this.#offered.length : 0;
    const isTab = event.key === "Tab" && !event.shiftKey;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && count)
      this.#highlight(this.#active < 0 && step < 0 ? count - 1 : (this.#active + step + count) % count);
    else if (step) this.#recall(step);
    else if (isTab && count) this.#take(this.#offered[Math.max(0, this.#active)]);
    else if (isTab && !isCurrent && !this.#tabbedAt && box.value.startsWith("/")) this.#tabbedAt = box.value;
    else if (event.key === "Enter" && count && this.#active >= 0) this.#take(this.#offered[this.#active]);
    else if (event.key === "Escape") byId("popup").hidden ? this.notice("") : this.#close();
    else return;
    event.preventDefault();
  }

  /** Step through the lines sent before, as a shell does, but never overwrite an unsent line. */
  #recall(step) {
    if (box.value && box.value !== this.#history[this.#recalled]) return;
    this.#recalled = Math.max(0, Math.min(this.#history.length, this.#recalled + step));
    box.value = this.#history[this.#recalled] ?? "";
    this.#isUntouched = false;
  }

  #take({ line, wants_file }) {
    this.fill(line);
    if (wants_file) picker.click();
  }

  #highlight(place) {
    this.#active = place;
    const options = [...byId("suggestions").children];
    options.forEach((option, each) => option.setAttribute("aria-selected", each === place));
    options[place]?.scrollIntoView({ block: "nearest" });
    if (options[place]) box.setAttribute("aria-activedescendant", options[place].id);
    else box.removeAttribute("aria-activedescendant");
  }

  #close() {
    this.#offered = [];
    this.#highlight(-1);
    byId("popup").hidden = true;
    box.setAttribute("aria-expanded", false);
  }

  async #read(file) {
    box.focus();
    if (!file) return;
    const excess = whyTooLarge([file]);
    this.notice(excess);
    try {
      if (!excess) this.#attach(await readFile(file));
    } catch ({ message }) {
      this.notice(message);
    }
    picker.value = ""; // so that the same file can be picked again
  }

  #attach(file) {
    this.#file = file;
    const chip = byId("attached");
    chip.hidden = !file;
    chip.textContent = file ? `${file.name} ✕` : "";
    chip.ariaLabel = file && `Remove ${file.name}`;
    if (!byId("dialog").open) readyToType();
  }
}
