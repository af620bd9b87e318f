// Keeps the menu's badge up to date. It uses fetch, so that a page needs no htmx for it.

import { $, guard, on, pageHeaders } from "../web/dom.js";

// News is to be at most 15 s late, and this leaves two for the network.
const BADGE_INTERVAL = 13_000;
const badge = $("#badge");
const checksum = () => badge.querySelector("[name=shown]")?.value ?? "";

async function updateBadge() {
  if (document.hidden) return;
  const url = `${badge.dataset.url}&shown=${checksum()}`;
  const response = await fetch(url, { headers: pageHeaders }).catch(() => null);
  // The device has been signed out. reload() would post a form again, and keep what was typed.
  if (response?.status === 205) location.replace(location.href.split("#")[0]);
  // An error, or a Wi-Fi login page, is no news.
  if (response?.status !== 200 || !response.headers.has("X-Fragment")) return;
  const hadFocus = badge.contains(document.activeElement);
  badge.innerHTML = await response.text();
  guard(badge);
  if (hadFocus) badge.querySelector("a").focus({ preventScroll: true });
}

// Only a player with a seat has a checksum. The first seat may have been taken in another tab.
setInterval(() => checksum() && updateBadge(), BADGE_INTERVAL);
on("visibilitychange", updateBadge);
on("room:joined", updateBadge);
