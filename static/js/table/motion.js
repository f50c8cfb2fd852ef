// Lands new plays one at a time, rests a finished trick, and sweeps it to its taker.
// Every play gets the same beat, so the pace says nothing of how one was made.

import { morph } from "./morph.js";
import { sound } from "./sound.js";

const BEAT = 450;
const REST = 1000;
const SISTER_REST = 1900;
const SWEEP = 380;
const MOONRISE = 3200;

const felt = () => document.querySelector("#tabletop .felt");
const stage = () => document.getElementById("stage");
let isHurried = false;
let wake = () => {};

/** Skips to the end of whatever is being acted out. */
export function hurry() {
  isHurried = true;
  wake();
}

function pause(milliseconds) {
  if (isHurried || document.hidden) return undefined;
  return new Promise((resolve) => {
    wake = resolve;
    setTimeout(resolve, milliseconds);
  });
}

/**
 * Acts out `frames` on the way to the fresh table. `show` draws that table, and is called as soon
 * as it gives nothing away, so that a player can choose while the last trick rests.
 */
export async function actOut(frames, fresh, show, dress) {
  if (!felt() || document.hidden) return show();
  if (!frames.length || matchMedia("(prefers-reduced-motion: reduce)").matches) {
    show();
    if (frames.length) sound("play");
    return present(frames.flatMap((frame) => [...frame.querySelectorAll(".moment")]).pop());
  }
  isHurried = false;
  const finalFelt = fresh.querySelector("#tabletop .felt");
  const isSameRound = finalFelt && fresh.dataset.round === document.getElementById("table").dataset.round;

  for (const frame of frames) {
    const isLast = frame === frames.at(-1);
    const isTaken = "taken" in frame.dataset;
    if (!isHurried) sound("play");
    if (isLast && !isTaken) break;
    const landed = frame.querySelector(".felt");
    landed.ariaLabel = felt().ariaLabel;
    if (isLast && isSameRound) {
      finalFelt.replaceWith(landed);
      show();
      await take(frame);
      lay(finalFelt);
      return dress();
    }
    lay(landed);
    dress();
    await (isTaken ? take(frame) : pause(BEAT));
  }
  return show();
}

function lay(fresh) {
  if (felt().id === fresh.id) morph(felt(), fresh);
  else felt().replaceWith(fresh);
}

async function take(frame) {
  const [sister, moon] = [".sister.moment", ".moon.moment"].map((kind) => frame.querySelector(kind));
  const flower = felt().querySelector(".flower");
  flower.style.setProperty("--taker", getComputedStyle(flower.querySelector(".best")).getPropertyValue("--angle"));
  felt().classList.add(sister ? "struck" : "resting");
  present(sister);
  await pause(sister ? SISTER_REST : REST);
  flower.classList.add("swept");
  await pause(SWEEP);
  present(moon);
  if (moon) await pause(MOONRISE);
}

function present(moment) {
  if (!moment || !stage()) return;
  stage().querySelectorAll(".moment").forEach((old) => old.remove());
  stage().append(moment);
  sound(moment.matches(".moon") ? "moon" : "sister");
}
