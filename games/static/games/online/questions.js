// The fold, and the questions that it leads to: "Resign this game?" and "Leave the room?".
// The server gives Cancel the focus.

import { $, guard, on } from "../web/dom.js";

const fold = $("#fold");
let pressed;

on("keydown", ({ key }) => {
  if (key !== "Escape") return;
  if (!fold.open) return $("#cancel")?.click();
  fold.open = false;
  $("#unfold").focus();
});
on("focusin", ({ target }) => fold.contains(target) || (fold.open = false));
on("click", ({ target }) => {
  pressed = target.id;
  if (target.closest("#unfold") && fold.open) guard(document.body); // it may have covered a square
});

addEventListener("game:idle", () => {
  if (pressed === "cancel") $("#unfold").focus({ preventScroll: true });
  if (pressed?.startsWith("ask-")) fold.open = false;
  pressed = null;
});
