// The player's mark shows at once, and the computer's after a pause.

import { $, $$, on, onHtmx, squares, status } from "../web/dom.js";
import { action, waiting } from "./queue.js";

const PAUSE = 400;
const other = (mark) => (mark === "X" ? "O" : "X");
let before; // the squares just before a swap
let takeBack;

on("game:busy", () => (takeBack = action.control.dataset.plays && showMark(action.control)));
on("game:queued", showQueuedMarks);
onHtmx("afterRequest", ({ detail }) => !detail.successful && takeBack && takeBack());
onHtmx("beforeSwap", ({ detail }) => {
  if (detail.xhr.status !== 200 || !("reply" in action.control.dataset)) return;
  const rest = Math.max(0, action.started + PAUSE - performance.now());
  detail.swapOverride = `innerHTML swap:${rest}ms`;
});
on("game:swap", () => (before = squares()));
on("game:swapped", animateLastMove);
on("game:swapped", () => highlight($("[data-plays]")?.dataset.plays)); // a move brings no score

function highlight(mark) {
  for (const player of mark ? $$(".player") : []) {
    if (player.classList.contains(mark)) player.setAttribute("aria-current", true);
    else player.removeAttribute("aria-current");
  }
}

// Returns a function that takes the mark back.
function showMark({ id, dataset }) {
  $("#status .visually-hidden")?.remove();
  const next = other(dataset.plays);
  const { thinking, computersTurn, next: nextPlayer, turn } = status.dataset;
  const words = "reply" in dataset ? [thinking, computersTurn] :
    "passes" in dataset && [nextPlayer, turn].map((each) => each.replace("#", next));
  const lines = words ? [status, ...$$("#message strong")] : [];
  const earlier = lines.map((line) => line.textContent);
  const showTurn = (texts, mark) => {
    lines.forEach((line, i) => (line.textContent = texts[i]));
    highlight(words && mark);
  };
  draw(id, dataset.plays, "pending");
  showQueuedMarks();
  showTurn(words, next);
  return () => {
    for (const square of $$(".pending, .queued")) draw(square.id, "", "");
    showTurn(earlier, dataset.plays);
  };
}

function showQueuedMarks() {
  let mark = action.control.dataset.plays;
  for (const { id, dataset } of waiting) {
    mark &&= "mark" in dataset && other(mark); // what follows a button is for another board
    if (mark) draw(id, mark, "queued");
  }
}

function draw(id, mark, style) {
  const square = document.getElementById(id);
  square.dataset.mark = mark;
  square.className = style;
  square.querySelector("use")?.setAttribute("href", `#${mark || square.dataset.plays}`);
}

// Only a new mark is drawn. One that the click began to draw carries on where it was.
function animateLastMove() {
  const last = $("#board .last");
  const old = before.find(({ id }) => id === last?.id);
  if (!old) return;
  const begun = old.matches(".pending");
  if (old.dataset.mark && !begun) return;
  $(".board").classList.add("moved");
  if (!begun) return;
  for (const animation of last.getAnimations({ subtree: true })) {
    animation.currentTime = performance.now() - action.started;
  }
}
