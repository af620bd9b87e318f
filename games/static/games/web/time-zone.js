// Tells the server this device's time zone. A page with dates (web/dated.html) is loaded again if it
// was drawn before the server knew, and when its day is over.

import { $, notice } from "./dom.js";

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
const zoneCookie = `tictactoe_zone=${timeZone}`;
const isZoneStored = () => document.cookie.split("; ").includes(zoneCookie);
const wasZoneStored = isZoneStored();
// Renewed by every page, as Safari keeps a script's cookie for only a week.
document.cookie = `${zoneCookie};path=${$(".brand").pathname};max-age=31536000;samesite=lax${location.protocol === "https:" ? ";secure" : ""}`;

const isInAnotherZone = $("#dated") && $("#dated").dataset.zone !== timeZone;
const hasBeenTried = wasZoneStored && performance.getEntriesByType("navigation")[0]?.type === "reload";
// A notice is shown only once, so its page stays.
if (isInAnotherZone && isZoneStored() && !hasBeenTried && !notice.textContent) location.reload();

// Counted from the seconds that the server gave, because this device's clock may be wrong.
if ($("#dated")) {
  const expires = Date.now() + 1000 * $("#dated").dataset.expiresIn;
  const timer = setInterval(() => {
    if (Date.now() < expires || document.hidden || !navigator.onLine || $(".busy")) return;
    clearInterval(timer);
    location.replace($("#dated").dataset.then || location.href.split("#")[0]);
  }, 1000);
}
