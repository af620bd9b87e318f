import "../web/sharing.js";
import { $ } from "../web/dom.js";

$("#print")?.addEventListener("click", () => print());
