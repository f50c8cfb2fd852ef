// Shows a review's progress in place, and then what it found.

import { NoAnswer, ask, inTouch, parse, warn } from "./connection.js";

const PAUSE = 1000;
const review = document.getElementById("review");

async function look() {
  try {
    const fresh = parse((await ask(location.href)).text).getElementById("review");
    if (!fresh) return location.reload();
    inTouch();
    if (fresh.innerHTML !== review.innerHTML) review.replaceChildren(...fresh.childNodes);
    if (!("running" in fresh.dataset)) return undefined;
  } catch (error) {
    if (!(error instanceof NoAnswer)) throw error;
    warn("stale");
  }
  return setTimeout(look, PAUSE);
}

setTimeout(look, PAUSE);
