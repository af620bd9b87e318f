// The badge and the lobby's list ask for news by htmx. This keeps their asking out of the way.

import { $$, guard } from "../web/dom.js";

for (const part of $$("[data-polls]")) {
  const when = (type, listener) => part.addEventListener(`htmx:${type}`, listener);
  let hadFocus;
  when("beforeRequest", (event) => document.hidden && event.preventDefault());
  // An error, or a Wi-Fi login page, is no news.
  when("beforeOnLoad", (event) => {
    const { xhr } = event.detail;
    if (xhr.status !== 200 || !xhr.getResponseHeader("X-Fragment")) event.preventDefault();
    hadFocus = part.contains(document.activeElement);
  });
  when("afterSwap", () => {
    guard(part);
    if (hadFocus && !part.contains(document.activeElement)) part.querySelector("a").focus({ preventScroll: true });
  });
}
