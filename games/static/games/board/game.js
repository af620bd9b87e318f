// What the plain form cannot do. The rules stay on the server, which marks the squares that can be
// played, get a reply or pass the turn. The parts talk through htmx's events and these, on #game:
//   game:busy    an action has been sent
//   game:queued  a control was used meanwhile, and waits
//   game:refused (on a control) it was pressed, and cannot be used
//   game:swap    the board is about to be replaced; game:swapped, it has been
//   game:idle    the last action has been shown, and none is waiting

import { $ } from "../web/dom.js";
import "../web/page.js";
import "../web/answers.js";
import "./swap.js";
import "./queue.js";
import "./nudge.js";
import "./instant-mark.js";
import "./keys.js";
import "./sound-switch.js";
import "./sheets.js";

// Only now, when all of the above has run, does htmx take the forms over.
if (window.htmx && CSS.supports("selector(:has(a))")) $(".frame").removeAttribute("data-hx-disable");
