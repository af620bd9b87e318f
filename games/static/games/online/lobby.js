// The lobby's list of rooms asks for news by htmx. This keeps its asking out of the way.

import { $, guard, onHtmx } from "../web/dom.js";

const rooms = $("#rooms");
let hadFocus;

onHtmx("beforeRequest", (event) => document.hidden && event.preventDefault());

// An error, or a Wi-Fi login page, is no news.
onHtmx("beforeOnLoad", (event) => {
  const { xhr } = event.detail;
  if (xhr.status !== 200 || !xhr.getResponseHeader("X-Fragment")) event.preventDefault();
  hadFocus = rooms.contains(document.activeElement);
});

onHtmx("afterSwap", () => {
  guard(rooms);
  if (hadFocus && !rooms.contains(document.activeElement)) rooms.querySelector("a").focus({ preventScroll: true });
});
