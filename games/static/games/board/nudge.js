// A square or an arrow that cannot be used says why, with no request. A square also shakes.

import { notice, on } from "../web/dom.js";

on("game:refused", ({ target }) => {
  target.classList.add("nudged");
  setTimeout(() => target.classList.remove("nudged"), 300);
  notice.textContent = target.closest("[data-refusal]")?.dataset.refusal ?? "";
});
