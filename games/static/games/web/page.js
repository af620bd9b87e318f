// What every page runs.

import { $ } from "./dom.js";
import "./presses.js";
import "./time-zone.js";

// Stepping through the moves, or loading more games, changes the address.
const address = () => location.pathname + location.search;
const firstAddress = address();
$("#languages").addEventListener("submit", ({ target }) => {
  if (address() !== firstAddress) target.next.value = address();
});

// Loads live/wait.js, whose address is on the menu's badge (online/badge.html), as every page has that.
// A browser never fetches a failed module's address again, so each further try has its own.
function wait(query = "") {
  import($("#badge").dataset.script + query).catch(({ name }) => {
    if (name === "TypeError") setTimeout(wait, 2000, `?${Date.now()}`);
  });
}

// A page on which nothing can change loads that only when it comes back into sight, as a first seat
// may have been taken in another tab, or the device signed out.
const start = $("[data-every]") ? "DOMContentLoaded" : "visibilitychange";
if ($("[data-topic]")) document.addEventListener(start, () => wait(), { once: true });
