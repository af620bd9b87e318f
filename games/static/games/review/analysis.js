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

let isPolling = false;
let hasSwapped = false;

async function analyse() {
  if (isPolling || $("[data-hx-disable]")) return;
  isPolling = analysing.toggle("analysing", !!awaited());
  if (!isPolling) return;
  // If that failed, the button says why, and stays for another try.
  await showProgress().catch(() => {});
  isPolling = false;
  if (awaited()) $("#analyse").click();
  else analysing.remove("analysing");
}

// Only an answer starts it anew, or it would never rest while the network is down.
on("game:swapped", () => (hasSwapped = true));
on("game:idle", () => {
  if (hasSwapped) analyse();
  else if (!isPolling) analysing.remove("analysing");
  hasSwapped = false;
});
analyse();
