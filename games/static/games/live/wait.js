// Keeps a page up to date. One request carries all of its topics (games/live/topics.py), and the
// server holds it until one has changed. A topic's data-every says that it can change, and how
// many seconds apart to ask where no request can be held. Those with data-throttled change too often
// to follow, so after one is drawn they are all left out of the request for a second.
//
// It uses fetch, so that a page needs no htmx for it, and tells a room's script by these events:
//   live:start    this script is about to ask for the first time
//   live:changed  (on the element) its new HTML; unless that is cancelled, it is put in here
//   live:answer   the server's words for a fault, "" if all is well, or null if it is out of reach

import { $, $$, guard, on, pageHeaders } from "../web/dom.js";

const MAX_WAIT = 25;
const HIDDEN_SLOWER = 5; // times as long between the questions of a hidden tab
const MAX_HOLDING = 3; // tabs, as a browser has only six connections to a host

const channel = new BroadcastChannel("tabs");
const ownId = Math.random();
const newerTabs = new Set(); // that are visible, and were used after this one
// A topic in a board's frame counts only once room.js, which swaps the board, has marked that .live.
const topics = () => $$("[data-topic]:is(:not(.frame *), .live *)").map((one) => one.dataset);
// The reply to an action in a room brings the room, so that is not waited for meanwhile.
const isActing = () => !!$("body.busy #stage [data-topic]");
const holds = () => !document.hidden && newerTabs.size < MAX_HOLDING;
const tell = (element, type, detail) => element.dispatchEvent(new CustomEvent(type, { detail, cancelable: true }));

let wasHidden = !$("[data-every]"); // then the view has yet to hear that the page is in sight
let patience = MAX_WAIT; // seconds to wait, until a proxy gives up sooner
let failingSince = 0;
let throttledUntil = 0;
let request, timer;

function stop() {
  clearTimeout(timer);
  request?.abort();
  request = null;
}

async function ask() {
  stop();
  const { hidden } = document;
  wasHidden ||= hidden;
  if (hidden && interval() === Infinity) return;
  if (isActing()) return (timer = setTimeout(ask, 1000));
  const pause = throttledUntil - performance.now();
  const wait = holds() && !wasHidden && !failingSince && interval() < Infinity ? Math.floor(patience) : 0;
  const query = buildQuery(wait, pause > 0);

  const own = (request = new AbortController());
  const started = Date.now();
  timer = pause > 0 ? setTimeout(ask, pause + 1) : setTimeout(() => own.abort(), 1000 * (wait + 10));
  let response, html;
  try {
    response = await fetch(`${$("#badge").dataset.url}?${query}`, { headers: pageHeaders, signal: own.signal });
    html = await response.text();
  } catch {
    response = null;
  }
  if (request !== own) return;
  stop();

  if (response?.status === 205) return reload();
  // A proxy's error, or a Wi-Fi login page, is not ours.
  const ours = response?.status === 204 || response?.headers.has("X-Fragment");
  const good = ours && response.ok;
  if (good) wasHidden = hidden;
  failingSince = good ? 0 : failingSince || Date.now();
  if (wait) adjustPatience(ours, good, (Date.now() - started) / 1000);
  // A failure is not reported unless it lasts.
  const mayPass = !ours && navigator.onLine && Date.now() - failingSince < 3000 && !retryAfter(response);
  if (good) show(html);
  if (!mayPass) tell(document, "live:answer", good ? "" : ours ? html : null);

  if (interval() === Infinity) return;
  const asked = retryAfter(response) ?? (mayPass ? 0.5 : good && html ? 0 : interval());
  const least = document.hidden ? HIDDEN_SLOWER * interval() : holds() && good ? 0 : 0.5;
  timer = setTimeout(ask, 1000 * Math.max(asked, least));
}

function buildQuery(wait, isThrottled) {
  const wanted = topics().filter((one) => !(isThrottled && "throttled" in one));
  const query = new URLSearchParams(wanted.map(({ topic }) => ["topic", topic]));
  if (document.hidden) query.set("hidden", 1);
  if (document.hidden || !wasHidden) query.set("wait", wait);
  return query;
}

// A proxy may have tired of waiting, so ask it for half as long. As the connection may only have
// been lost, that grows back slowly.
function adjustPatience(ours, good, waited) {
  if (!ours && waited > 2) patience = Math.ceil(Math.min(patience, waited) / 2);
  if (good) patience = Math.min(MAX_WAIT, patience * 1.02);
}

function reload() {
  // The page's own form may be what has signed it out, and that must get its answer.
  if ($("body.busy")) timer = setTimeout(reload, 500);
  else location.replace(location.href.split("#")[0]); // reload() would post again, and keep typing
}

// Infinity if nothing on the page can change.
function interval() {
  return Math.min(...topics().map(({ every }) => every ?? Infinity));
}

// In seconds. A proxy may give a date, and this device's clock may be wrong.
function retryAfter(response) {
  const value = response?.headers.get("Retry-After");
  if (!value) return null;
  const seconds = isNaN(value) ? Math.max(1, (Date.parse(value) - Date.now()) / 1000 || 1) : value;
  return Math.min(seconds, 60);
}

function show(html) {
  for (const { dataset, innerHTML } of new DOMParser().parseFromString(html, "text/html").body.children) {
    const element = document.getElementById(dataset.for);
    if (!tell(element, "live:changed", innerHTML)) continue;
    const focused = element.contains(document.activeElement) && document.activeElement;
    const links = () => [...element.querySelectorAll("a")].join();
    const before = links();
    element.innerHTML = innerHTML;
    if (element.querySelector("[data-throttled]")) throttledUntil = performance.now() + 1000;
    if (links() !== before) guard(element);
    if (focused) (document.getElementById(focused.id) ?? element.querySelector("a"))?.focus({ preventScroll: true });
  }
}

function claim() {
  newerTabs.clear();
  channel.postMessage([ownId, !document.hidden && interval() < Infinity]);
  ask();
}

channel.onmessage = ({ data: [id, waits] }) => {
  const held = holds();
  newerTabs[waits ? "add" : "delete"](id);
  if (held !== holds() && interval() < Infinity) ask();
};
on("game:busy", () => isActing() && stop());
on("game:idle", () => $("#stage [data-topic]") && claim());
on("visibilitychange", claim);
addEventListener("focus", () => interval() < Infinity && claim());
addEventListener("online", ask);
addEventListener("offline", ask);
tell(document, "live:start");
claim();
