// What every page runs.

import { $, on } from "./dom.js";
import "./presses.js";

// A page on which nothing can change loads that only when it comes back into sight, as a first seat
// may have been taken in another tab, or the device signed out.
const wait = () => $("[data-topic]") && import($("#badge").dataset.script);
on($("[data-every]") ? "DOMContentLoaded" : "visibilitychange", wait);
