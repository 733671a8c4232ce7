// The list of messages: applies updates, scrolls to the newest, and announces changes to a screen reader.

import { byId, make, patch } from "./dom.js";
import { readyToType } from "./focus.js";
import { drawMessage } from "./message.js";

const NEAR_THE_END = 40;
const MARK_MILLISECONDS = 2000;
const list = byId("messages");
const scroller = byId("scroller");
const shown = new Map(); // id → { message, element }
const dismissed = new Set();
let isFollowing = true;
let lastTop = 0;
let linkedId = null; // the message that a link has asked for, until its channel is drawn

export const messageOf = (element) => shown.get(element.closest(".message").dataset.id).message;

export function applyUpdate({ is_whole, changed, removed, member }) {
  const kept = new Set(changed.map(({ id }) => id));
  if (is_whole) {
    // Scroll to the end only in a different channel. After a reconnection, the reader keeps their place.
    if (!changed.some(({ id }) => shown.has(id))) isFollowing = true;
    removed = [...shown.keys()].filter((id) => !kept.has(id));
  }
  removed.forEach(remove);
  for (const message of changed.filter(({ id }) => !dismissed.has(id))) {
    const isNew = !shown.has(message.id);
    const before = isNew ? [] : linesOf(shown.get(message.id).element);
    const element = show(message);
    if (is_whole) continue;
    if (isNew && message.is_private) isFollowing = true;
    if (!(isNew && message.author === member) || message.late_note) announce(element, before);
  }
  for (const element of list.children) {
    const { author } = element.dataset;
    const isSameSpeaker = element.previousElementSibling?.dataset.author === author;
    element.classList.toggle("continued", isSameSpeaker && !messageOf(element).is_bot);
  }
  if (is_whole && !shown.size) scroller.scrollTop = 0;
  if (is_whole) jumpToLinked();
  keepPlace();
}

/** Scroll to a message and mark it, once the channel that the tab is about to ask for has been drawn. */
export function jumpAfterUpdate(id) {
  linkedId = id;
}

function jumpToLinked() {
  const element = shown.get(linkedId)?.element;
  linkedId = null;
  if (!element) return;
  element.scrollIntoView();
  isFollowing = gapBelow() < NEAR_THE_END;
  element.animate([{ background: "var(--warn)" }, {}], MARK_MILLISECONDS);
}

export function dismiss(id) {
  dismissed.add(id);
  remove(id);
}

export function follow() {
  isFollowing = true;
  keepPlace();
}

function show(message) {
  const model = drawMessage(message);
  const element = shown.get(message.id)?.element ?? model;
  if (element !== model) patch(element, model);
  else list.insertBefore(element, firstAfter(message.id));
  shown.set(message.id, { message, element });
  return element;
}

function firstAfter(id) {
  let after = null;
  for (
    let each = list.lastElementChild;
    each && BigInt(each.dataset.id) > BigInt(id);
    each = each.previousElementSibling
  ) {
    after = each;
  }
  return after;
}

function remove(id) {
  const element = shown.get(id)?.element;
  if (element?.contains(document.activeElement)) readyToType();
  element?.remove();
  shown.delete(id);
}

const gapBelow = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;

function keepPlace() {
  // An empty channel shows only the welcome, which is read from its top.
  if (isFollowing && shown.size) scroller.scrollTop = scroller.scrollHeight;
  lastTop = scroller.scrollTop;
  byId("newest").hidden = isFollowing;
}

const linesOf = (element) => element.querySelector(".body").innerText.split("\n").filter(Boolean);
const withoutClocks = (line) => line.replace(/\d+:\d\d|\d+ seconds?/g, "");

function announce(element, before) {
  const known = new Set(before.map(withoutClocks));
  const news = linesOf(element).filter((line) => !known.has(withoutClocks(line)));
  if (!news.length) return;
  const announcer = byId("announcer");
  announcer.append(make("p", {}, news.join(". ")));
  if (announcer.children.length > 5) announcer.firstChild.remove();
}

scroller.addEventListener("scroll", () => {
  if (gapBelow() < NEAR_THE_END || !shown.size) isFollowing = true;
  else if (scroller.scrollTop < lastTop) isFollowing = false;
  lastTop = scroller.scrollTop;
  byId("newest").hidden = isFollowing;
});
const sizes = new ResizeObserver(keepPlace);
sizes.observe(scroller);
sizes.observe(byId("content"));
