// More games load by htmx. This shows that they are on their way, or why they did not come.
// It also puts each card's date into this device's time zone, which the server does not know.

import "../web/page.js";
import "../web/answers.js";
import { $$, notice, onHtmx, showWaiting } from "../web/dom.js";

onHtmx("beforeRequest", () => showWaiting(true));
onHtmx("beforeSwap", () => showWaiting(false));
onHtmx("afterRequest", () => {
  showWaiting(false);
  if (notice.textContent) notice.scrollIntoView();
});

function useLocalDates() {
  const days = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium" });
  for (const time of $$(".games time")) time.textContent = days.format(new Date(time.dateTime));
}

onHtmx("load", useLocalDates);
useLocalDates();
