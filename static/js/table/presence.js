// The other people: who is at the table, what they have just said, and how long they have left.

import { sound } from "./sound.js";

const BUBBLE_LASTS = 6000;
const LITTLE_TIME = 20;

const plateAt = (seat) => document.querySelector(`#tabletop .plate[data-seat="${seat}"]`);
let endsAt;

/** `seats` is the poll's word on who is there, such as "0 2". */
export function showPresence(seats) {
  for (const light of document.querySelectorAll("#tabletop .here")) {
    light.hidden = !seats.split(" ").includes(light.closest(".plate").dataset.seat);
  }
}

export const awaitsSomeoneHere = () => document.querySelector(".plate.awaited .here:not([hidden])") !== null;

export function speak(bubble) {
  const { speaker } = bubble.dataset;
  const stage = document.getElementById("stage");
  if (!stage || !plateAt(speaker)) return;
  stage.querySelector(`[data-speaker="${speaker}"]`)?.remove();
  stage.append(bubble);

  // It hangs from the plate on the side where there is room, with its tail at the plate's middle.
  const [plate, room] = [plateAt(speaker), stage].map((each) => each.getBoundingClientRect());
  const middle = plate.left + plate.width / 2 - room.left;
  // At the side it keeps clear of the dominoes down the middle of the baize.
  if (Math.abs(middle - room.width / 2) > plate.width / 2) bubble.style.setProperty("max-width", "min(13rem, 50% - 2rem)");
  const left = Math.max(8, Math.min(middle - bubble.offsetWidth / 2, room.width - bubble.offsetWidth - 8));
  const isAbove = plate.top - room.top < 150;
  const top = isAbove ? plate.top - bubble.offsetHeight - 8 : plate.bottom + 8;
  bubble.classList.toggle("above", isAbove);
  bubble.style.setProperty("inset", `${top - room.top}px auto auto ${left}px`);
  bubble.style.setProperty("--tail", `${middle - left}px`);
  setTimeout(() => bubble.remove(), BUBBLE_LASTS);
  sound("chat");
}

/** Counts from the site's own figure, since a device's clock may be wrong. */
export function setCountdown(table) {
  const left = table.querySelector("#countdown")?.dataset.left;
  endsAt = left && Date.now() + left * 1000;
}

export function showCountdown() {
  const clock = document.getElementById("countdown");
  if (!clock || !endsAt) return;
  const left = Math.max(0, Math.round((endsAt - Date.now()) / 1000));
  const isShort = left <= LITTLE_TIME;
  if (left === LITTLE_TIME && !clock.matches(".short") && clock.closest(".my-move")) sound("hurry");
  clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  clock.classList.toggle("short", isShort);
}

setInterval(showCountdown, 1000);
