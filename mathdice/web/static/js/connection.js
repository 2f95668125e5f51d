/** Hearing of other devices' moves: by a stream where that works, and by asking where it does not. */

import { one, pause } from "./dom.js";
import { request } from "./request.js";
import { game, heldStill, isBusy, show } from "./view.js";

const REPORT_MS = 15_000; // even with a stream, which can die without a word; the monitor counts on it too
const POLL_MS = 1500;
const REOPEN_MS = 20_000;

/** @type {EventSource | undefined} */
let stream;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
let streaming = false;
let openedAt = 0;
let offline = false;
let live = false;

/**
 * @param {string} address
 * @param {RequestInit} [options]
 */
export async function ask(address, options = {}) {
  const reply = await request(address, { ...options, headers: { "X-Fragment": game.dataset.frame ?? "" } });
  setOffline(!reply);
  return reply;
}

/** @param {boolean} lost */
function setOffline(lost) {
  if (lost === offline) return;
  offline = lost;
  one("#offline", HTMLElement)?.toggleAttribute("hidden", !lost);
  if (lost) closeStream();
  else dispatchEvent(new Event("reconnected"));
  if (live) plan();
}

/** @param {"view" | "stream"} what */
function address(what) {
  return `${location.pathname}/${what}?shown=${game.dataset.tag}&frame=${game.dataset.frame}`;
}

async function poll() {
  const shown = game.dataset.version;
  const reply = await ask(address("view"));
  if (reply && reply.status !== 204 && reply.status < 500 && !heldStill()) {
    const unheard = game.dataset.version === shown;
    show(reply.html);
    if (unheard && game.dataset.version !== shown && streaming) closeStream(); // it should have told us
  }
  if (reply && !stream && !document.hidden && Date.now() - openedAt > REOPEN_MS) openStream();
  plan();
}

/** The server says when the view will change by itself, as when a quiet child may be skipped. */
function dueInMs() {
  return 1000 * Number(game.dataset.refreshIn || Infinity);
}

function plan() {
  clearTimeout(timer);
  if (!document.hidden) timer = setTimeout(poll, Math.min(dueInMs(), streaming ? REPORT_MS : POLL_MS));
}

/** @param {string} tag of the view after a move for a seat that is played here */
async function catchUp(tag) {
  while (isBusy()) await pause(50);
  if (game.dataset.tag === tag || heldStill()) return;
  const reply = await ask(address("view"));
  if (reply?.status === 200) show(reply.html);
}

function openStream() {
  openedAt = Date.now();
  stream = new EventSource(address("stream"));
  stream.addEventListener("open", () => (streaming = true));
  stream.addEventListener("message", (event) => heldStill() || show(event.data));
  stream.addEventListener("moved", (event) => catchUp(event.data));
  stream.addEventListener("elsewhere", () => location.reload());
  stream.addEventListener("full", () => {
    closeStream();
    openedAt = Date.now();
    plan();
  });
  stream.addEventListener("error", () => {
    const wasOpen = streaming;
    closeStream();
    if (!wasOpen) openedAt = Date.now();
    plan();
  });
}

function closeStream() {
  stream?.close();
  [stream, streaming, openedAt] = [undefined, false, 0];
}

function wake() {
  // Browsers allow six connections to a host, so a hidden tab gives up its stream.
  closeStream();
  if (document.hidden) plan();
  else poll();
}

export function stayConnected() {
  live = true;
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", wake);
  one("[data-hold-still]", HTMLElement)?.addEventListener("change", wake);
  game.addEventListener("shown", () => {
    if (dueInMs() < REPORT_MS) plan();
  });
  if (!document.hidden) openStream();
  plan();
}
