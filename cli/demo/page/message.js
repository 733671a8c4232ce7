// Draws one Discord message. Its controls carry data attributes, and app.js handles the presses.

import { make, rendered } from "./dom.js";
import { fillTimes } from "./times.js";

export function drawMessage(message) {
  const element = make(
    "article",
    {
      class: "message",
      "data-id": message.id,
      "data-author": message.author,
      "data-private": message.is_private,
    },
    avatar(message),
    make(
      "div",
      { class: "body" },
      byline(message),
      message.text && make("p", { class: "said" }, message.text),
      message.is_thinking && make("p", { class: "caption" }, `${message.author} is thinking…`),
      rendered("div", "markdown", message.html),
      message.embeds?.map(embed),
      message.files?.map(file),
      message.rows?.map((row) => make("div", { class: "row" }, row.map(control))),
      message.reactions.map(reaction),
      message.late_note && make("p", { class: "problem" }, message.late_note),
      message.is_private && privateNote(),
    ),
  );
  fillTimes(element);
  return element;
}

export const withEmoji = ({ emoji, label }) => [emoji, label].filter(Boolean).join(" ");

/** What a closed menu shows: its chosen options, or else its placeholder. */
export function chosenOf(options, placeholder) {
  const chosen = options.map(withEmoji).join(", ");
  return make("span", { class: !chosen && "placeholder" }, chosen || placeholder);
}

function avatar({ author, is_bot }) {
  if (is_bot) return make("img", { class: "avatar", src: "icon.svg", alt: "" });
  const element = make("span", { class: "avatar", "aria-hidden": "true" }, author[0]);
  element.style.setProperty("--hue", (author.codePointAt(0) * 137) % 360);
  return element;
}

const time = (iso, style) => make("time", { "data-seconds": Date.parse(iso) / 1000, "data-style": style });

function byline(message) {
  return make(
    "header",
    {},
    make("b", {}, message.author),
    message.is_bot && make("span", { class: "tag" }, "App"),
    message.is_simulated && make("span", { class: "tag quiet" }, "Simulated"),
    time(message.time, "t"),
    message.command && make("span", { class: "used" }, `${message.asked_by} used /${message.command}`),
  );
}

function embed(view) {
  const element = make(
    "div",
    { class: "embed" },
    view.thumbnail && make("div", { class: "thumbnail" }, file(view.thumbnail)),
    view.author && make("p", { class: "caption" }, view.author),
    rendered("h2", "title", view.title),
    rendered("div", "markdown", view.html),
    view.fields.length && make("div", { class: "fields" }, view.fields.map(field)),
    view.image && file(view.image),
    (view.footer || view.time) &&
      make("footer", {}, view.footer, view.footer && view.time && " • ", view.time && time(view.time, "s")),
  );
  if (view.colour) element.style.borderLeftColor = view.colour;
  return element;
}

function field({ name, html, inline }) {
  return make(
    "div",
    { class: inline && "inline" },
    rendered("h3", "", name),
    rendered("div", "markdown", html),
  );
}

function file({ url, name, bytes, alt, size }) {
  if (size)
    return make("img", {
      class: "picture",
      src: url,
      alt: alt ?? name,
      title: alt,
      width: size[0],
      height: size[1],
    });
  const weight = bytes < 1024 ? `${bytes} bytes` : `${Math.round(bytes / 1024).toLocaleString()} KB`;
  return make(
    "a",
    { class: "file", href: url, download: name },
    name,
    make("small", {}, `Download · ${weight}`),
  );
}

function control(view) {
  if (view.kind === "note") return rendered("p", "caption", view.html);
  if (view.kind === "menu") {
    const chosen = view.options.filter((option) => option.default);
    const attributes = {
      class: "menu",
      "data-menu": view.id,
      disabled: view.disabled,
      title: chosen.length > 0 && view.placeholder,
      "aria-haspopup": "dialog",
    };
    return make("button", attributes, chosenOf(chosen, view.placeholder));
  }
  if (view.url) return make("a", { class: "button", href: view.url }, `${withEmoji(view)} ↗`);
  const attributes = { "data-button": view.id, "data-label": view.label, disabled: view.disabled };
  return make("button", { class: `button ${view.style}`, ...attributes }, withEmoji(view));
}

function reaction({ emoji, count }) {
  return make(
    "span",
    { class: "reaction", role: "img", "aria-label": `Reaction ${emoji}, ${count}` },
    `${emoji} ${count}`,
  );
}

function privateNote() {
  const dismiss = make("button", { class: "link", "data-dismiss": true }, "Dismiss");
  return make("p", { class: "caption private" }, "Only you can see this · ", dismiss);
}
