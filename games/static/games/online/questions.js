// "Resign this game?" and "Leave the room?". The server gives Cancel the focus.

import { $, guard, on } from "../web/dom.js";

let asker, pressed;

on("keydown", ({ key }) => key === "Escape" && $("#cancel")?.click());
on("click", ({ target }) => (pressed = target.id));
on("game:swap", () => (asker = $("#resign") ? "#ask-resign" : "#ask-leave"));

addEventListener("game:idle", () => {
  if (pressed === "cancel") $(asker)?.focus({ preventScroll: true });
  // The buttons that ask lie below the question, which may be off the screen.
  if (pressed?.startsWith("ask-") && $("#message").getBoundingClientRect().top < 0) {
    $("#message").scrollIntoView();
    guard(document.body);
  }
  pressed = null;
});
