// Shows what live/wait.js hears of a room.

import { $, game, notice, on } from "../web/dom.js";
import "../web/sharing.js";
import "./ages.js";
import "./name-field.js";
import "./questions.js";

const { reconnecting } = $("[data-reconnecting]").dataset;
let trouble = "";

// Where htmx cannot run, Refresh stays.
on("live:start", () => $(".frame:not([data-hx-disable])")?.classList.add("live"));

game.addEventListener("live:changed", (event) => {
  event.preventDefault();
  htmx.trigger(game, "game:swap");
  htmx.swap(game, event.detail, { swapStyle: "innerHTML", settleDelay: 0 });
});

// Says each trouble once, and takes back only its own words.
on("live:answer", ({ detail }) => {
  const html = detail ?? reconnecting;
  if (html !== trouble || (html && !notice.textContent)) notice.innerHTML = html;
  trouble = html;
});
