// The bot's forms and menus. Both open in a dialog, where an edit of their message can't disturb them.

import { byId, make } from "./dom.js";
import { drawField, wording } from "./fields.js";
import { readyToType } from "./focus.js";

const dialog = byId("dialog");

/** Show a form. `submit` gets its answers by the id of each field. */
export function openForm({ title, fields }, submit) {
  const drawn = fields.map((field) => ({ id: field.id, ...drawField(field) }));
  const problem = make("p", { class: "problem", role: "alert", hidden: true });
  const parts = [...drawn.map(({ element }) => element), problem];
  const form = open(title, parts, make("button", { class: "button primary" }, "Submit"));
  form.onsubmit = async (event) => {
    event.preventDefault();
    const answers = drawn.filter(({ id }) => id).map(async ({ id, answer }) => [id, await answer()]);
    try {
      const values = Object.fromEntries(await Promise.all(answers));
      if (!dialog.open) return; // it was cancelled, or submitted again, while its files were read
      close();
      submit(values);
    } catch ({ message }) {
      Object.assign(problem, { textContent: message, hidden: false }).scrollIntoView();
    }
  };
}

/** Show a menu's options. `choose` gets the values that were picked. */
export function openMenu(menu, choose) {
  if (menu.most > 1 || menu.least === 0 || !menu.options.length) {
    const fields = [{ ...menu, kind: "choices", required: menu.least > 0 }];
    return openForm({ title: menu.placeholder, fields }, (answers) => choose(answers[menu.id]));
  }
  const buttons = menu.options.map((option) =>
    make(
      "button",
      { class: "option", value: option.value, "aria-current": option.default && "true" },
      wording(option),
    ),
  );
  const form = open(menu.placeholder, buttons);
  form.querySelector("[aria-current]")?.focus();
  form.onsubmit = (event) => {
    event.preventDefault();
    close();
    choose([event.submitter.value]);
  };
  form.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    buttons.at((buttons.indexOf(document.activeElement) + step) % buttons.length).focus();
  };
}

function open(title, parts, mainButton) {
  const cancel = make("button", { class: "button", type: "button" }, "Cancel");
  cancel.onclick = close;
  const form = make(
    "form",
    { autocomplete: "off" },
    make("h2", { id: "dialog-title" }, title),
    make("div", { class: "parts" }, parts),
    make("footer", {}, cancel, mainButton),
  );
  dialog.replaceChildren(form);
  // Otherwise a closing dialog gives the box its focus back but not its caret, and typing goes nowhere.
  byId("box").blur();
  if (!dialog.open) dialog.showModal();
  form.querySelector("input, textarea, summary, button").focus();
  return form;
}

function close() {
  dialog.close();
  readyToType();
}

dialog.addEventListener("close", () => dialog.open || readyToType());
dialog.addEventListener("click", ({ target }) => {
  // A press outside closes a menu, but not a form, which may hold typing.
  if (target === dialog && !dialog.querySelector("input, textarea")) close();
});
