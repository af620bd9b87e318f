// The analysis follows by itself. It is first asked for in the background, so that stepping through
// the game need not wait for it. The server keeps it, and Analyse is then answered at once.

import { $ } from "../web/dom.js";

const TRIES = 8;

async function prepare() {
  for (let tries = 1; tries <= TRIES; tries++) {
    const { status } = await fetch("?analyse=1", { headers: { "HX-Request": "true" } });
    if (status !== 422) return;
    await new Promise((resolve) => setTimeout(resolve, 1000)); // the computer is busy
  }
}

if ($("#analyse")) {
  document.body.classList.add("analysing");
  // If that failed, the button says why, and stays for another try.
  await prepare().catch(() => {});
  document.body.classList.remove("analysing");
  $("#analyse")?.click();
}
