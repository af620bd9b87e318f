export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => [...document.querySelectorAll(selector)];
export const on = (type, listener) => document.addEventListener(type, listener, true);
export const onHtmx = (type, listener) => on(`htmx:${type}`, listener);
export const squares = () => $$("#board td > *");
export const modified = (event) => event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
export const game = $("#game");
export const status = $("#status");
export const notice = $("#notice");
// What htmx sends, for requests that are made without it.
export const pageHeaders = { "HX-Request": "true", ...JSON.parse(document.body.dataset.hxHeaders) };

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
