import "../web/sharing.js";
import { $ } from "../web/dom.js";

$("#print")?.addEventListener("click", () => print());

// That a code has expired is no change that the server could announce.
const expiring = $("[data-expires-in]");
if (expiring) setTimeout(() => location.reload(), 1000 * expiring.dataset.expiresIn);
