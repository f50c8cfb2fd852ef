// The chat: what has been read, and lines that are on their way.

import { forgetter, noteEdits } from "./edits.js";

const log = () => document.querySelector("#chat[open] #chat-log");
const onTheirWay = new Set();
let shownLog;

/** A chat that has just been opened starts at its first unread line. */
export function showChat() {
  if (!log() || log() === shownLog) return;
  shownLog = log();
  const first = shownLog.querySelector(".unread");
  if (first) shownLog.scrollTop += first.getBoundingClientRect().top - shownLog.getBoundingClientRect().top - 16;
}

/** The number of the last unread line that has come into view, if there is one. */
export function readThrough() {
  const box = log()?.getBoundingClientRect();
  if (!box || box.bottom < 0) return undefined;
  const bottom = Math.min(box.bottom, innerHeight);
  const lines = [...log().querySelectorAll(".unread")];
  const last = lines.findLast((line) => line.getBoundingClientRect().top + 16 < bottom);
  return last?.dataset.number;
}

/** Moves the text from its box to the log at once. The result settles it, as sent or not. */
export function post(form) {
  const box = form.elements.text;
  const text = box.value;
  const line = document.getElementById("chat-sending-line").content.firstElementChild.cloneNode(true);
  line.lastElementChild.textContent = text;
  document.getElementById("chat-sending").append(line);
  document.getElementById("chat-log").scrollTop = 0;
  box.value = "";
  forgetter(form)();

  function settle(wasSent) {
    if (!onTheirWay.delete(settle)) return;
    line.remove();
    if (wasSent) return;
    box.value = `${text} ${box.value}`.trim();
    noteEdits(form);
  }
  onTheirWay.add(settle);
  return settle;
}

addEventListener("pagehide", () => [...onTheirWay].reverse().forEach((settle) => settle(false)));
