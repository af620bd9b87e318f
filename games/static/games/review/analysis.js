// An analysis that is missing follows by itself. It is made in the background, so that the board
// need not wait for it. The server stores it, and then answers Analyse at once.

import { $, on, pageHeaders } from "../web/dom.js";

const awaited = () => $("[data-awaits]")?.dataset.awaits;
const analysing = document.body.classList;

// Ends when there is nothing more to wait for, wherever the player has gone meanwhile.
async function showProgress() {
  while (awaited()) {
    const address = new URL(awaited(), location);
    address.searchParams.set("progress", 1);
    const answer = await fetch(address, { headers: pageHeaders });
    const meter = await answer.text();
    if (address.pathname !== location.pathname) continue;
    if (answer.status !== 202 || !$("#progress")) return;
    $("#progress").innerHTML = meter;
  }
}

async function analyse() {
  if (!awaited() || analysing.contains("analysing") || $("[data-hx-disable]")) return;
  analysing.add("analysing");
  // If that failed, the button says why, and stays for another try.
  await showProgress().catch(() => {});
  if (!awaited()) return analysing.remove("analysing");
  addEventListener("game:idle", () => analysing.remove("analysing"), { once: true, capture: true });
  $("#analyse").click();
}

on("game:swapped", analyse);
analyse();
