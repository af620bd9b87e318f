// Which answers htmx may swap into the page, and what to say about the others.

import { notice, onHtmx } from "./dom.js";

// A Wi-Fi login page also answers 200.
const isOurs = (xhr) => xhr.getResponseHeader("X-Fragment");

onHtmx("beforeRequest", () => notice.replaceChildren());

onHtmx("beforeSwap", ({ detail }) => {
  const { xhr } = detail;
  detail.shouldSwap = !!isOurs(xhr);
  // 422 is a refusal, which brings the current board.
  detail.isError = !isOurs(xhr) || (xhr.status > 200 && xhr.status !== 422);
});

onHtmx("afterRequest", ({ detail: { xhr, successful } }) => {
  if (successful || isOurs(xhr) || xhr.getResponseHeader("HX-Redirect")) return;
  notice.textContent = notice.dataset[xhr.status >= 500 ? "failed" : "offline"];
});
