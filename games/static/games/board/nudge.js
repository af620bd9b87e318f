// A square that cannot be played shakes, and a screen reader is told why.

import { $, on, status } from "../web/dom.js";

on("game:refused", ({ target }) => {
  target.classList.add("nudged");
  setTimeout(() => target.classList.remove("nudged"), 300);
  const reason = Object.assign(document.createElement("span"), { className: "spoken" });
  reason.append($(".board").dataset.refusal, " ");
  $("#status .spoken")?.remove();
  status.prepend(reason);
});
