// The page's entry point: tracks this tab's member and channel, and turns each press into a request.

import { applyUpdate, dismiss, follow, jumpAfterUpdate, messageOf } from "./channel.js";
import { Composer } from "./composer.js";
import { Connection } from "./connection.js";
import { openForm, openMenu } from "./dialogs.js";
import { byId, make, patchChildren } from "./dom.js";
import { afterPress, readyToType } from "./focus.js";

const box = byId("box");
const address = new URLSearchParams(location.search);
// If the server doesn't know this member or channel, its first update replaces the name with one that it does.
const seat = {
  member: address.get("member") ?? "",
  channel: address.get("channel") ?? "",
  locale: address.get("locale") ?? "en-US",
};
const newestSeen = new Map(); // by channel id
let server = null;

const connection = new Connection({
  open: watch,
  status,
  update,
  done,
  suggestions: (news) => composer.offer(news),
});
const composer = new Composer(sendLine, (line) => connection.tell({ kind: "suggest", line, ...seat }));

function act(fields, as = seat) {
  composer.notice("");
  connection.request({ member: as.member, channel: as.channel, locale: as.locale, ...fields });
}

function sendLine(text, files = []) {
  act({ kind: "line", text, files });
  follow();
}

function watch() {
  connection.tell({ kind: "watch", ...seat });
}

function move(change) {
  Object.assign(seat, change);
  composer.notice("");
  showSide(false);
  watch();
}

/** Show or hide the header, in a window so short that it is hidden unless asked for. */
function showSide(isShown) {
  byId("show-side").ariaExpanded = isShown;
}

function update(news) {
  if (!server) Object.assign(seat, { member: news.member, channel: news.channel });
  if (news.member !== seat.member || news.channel !== seat.channel) return;
  server = news.server;
  if (news.is_whole) history.replaceState(null, "", `?${new URLSearchParams(seat)}`);
  drawServer();
  applyUpdate(news);
}

function done(request, outcome) {
  if (outcome.form) {
    const { id, button } = request;
    openForm(outcome.form, (values) => act({ kind: "submit", form: id, button, values }, request));
  } else if (outcome.error && request.kind === "line") {
    composer.refuse(request, outcome);
  } else if (outcome.error && request.kind === "submit") {
    const texts = Object.values(request.values).filter((value) => value && typeof value === "string");
    composer.notice(texts.length ? `${outcome.error} You wrote: ${texts.join(", ")}` : outcome.error);
  } else if (outcome.error || outcome.notice) {
    composer.notice(outcome.error ?? outcome.notice);
  }
}

function status() {
  const { isDown, outbox } = connection;
  const warning = isDown ? "The demo isn't answering. What you type will be sent when it is back." : "";
  if (byId("offline").textContent !== warning) byId("offline").textContent = warning;
  const waiting = isDown ? outbox.filter(({ text }) => text) : [];
  patchChildren(
    byId("waiting"),
    waiting.map(({ text }) => make("li", {}, text)),
  );
  byId("messages").ariaBusy = outbox.length > 0;
}

const titleOf = (channel) => (channel === "dm" ? `@ ${server.bot}` : `# ${channel}`);

function drawServer() {
  document.title = `${seat.member} in ${titleOf(seat.channel)} · twistbot demo`;
  byId("place").textContent = titleOf(seat.channel);
  patchChildren(byId("channels"), server.channels.map(channelButton));
  patchChildren(byId("starters"), server.starters.map(starterButton));
  const members = server.members.map(({ name, is_manager }) => [
    name,
    is_manager ? `${name} (manager)` : name,
  ]);
  fillSelect(byId("member"), members, seat.member);
  fillSelect(byId("locale"), Object.entries(server.locales), seat.locale);
  if (!connection.outbox.some(({ kind }) => kind === "rival")) byId("rival").checked = server.has_rival;
}

function channelButton({ name, id, newest }) {
  const isCurrent = name === seat.channel;
  if (isCurrent) newestSeen.set(id, BigInt(newest));
  const isUnread = BigInt(newest) > (newestSeen.get(id) ?? 0n);
  const dot = isUnread && make("span", { class: "unread", role: "img", "aria-label": "unread" });
  return make("button", { "data-channel": name, "aria-current": isCurrent && "page" }, titleOf(name), dot);
}

function starterButton({ line, description, is_main }) {
  // A description of the form "Name: what it is" makes a heading.
  const [, name, about] = description.match(/^([^:]{1,30}): (.+)$/) ?? [null, null, description];
  const heading = make("span", {}, name && make("b", {}, name), make("code", {}, line));
  const attributes = { class: is_main ? "starter main" : "starter", "data-line": line };
  return make("button", attributes, heading, make("small", {}, about));
}

function fillSelect(select, options, value) {
  patchChildren(
    select,
    options.map(([key, label]) => make("option", { value: key }, label)),
  );
  if (select.value !== value) select.value = value;
}

/** A link to one of the demo's own channels or messages goes there. Any other opens in a new tab. */
function followLink(link, event) {
  const [, id, message] = link.href.match(/^https:\/\/discord\.com\/channels\/[^/]+\/(\d+)\/?(\d*)/) ?? [];
  const channel = server.channels.find((each) => each.id === id);
  if (!channel) return Object.assign(link, { target: "_blank", rel: "noreferrer" });
  event.preventDefault();
  jumpAfterUpdate(message);
  move({ channel: channel.name });
}

document.addEventListener("click", (event) => {
  const target = event.target.closest("a, button");
  if (!target || target.closest("dialog")) return;
  const { line, command, channel, button, label, menu } = target.dataset;
  if (target.closest("#bar")) readyToType();
  else afterPress();
  if (line) sendLine(line);
  else if (command) composer.fill(`${command} `);
  else if (button) act({ kind: "press", message: messageOf(target).id, button, label });
  else if (menu) {
    const { id, rows } = messageOf(target);
    openMenu(
      rows.flat().find((control) => control.id === menu),
      (values) => act({ kind: "choose", message: id, menu, values }),
    );
  } else if (channel) {
    event.preventDefault();
    move({ channel });
  } else if ("dismiss" in target.dataset) dismiss(messageOf(target).id);
  else if (target.id === "newest") follow();
  else if (target.id === "show-side") showSide(target.ariaExpanded !== "true");
  else if (target.href && !target.download) followLink(target, event);
});

// Typing goes to the box from anywhere, but Space still presses a button.
document.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
  if (/^\S$/u.test(key) && !(ctrlKey || metaKey || altKey) && !byId("dialog").open) box.focus();
});

for (const name of ["member", "locale"]) {
  const select = byId(name);
  // Each arrow key press changes a closed menu's value, so a change by keyboard must leave the focus on it.
  let isByKeyboard = false;
  select.onkeydown = ({ key }) => (isByKeyboard = key.startsWith("Arrow"));
  select.onpointerdown = () => (isByKeyboard = false);
  select.onchange = () => {
    move({ [name]: select.value });
    if (!isByKeyboard) readyToType();
  };
}

byId("rival").onchange = ({ target }) => {
  act({ kind: "rival", on: target.checked });
  readyToType();
};

box.addEventListener("input", () => showSide(false));
readyToType();
