// Whether anyone is looking, and so how often to ask the server for news.

const SECOND = 1000;
const GONE_AFTER = 180 * SECOND;

let touchedAt = Date.now();
let changedAt = Date.now();

export const isLooking = () => !document.hidden && Date.now() - touchedAt < GONE_AFTER;

export function noteChange() {
  changedAt = Date.now();
}

/** `moveIsNear`: the table waits for someone who is at it, or on a clock of minutes. */
export function pollDelay(computerIsThinking, moveIsNear = false) {
  const idle = Date.now() - Math.max(touchedAt, changedAt);
  if (moveIsNear && idle < GONE_AFTER) return (document.hidden ? 5 : 0.4) * SECOND;
  if (document.hidden) return 60 * SECOND;
  if (computerIsThinking && Date.now() - changedAt < 20 * SECOND) return 0.35 * SECOND;
  return Math.min(2 * SECOND + idle / 15, 30 * SECOND);
}

export function onReturn(callback) {
  for (const type of ["pointerdown", "pointermove", "keydown", "wheel"]) {
    addEventListener(type, () => touch(Date.now() - touchedAt > 30 * SECOND), { passive: true });
  }
  document.addEventListener("visibilitychange", () => document.hidden || touch(true));
  for (const type of ["online", "offline"]) addEventListener(type, callback);

  function touch(wasAway) {
    touchedAt = Date.now();
    if (wasAway) callback();
  }
}
