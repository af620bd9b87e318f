// Keeps a room up to date.

import { $, game, notice, pageHeaders } from "../web/dom.js";
import "../web/sharing.js";
import "./last-move.js";
import "./questions.js";

const { changes, reconnecting } = $("[data-changes]").dataset;

// A browser has six connections to a host, so only the tab last used holds one open. The others
// ask now and then.
const tabs = new BroadcastChannel("rooms");
let holds = false;
let acting = false;
let wasHidden = false; // then the server has yet to hear that the room is in sight
let trouble = "";
let patience = 99; // seconds, until a proxy gives up sooner
let failingSince = 0;
let request, timer;

function stop() {
  clearTimeout(timer);
  request?.abort();
  request = null;
}

async function poll() {
  stop();
  if (acting) return; // the action's own reply brings the room
  const own = (request = new AbortController());
  const started = Date.now();
  const { hidden } = document;
  wasHidden ||= hidden;
  const wait = holds && !wasHidden && !trouble && !failingSince;
  timer = setTimeout(() => own.abort(), wait ? 30000 : 10000);
  const asking = $("#resign, #leave, #free-seat")?.id ?? ""; // an open question stays open
  const [revision, ticket] = [$("[name=revision]").value, $("[name=ticket]").value];
  const query = { ...(hidden && { hidden: 1 }), asking, patience, revision, ticket, wait: +wait };
  const url = `${changes}?${new URLSearchParams(query)}`;
  let response, html;
  try {
    response = await fetch(url, { headers: pageHeaders, signal: own.signal });
    html = await response.text();
  } catch {
    response = null;
  }
  if (request !== own) return;
  stop();

  const ours = response?.status === 204 || response?.headers.has("X-Fragment");
  if (ours) wasHidden = hidden;
  // A proxy may only have tired of waiting. Ask it for less, and say nothing unless that fails too.
  const waited = (Date.now() - started) / 1000;
  if (!ours && wait && waited > 2) patience = Math.ceil(Math.min(patience, waited) / 2);
  failingSince = ours ? 0 : failingSince || Date.now();
  if (!ours && navigator.onLine && Date.now() - failingSince < 3000) {
    return (timer = setTimeout(poll, 500));
  }
  report(!ours ? reconnecting : response.ok ? "" : html);
  if (ours && response.status === 404) return;
  if (ours && response.status === 200) {
    htmx.trigger(game, "game:swap");
    htmx.swap(game, html, { swapStyle: "innerHTML", settleDelay: 0 });
  }
  const seconds = response?.headers.get("Retry-After") ?? (trouble ? 1 : 0);
  timer = setTimeout(poll, 1000 * Math.max(seconds, document.hidden ? 5 : 0));
}

// Says each trouble once, and takes back only its own words.
function report(html) {
  if (html !== trouble || (html && !notice.textContent)) notice.innerHTML = html;
  trouble = html;
}

function claim() {
  holds = !document.hidden;
  if (holds) tabs.postMessage("mine");
  poll();
}

function start() {
  tabs.onmessage = () => {
    if (!holds) return;
    holds = false;
    poll();
  };
  game.addEventListener("game:busy", () => {
    acting = true;
    stop();
  });
  game.addEventListener("game:idle", () => {
    acting = false;
    claim();
  });
  document.addEventListener("visibilitychange", claim);
  addEventListener("focus", claim);
  addEventListener("online", poll);
  addEventListener("offline", poll);
  claim();
  $(".frame").classList.add("live"); // Refresh is no longer needed
}

if (!$("[data-hx-disable]")) start();
