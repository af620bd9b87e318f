// The analysis follows by itself. It is first asked for in the background, so that stepping through
// the game need not wait for it. The worker keeps it, and then answers Analyse at once.

import { $, on } from "../web/dom.js";

const TRIES = 60; // a class behind one address takes turns

async function prepare() {
  for (let tries = 1; tries <= TRIES; tries++) {
    const { status } = await fetch("?analyse=1", { headers: { "HX-Request": "true" } });
    if (status !== 422) return;
    await new Promise((resolve) => setTimeout(resolve, 500 + 2000 * Math.random())); // the computer is busy
  }
}

if ($("#analyse") && !$("[data-hx-disable]")) {
  document.body.classList.add("analysing");
  // If that failed, the button says why, and stays for another try.
  await prepare().catch(() => {});
  on("game:idle", () => document.body.classList.remove("analysing"));
  $("#analyse").click();
}
