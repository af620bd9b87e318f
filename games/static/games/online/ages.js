// Keeps "3 minutes ago" true while the page stays open.

import { $$ } from "../web/dom.js";

const words = new Intl.RelativeTimeFormat(document.documentElement.lang);
const DAY = 86400e3;
// The same units as the server's, so that the words do not change when this takes over.
const UNITS = Object.entries({
  year: 365 * DAY, month: 30 * DAY, week: 7 * DAY, day: DAY, hour: 3600e3, minute: 60e3,
});

// Counted from the age that the server gave, because this device's clock may be wrong.
setInterval(() => {
  for (const time of $$("[data-age]")) {
    time.shownAt ??= Date.now();
    const age = time.dataset.age * 1000 + Date.now() - time.shownAt;
    const [unit, length] = UNITS.find(([, length]) => age >= length) ?? [];
    if (unit) time.textContent = words.format(-Math.floor(age / length), unit);
  }
}, 5000);
