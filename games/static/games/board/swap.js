// Around each swap of the board: a control that has just appeared or moved takes no tap.

import { $, $$, game, guard, on, onHtmx, UNSEEN } from "../web/dom.js";

const controls = () => $$("main :is(a, button)[id]");
const hiddenUntil = {};
let places;

function placeOf(control) {
  const { x, y } = control.getBoundingClientRect();
  return [x, y + scrollY].map(Math.round).join();
}

onHtmx("beforeSwap", () => htmx.trigger(game, "game:swap"));
onHtmx("afterSettle", ({ target }) => target === game && htmx.trigger(game, "game:swapped"));

on("game:swap", () => (places = new Map(controls().map((one) => [one.id, placeOf(one)]))));
on("game:swapped", () => {
  for (const control of controls()) {
    const { id } = control;
    if (places.get(id) !== placeOf(control)) hiddenUntil[id] = performance.now() + UNSEEN;
    guard(control, hiddenUntil[id] ?? 0);
  }
});

// The first step adds to the browser's history, so that Back leads to the live game. Once is enough.
let hasPushed;
onHtmx("beforeHistoryUpdate", ({ detail: { history } }) => {
  if (hasPushed) history.type = "replace";
  hasPushed ||= history.type === "push";
});

// A tap on the list of moves brings the board back into sight. A key does not, as the focus must
// stay in sight too.
let tappedList;
on("click", ({ target, detail }) => (tappedList = detail && target.closest(".side a")));
on("game:idle", () => {
  if (tappedList && $(".board").getBoundingClientRect().top < 0) {
    scrollTo(0, 0);
    guard(document.body);
  }
  tappedList = null;
});

// Where the list scrolls by itself, it follows the move that is shown.
function followStep() {
  const [list, step] = [$(".side"), $(".side [aria-current]")];
  if (!step) return;
  const [outer, inner] = [list, step].map((one) => one.getBoundingClientRect());
  if (inner.top < outer.top + outer.height / 4 || inner.bottom > outer.bottom) list.scrollTop += inner.top - outer.top - outer.height / 2;
}

on("game:swapped", followStep);
followStep();
