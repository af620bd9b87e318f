// What every page runs.

import "./presses.js";
import "../online/badge.js";
