// What the large board adds. The server frames the open boards, and lists in data-sends those that
// a square would open. Arrows are in board/keys.js.

import { $, $$, modified, notice, on, squares, swallow } from "../web/dom.js";
import "./findings.js";

const square = (number) => $(`#square-${number}`);

// A move that is on its way has already sent the other player.
const openBoards = () => [...($(".pending")?.dataset.sends ?? $$("[data-board].open").map((one) => one.dataset.board))];

// Digits: a square of the open board, or first a board if there is a choice.
let picked;

function pick(board) {
  picked = board;
  for (const one of $$("[data-board]")) one.classList.toggle("chosen", one.dataset.board === board);
}

function enter(board) {
  const free = $$(`[id^=square-${board}][data-plays]`);
  return free.find(({ id }) => id.endsWith("5")) ?? free[0] ?? square(`${board}5`);
}

on("keydown", (event) => {
  const { key, target } = event;
  const isDigit = /^[1-9]$/.test(key);
  if (!squares().includes(target) || key === "Shift" || event.repeat) return;
  if (!isDigit || (modified(event) && !event.shiftKey)) return pick();
  event.preventDefault();
  const open = openBoards();
  const board = open.length > 1 ? picked : open[0] ?? target.id.at(-2);
  if (!board && open.includes(key)) {
    enter(key).focus();
    return pick(key);
  }
  pick();
  const meant = board ? square(board + key) : square(`${key}5`); // a closed board refuses
  meant.focus();
  meant.click();
});
on("pointerdown", () => pick());

// A stray tap, outside the board that the move on its way opens, must not use up the next turn.
addEventListener("click", (event) => {
  const tapped = event.target.closest("#board [data-mark='']");
  if (!tapped || !$(".pending[data-passes]") || $(".queued") || openBoards().includes(tapped.id.at(-2))) return;
  swallow(event);
  notice.textContent = $("#rules").dataset[openBoards().length > 1 ? "closedBoard" : "wrongBoard"];
}, true);

// The focus, or else the Tab stop, follows you to the board that you are sent to.
function follow() {
  pick();
  const open = openBoards();
  const focused = squares().find((one) => one === document.activeElement);
  if (!$("[data-plays]") || focused?.dataset.plays) return;
  const next = enter(open.includes("5") ? "5" : open[0]);
  for (const one of squares()) one.tabIndex = one === next ? 0 : -1;
  if (focused) next.focus({ preventScroll: true });
}

addEventListener("game:swapped", follow); // a friend's move comes with no action
addEventListener("game:idle", follow);
follow();
