export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => [...document.querySelectorAll(selector)];
export const on = (type, listener) => document.addEventListener(type, listener, true);
// The menu's badge uses htmx too, and none of the page's scripts are about that.
export const onHtmx = (type, listener) => $("main").addEventListener(`htmx:${type}`, listener, true);
export const squares = () => $$("#board button");
export const modified = (event) => event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
export const game = $("#game");
export const status = $("#status");
export const notice = $("#notice");

export function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// A control that has just appeared or moved takes no tap for this many milliseconds.
export const UNSEEN = 400;

export function guard(element, until = performance.now() + UNSEEN) {
  const left = until - performance.now();
  if (!(left > 0)) return;
  element.classList.add("unseen");
  setTimeout(() => element.classList.remove("unseen"), left);
}

// style.css shows this after half a second.
export const showWaiting = (waits) => document.body.classList.toggle("busy", waits);
