// On every page: a double tap or a held key counts once. This only spares a nuisance; the server
// sees to it that no second press costs anything.

import { on, showWaiting, swallow } from "./dom.js";

const REPEAT = 350;
let lastPress = {};
let lastKey = {};
let submitted;

on("click", (event) => {
  const control = event.target.closest("a, button");
  if (!control) return;
  const press = { name: control.id || control, time: event.timeStamp };
  const isRepeat = press.name === lastPress.name && press.time - lastPress.time < REPEAT;
  if (isRepeat && event.isTrusted && !control.matches(".arrow")) swallow(event);
  else lastPress = press;
});

// By key rather than by control, as the first press may have moved the focus.
on("keydown", (event) => {
  const { key, timeStamp, target } = event;
  const isRepeat = key === lastKey.key && timeStamp - lastKey.timeStamp < REPEAT;
  const elsewhere = isRepeat && target.id !== lastKey.id && target.matches("a, button");
  if ((key === "Enter" && event.repeat) || (elsewhere && (key === "Enter" || key === " "))) swallow(event);
  else lastKey = { key, timeStamp, id: target.id };
});

// A click whose button was redrawn between down and up reaches neither the old nor the new one.
let pressed;
on("mousedown", ({ target }) => (pressed = target.closest("[id]")));
on("mouseup", ({ target, button }) => {
  const control = target.closest("a, button");
  if (!button && pressed?.isConnected === false && control?.id === pressed.id) control.click();
});

// A form that htmx has not taken: the next page is on its way.
addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (submitted === event.submitter) return swallow(event);
  showWaiting(true);
  submitted = event.submitter;
  // The player may have stopped the page from loading.
  setTimeout(() => showWaiting((submitted = false)), 10000);
});

// A page that the browser kept in memory is out of date.
addEventListener("pageshow", (event) => event.persisted && location.reload());
