// The board as one Tab stop, its keys, and where the focus goes after a swap.

import { $, $$, modified, on, squares } from "../web/dom.js";
import { action } from "./queue.js";

let tabStop = 0;
let hadFocus;

function setTabStop(index) {
  tabStop = index;
  squares().forEach((square, i) => (square.tabIndex = i === index ? 0 : -1));
}

on("focusin", ({ target }) => {
  if (squares().includes(target)) setTabStop(squares().indexOf(target));
});

on("keydown", (event) => {
  const { key, target } = event;
  const isDigit = /^[1-9]$/.test(key);
  // Some keyboard layouts type digits with Shift.
  if (modified(event) && !(isDigit && event.shiftKey)) return;
  // On a board that cannot be played, left and right step through the game instead.
  const steps = { ArrowLeft: $("#step-back"), ArrowRight: $("#step-forward") }[key];
  if (steps && !target.matches("select, input, #board [name], #board:has(a) *")) {
    if (!(action && event.repeat)) steps.click();
  } else if (squares().includes(target)) {
    const width = $$("#board tr").length;
    const column = tabStop % width;
    const index = {
      ArrowLeft: column > 0 ? tabStop - 1 : tabStop,
      ArrowRight: column < width - 1 ? tabStop + 1 : tabStop,
      ArrowUp: tabStop - width,
      ArrowDown: tabStop + width,
      Home: tabStop - column,
      End: tabStop - column + width - 1,
    }[key];
    const named = isDigit && $(`#square-${key}`);
    if (index === undefined && !named) return;
    event.preventDefault();
    (named || squares()[index])?.focus();
    if (named && !event.repeat) named.click();
  }
});

on("game:swap", () => (hadFocus = document.activeElement !== document.body));
on("game:swapped", () => {
  setTabStop(tabStop);
  // After an answer, Enter goes on.
  if (action && hadFocus) $("#next:not([aria-disabled]), #round, #up-next")?.focus({ preventScroll: true });
  if (hadFocus && document.activeElement.matches("body, #next[aria-disabled]")) {
    // Not to the board if the player was not heading there: the next Enter would make a move.
    const playsOn = action?.control.matches("#resume, #branch, #again, #continue, #join, #begin, #next, #round, #repeat");
    const square = squares()[tabStop];
    const playable = square?.dataset.plays ? square : $("[data-plays]");
    ((playsOn && (playable ?? square)) || $("#controls")).focus({ preventScroll: true });
  }
});

setTabStop(0);
