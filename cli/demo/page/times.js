// Fills in Discord's timestamps, in the reader's time zone.

const STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  s: { dateStyle: "short", timeStyle: "short" },
  S: { dateStyle: "short", timeStyle: "medium" },
};
const UNITS = { year: 31536000, month: 2592000, day: 86400, hour: 3600, minute: 60, second: 1 };
const formats = Object.fromEntries(
  Object.entries(STYLES).map(([style, options]) => [style, new Intl.DateTimeFormat(undefined, options)]),
);
const relative = new Intl.RelativeTimeFormat("en");

function fromNow(seconds) {
  const ahead = Math.round(seconds - Date.now() / 1000);
  const [unit, length] = Object.entries(UNITS).find(([, size]) => Math.abs(ahead) >= size) ?? ["second", 1];
  return relative.format(Math.round(ahead / length), unit);
}

export function fillTimes(root, selector = "time") {
  for (const time of root.querySelectorAll(selector)) {
    const { seconds, style } = time.dataset;
    const text = style === "R" ? fromNow(seconds) : formats[style].format(seconds * 1000);
    if (time.textContent !== text) time.textContent = text;
  }
}

setInterval(() => fillTimes(document, "time[data-style=R]"), 1000);
