// An ending asks for its review. It uses fetch, as htmx's requests make the buttons wait.

import { $, guard, on, pageHeaders } from "../web/dom.js";

async function askForFindings() {
  const slot = $("[data-review]:not([aria-busy])");
  if (!slot) return;
  slot.setAttribute("aria-busy", true);
  try {
    const response = await fetch(slot.dataset.review, { headers: pageHeaders });
    const html = response.ok && response.headers.has("X-Fragment") && (await response.text());
    if (!html || !slot.isConnected) return;
    slot.outerHTML = html;
    guard($("#findings"));
  } catch {
    // The link to the review is still there.
  } finally {
    slot.removeAttribute("aria-busy");
  }
}

on("game:swapped", askForFindings);
addEventListener("online", askForFindings);
askForFindings();
