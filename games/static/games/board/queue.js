// One action at a time, so that they arrive in order. Controls used meanwhile are pressed again
// afterwards, so that they send the revision that is current by then.

import { $, $$, game, guard, modified, notice, on, onHtmx, showWaiting, swallow } from "../web/dom.js";

export let action = null; // the one in flight
export let waiting = [];

// Of a square that waits, the page does not know yet.
const passesTurn = (control) => "passes" in control.dataset || control.matches(".queued");

function gate(event, control) {
  if ($("[data-hx-disable]")) return;
  if (!control || (control.href && modified(event))) return; // a link for another tab
  const isSquare = "mark" in control.dataset;
  // A button that is unavailable is sent all the same, and the server says why it is.
  if (!action && !control.matches("[aria-disabled]:not([name=do])")) return;
  swallow(event);
  if (!action) return htmx.trigger(control, "game:refused");
  if (control.matches("#next[aria-disabled]")) return; // it would skip what the answer brings
  const latest = waiting.at(-1) ?? action.control;
  // Only two players at this device may move before the answer has come. After a button, the board
  // that they see is not the one that they will play on.
  const afterButton = [action.control, ...waiting].some((one) => one.matches(".button[data-passes]"));
  if (isSquare && !afterButton && !(passesTurn(latest) && control.dataset.mark === "")) return;
  if (control.name === "do" && control.id === latest.id) return;
  waiting.push(control);
  htmx.trigger(game, "game:queued");
}

on("click", (event) => gate(event, event.target.closest("a, button:not([type=button]), #board button")));
on("change", (event) => gate(event, event.target.closest("select")));

onHtmx("beforeRequest", ({ detail: { requestConfig } }) => {
  const event = requestConfig.triggeringEvent;
  const control = event.submitter ?? event.target.closest("a, select");
  action = { control, started: performance.now() };
  showWaiting(true);
  htmx.trigger(game, "game:busy");
});

onHtmx("afterRequest", ({ detail: { xhr, successful } }) => {
  if (!action || xhr.getResponseHeader("HX-Redirect")) return;
  // Undo, say, was meant to follow an action that has not happened. Leaving or starting anew holds.
  if (!successful || xhr.status !== 200) {
    waiting = waiting.filter((one) => one.matches("header *, #new, select"));
  }
  if (!successful) queueMicrotask(finish);
});

on("game:swapped", () => action && queueMicrotask(finish)); // once htmx has let go of the request

function finish() {
  action = null;
  waiting = waiting.flatMap((old) => (old.isConnected ? old : document.getElementById(old.id) ?? []));
  while (!action && waiting.length) {
    const control = waiting.shift();
    if (control.matches("select")) htmx.trigger(control, "change");
    else if (!control.matches("[aria-disabled]")) control.click();
    else if ("mark" in control.dataset) refuse(control);
  }
  if (action) return;
  showWaiting(false);
  showSetup();
  if (notice.textContent && notice.getBoundingClientRect().top < 0) {
    notice.scrollIntoView();
    guard(document.body);
  }
  htmx.trigger(game, "game:idle");
}

// The taps that follow it were meant for the other side's turn.
function refuse(square) {
  waiting = waiting.filter((one) => !("mark" in one.dataset));
  htmx.trigger(square, "game:refused");
}

// The lists are never swapped, so that one in use is not pulled away.
function showSetup() {
  $$("#setup select").forEach((list, i) => (list.value = $("#shown").value.split(" ")[i]));
}

showSetup();
