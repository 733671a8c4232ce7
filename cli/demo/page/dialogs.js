// The bot's forms and menus. Both open in a dialog, where an edit of their message can't disturb them.

import { byId, make, rendered } from "./dom.js";
import { withEmoji } from "./message.js";

const dialog = byId("dialog");

/** Show a form. `submit` gets its answers by the id of each box. */
export function openForm({ title, fields }, submit) {
  const form = open(title, fields.map(drawField), make("button", { class: "button primary" }, "Submit"));
  form.onsubmit = (event) => {
    event.preventDefault();
    const data = new FormData(form);
    const boxes = fields.filter(({ id }) => id);
    const answers = boxes.map(({ id, kind }) => [id, kind === "menu" ? data.getAll(id) : data.get(id)]);
    if (!boxes.every((box) => box.kind !== "menu" || hasRightCount(box, form))) return;
    close();
    submit(Object.fromEntries(answers));
  };
}

/** Show a menu's options. `choose` gets the values that were picked. */
export function openMenu(menu, choose) {
  if (menu.most > 1 || menu.least === 0) {
    const fields = [{ ...menu, required: menu.least > 0 }];
    return openForm({ title: menu.placeholder, fields }, (answers) => choose(answers[menu.id]));
  }
  const buttons = menu.options.map((option) =>
    make("button", { class: "option", value: option.value }, wording(option)),
  );
  const form = open(menu.placeholder, buttons);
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
  if (!dialog.open) dialog.showModal();
  form.querySelector("input, textarea, button").focus();
  return form;
}

function close() {
  dialog.close();
  byId("box").focus();
}

const wording = (option) =>
  make("span", {}, withEmoji(option), option.description && make("small", {}, option.description));

function drawField(field) {
  if (field.kind === "note") return rendered("div", "markdown", field.html);
  const description = field.description && make("small", {}, field.description);
  if (field.kind === "menu") {
    const type = field.most > 1 || !field.required ? "checkbox" : "radio";
    const options = field.options.map((option) => {
      const input = make("input", { type, name: field.id, value: option.value, checked: option.default });
      return make("label", { class: "option" }, input, wording(option));
    });
    return make("fieldset", {}, field.label && make("legend", {}, field.label, description), options);
  }
  const box = make(field.kind === "paragraph" ? "textarea" : "input", {
    name: field.id,
    placeholder: field.placeholder,
    required: field.required,
    minlength: field.least,
    maxlength: field.most,
    autocapitalize: "off",
    spellcheck: "false",
  });
  box.value = field.value ?? "";
  return make("label", { class: "field" }, field.label, description, box);
}

/** Whether a menu has as many ticks as it allows. If not, the browser says so beside it. */
function hasRightCount({ id, least, most, required }, form) {
  const count = new FormData(form).getAll(id).length;
  if ((count >= least && count <= most) || (!count && !required)) return true;
  const first = [...form.elements].find(({ name }) => name === id);
  first.setCustomValidity(least === most ? `Choose ${least}.` : `Choose from ${least} to ${most}.`);
  first.reportValidity();
  form.onchange = () => first.setCustomValidity("");
  return false;
}

dialog.addEventListener("close", () => dialog.open || byId("box").focus());
dialog.addEventListener("mousedown", (event) => {
  // A press outside closes a menu, but not a form, which may hold typing.
  if (event.target !== dialog || dialog.querySelector("input, textarea")) return;
  event.preventDefault();
  close();
});
