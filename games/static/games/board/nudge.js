// A square or an arrow that cannot be used says why, with no request. A square also shakes.

import { $, notice, on, status } from "../web/dom.js";

on("game:refused", ({ target }) => {
  target.classList.add("nudged");
  setTimeout(() => target.classList.remove("nudged"), 300);
  const isTaken = target.matches("[data-mark=X], [data-mark=O]") && $("[data-plays]");
  notice.textContent = isTaken ? status.dataset.taken : target.closest("[data-refusal]")?.dataset.refusal ?? "";
});
