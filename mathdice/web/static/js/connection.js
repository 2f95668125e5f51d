/** Hearing of other devices' moves: by a stream where that works, and by asking where it does not. */

import { one } from "./dom.js";
import { game, show } from "./view.js";

const REPORT_MS = 15_000; // even with a stream, which can die without a word; the monitor counts on it too
const POLL_MS = 1500;
const REOPEN_MS = 20_000;
const PATIENCE_MS = 8000;

/** @type {EventSource | undefined} */
let stream;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
let streaming = false;
let openedAt = 0;
let offline = false;

/**
 * @param {string} address
 * @param {RequestInit} [options]
 * @returns {Promise<{ status: number, html: string } | undefined>} nothing if the server did not answer
 */
export async function ask(address, options = {}) {
  const giveUp = new AbortController();
  const patience = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const response = await fetch(address, { ...options, headers: { "X-Fragment": "1" }, signal: giveUp.signal });
    const reply = { status: response.status, html: await response.text() };
    setOffline(false);
    return reply;
  } catch {
    setOffline(true);
    return undefined;
  } finally {
    clearTimeout(patience);
  }
}

/** @param {boolean} lost */
function setOffline(lost) {
  if (lost === offline) return;
  offline = lost;
  one("#offline", HTMLElement)?.toggleAttribute("hidden", !lost);
  if (lost) closeStream();
  else dispatchEvent(new Event("reconnected"));
  plan();
}

/** @param {"view" | "stream"} what */
function address(what) {
  return `${location.pathname}/${what}?shown=${game.dataset.tag}`;
}

async function poll() {
  const reply = await ask(address("view"));
  if (reply && reply.status !== 204 && reply.status < 500) show(reply.html);
  if (reply && !stream && !document.hidden && Date.now() - openedAt > REOPEN_MS) openStream();
  plan();
}

function plan() {
  clearTimeout(timer);
  // The server says when the view will change by itself, as when a quiet child may be skipped.
  const due = 1000 * Number(game.dataset.lookAgain || Infinity);
  if (!document.hidden) timer = setTimeout(poll, Math.min(due, streaming ? REPORT_MS : POLL_MS));
}

function openStream() {
  openedAt = Date.now();
  stream = new EventSource(address("stream"));
  stream.addEventListener("open", () => (streaming = true));
  stream.addEventListener("message", (event) => show(event.data));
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
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", wake);
  game.addEventListener("shown", () => Number(game.dataset.lookAgain) * 1000 < REPORT_MS && game.dataset.lookAgain && plan());
  if (!document.hidden) openStream();
  plan();
}
