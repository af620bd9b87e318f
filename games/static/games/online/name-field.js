// Gives the field for your name the one that you have taken on another device. A field shows its
// default value only until something is typed into it.

import { $, on } from "../web/dom.js";

const currentName = () => $("[data-name]")?.dataset.name;
let knownName = currentName();

for (const type of ["game:swapped", "live:answer"]) {
  on(type, () => {
    if (knownName === currentName()) return;
    knownName = currentName();
    $("[name=nickname]:not([aria-invalid], #join-as)")?.setAttribute("value", knownName);
  });
}
