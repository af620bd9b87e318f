// More games load by htmx. This shows that they are on their way, or why they did not come.

import "../web/page.js";
import "../web/answers.js";
import { notice, onHtmx, showWaiting } from "../web/dom.js";

onHtmx("beforeRequest", () => showWaiting(true));
onHtmx("beforeSwap", () => showWaiting(false));
onHtmx("afterRequest", () => {
  showWaiting(false);
  if (notice.textContent) notice.scrollIntoView();
});
