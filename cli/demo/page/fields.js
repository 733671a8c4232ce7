// The fields of a form. Each is drawn as { element, answer }, where answer() gives what the player has put in.

import { make, rendered } from "./dom.js";
import { readFile, whyTooLarge } from "./files.js";
import { chosenOf, withEmoji } from "./message.js";

export function drawField(field) {
  return { note, line: text, paragraph: text, menu, choices, checkbox, files }[field.kind](field);
}

/** An option's label, with its description on a line below. */
export const wording = (option) => make("span", {}, withEmoji(option), about(option));

const about = ({ description }) => description && make("small", {}, description);
const legend = (field) => field.label && make("legend", {}, field.label, about(field));
const note = ({ html }) => ({ element: rendered("div", "markdown", html) });

function text(field) {
  const box = make(field.kind === "paragraph" ? "textarea" : "input", {
    placeholder: field.placeholder,
    required: field.required,
    minlength: field.least,
    maxlength: field.most,
    autocapitalize: "off",
    spellcheck: "false",
  });
  box.value = field.value ?? "";
  return {
    element: make("label", { class: "field" }, field.label, about(field), box),
    answer: () => box.value,
  };
}

function checkbox(field) {
  const input = make("input", { type: "checkbox", checked: field.default });
  return { element: make("label", { class: "option" }, input, wording(field)), answer: () => input.checked };
}

/** Options that are all in view, to be ticked. */
function choices(field) {
  // A radio button can't be cleared, so a choice that may be left empty has check boxes.
  const type = field.most > 1 || !field.required ? "checkbox" : "radio";
  const inputs = field.options.map(({ value, default: checked }) =>
    make("input", { type, name: field.id, value, checked }),
  );
  const labels = inputs.map((input, place) =>
    make("label", { class: "option" }, input, wording(field.options[place])),
  );
  const answer = () => inputs.filter(({ checked }) => checked).map(({ value }) => value);
  const validate = () => inputs[0]?.setCustomValidity(whyWrongCount(field, answer().length));
  for (const input of inputs) {
    input.onchange = () => {
      if (field.most === 1) inputs.forEach((other) => (other.checked &&= other === input));
      validate();
    };
  }
  validate();
  const nothing = !inputs.length && make("p", { class: "caption" }, "There is nothing to choose here.");
  return { element: make("fieldset", {}, legend(field), labels, nothing), answer };
}

/** Choices that are folded away behind what is chosen, so that a long list doesn't bury the other fields. */
function menu(field) {
  const { element: list, answer } = choices({ ...field, label: null });
  const summary = make("summary", { class: "menu" });
  const details = make("details", {}, summary, list);
  const showChosen = () =>
    summary.replaceChildren(
      chosenOf(
        field.options.filter(({ value }) => answer().includes(value)),
        field.placeholder,
      ),
    );
  list.onchange = showChosen;
  list.onclick = ({ target, detail }) => {
    // An arrow key clicks a radio button too, but with no `detail`, and must leave the list open.
    if (field.most === 1 && detail && target.matches("input")) details.open = false;
  };
  list.addEventListener("invalid", () => (details.open = true), true);
  showChosen();
  return { element: make("fieldset", {}, legend(field), details), answer };
}

function files(field) {
  const input = make("input", { type: "file", multiple: field.most > 1 });
  input.onchange = () =>
    input.setCustomValidity(whyWrongCount(field, input.files.length) || whyTooLarge([...input.files]));
  input.onchange();
  return {
    element: make("label", { class: "field" }, field.label, about(field), input),
    answer: () => Promise.all([...input.files].map(readFile)),
  };
}

/** What to tell a player who has chosen too few or too many, or nothing. */
function whyWrongCount({ least, most, required }, count) {
  const fewest = Math.max(least, 1);
  if (count ? count >= fewest && count <= most : !required) return "";
  return fewest === most ? `Choose ${most}.` : `Choose from ${fewest} to ${most}.`;
}
