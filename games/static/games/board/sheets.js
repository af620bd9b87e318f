// A sheet covers buttons and squares, which must get neither the focus nor a second tap.

import { $$, guard, on } from "../web/dom.js";

for (const sheet of $$(".sheet")) {
  sheet.addEventListener("beforetoggle", ({ newState }) => newState === "closed" && guard(document.body));
  on("focusin", ({ target }) => target.closest(`#${sheet.id}, [popovertarget=${sheet.id}]`) || sheet.hidePopover?.());
}
