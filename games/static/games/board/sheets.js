// A sheet covers buttons and squares, which must get neither the focus nor a second tap.
// It covers the notice too, and so makes way for one.

import { $, $$, guard, notice, on } from "../web/dom.js";

for (const sheet of $$(".sheet")) {
  sheet.addEventListener("beforetoggle", ({ newState }) => newState === "closed" && guard(document.body));
  on("focusin", ({ target }) => target.closest(`#${sheet.id}, [popovertarget=${sheet.id}]`) || sheet.hidePopover?.());
  sheet.addEventListener("toggle", ({ newState }) => {
    // A swap may have replaced the button that opened it.
    if (newState === "closed" && document.activeElement === document.body) $(`#show-${sheet.id}`)?.focus();
  });
  on("game:idle", () => notice.textContent && sheet.hidePopover?.());
}
