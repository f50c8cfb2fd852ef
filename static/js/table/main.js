// Keeps the table fresh. Everything here is a convenience: the page works without it.

import { NoAnswer, allClear, ask, inTouch, parse, warn } from "../connection.js";
import { isLooking, noteChange, onReturn, pollDelay } from "./attention.js";
import { post, readThrough, showChat } from "./chat.js";
import { showChoices } from "./choices.js";
import { awaitsSomeoneHere, setCountdown, showCountdown, showPresence, speak } from "./presence.js";
import { bodyOf, editsOf, forgetter, noteEdits, rebase, showEdits } from "./edits.js";
import { morph } from "./morph.js";
import { actOut, hurry } from "./motion.js";
import { keepNews } from "./news.js";
import { hasSound, sound, toggleSound } from "./sound.js";

const HEARTBEAT = 20_000;
const POLL_PATIENCE = 8_000;
const SECOND_TAP = 600;

const table = document.getElementById("table");
const messages = document.getElementById("messages");
const mark = () => `${table.dataset.round}.${table.dataset.plays}`;

// A panel that has been opened stays loaded, so closing it loses nothing.
const loadedPanels = new Set([...table.querySelectorAll("[data-panel][open]")].map(({ id }) => id));
const sending = new WeakSet();
let since = table.dataset.since;
let seen = { mark: since, at: 0 };
let chatFrom;
let isStale = false;
let timer;

// Pages are fetched one at a time, so an old one never overwrites a newer one.
let queue = Promise.resolve();
function inTurn(task) {
  const result = queue.then(task);
  queue = result.catch(() => {});
  return result;
}

function withOutlook(url, outlook = { since }) {
  chatFrom ??= document.getElementById("chat-log")?.dataset.from;
  const { heard } = table.dataset;
  const parts = Object.entries({ open: [...loadedPanels].join(), from: chatFrom, shown: mark(), heard, ...outlook });
  return `${url}?${new URLSearchParams(parts.filter(([, value]) => value))}`;
}

async function fetchPage(url, options) {
  const { response, text } = await ask(url, options);
  const page = parse(text);
  const fresh = page.getElementById("table");
  if (fresh && fresh.dataset.owner === table.dataset.owner) return { page, response };
  // Signed out, signed in as someone else, or no longer at this table: the site's own page says which.
  location.assign(table.dataset.url);
  return new Promise(() => {});
}

/** Acts out what has happened since this page was drawn, and then `draw`s the fresh one. */
async function catchUp(page, draw = () => show(page)) {
  const news = page.getElementById("catching-up")?.content ?? new DocumentFragment();
  news.querySelectorAll(".bubble").forEach(speak);
  await actOut([...news.querySelectorAll(".frame")], page.getElementById("table"), draw, dress);
}

function show(page) {
  const { version, round, trick } = table.dataset;
  const before = table.querySelector("#move, #result");
  morph(table, page.getElementById("table"));
  document.title = page.title;
  if (version !== table.dataset.version) noteChange();
  if (round !== table.dataset.round || trick !== table.dataset.trick) {
    messages.replaceChildren();
    allClear();
  }
  const call = table.querySelector("#move, #result");
  if (call && call !== before) sound(call.id === "move" ? "turn" : "end");
  setCountdown(table);
  dress();
}

/** Adds what only this tab knows to what the site sent. */
function dress() {
  showEdits(table);
  showChoices(table);
  showChat();
  showCountdown();
  document.getElementById("sound")?.setAttribute("aria-checked", hasSound());
}

async function poll() {
  const answer = isStale ? null : await ask(table.dataset.poll, { patience: POLL_PATIENCE });
  if (answer) showPresence(answer.response.headers.get("At-Table") ?? "");
  await inTurn(async () => {
    if (!isStale && answer?.text === table.dataset.version) return;
    isStale = true;
    const { page } = await fetchPage(withOutlook(table.dataset.url));
    isStale = false;
    await catchUp(page);
  });
}

async function tick() {
  clearTimeout(timer);
  try {
    await poll();
    inTouch();
    reportSeen();
  } catch (error) {
    if (!(error instanceof NoAnswer)) throw error;
    warn("stale");
  } finally {
    schedule();
  }
}

function schedule() {
  clearTimeout(timer);
  const moveIsNear = awaitsSomeoneHere() || table.querySelector("#tabletop:not(.my-move) #countdown") !== null;
  timer = setTimeout(tick, pollDelay("quick" in table.dataset, moveIsNear));
}

function reportSeen() {
  if (!table.dataset.seen || !isLooking()) return;
  const chat = readThrough();
  const isNews = seen.mark !== mark() || (chat && chat !== seen.chat);
  if (!isNews && Date.now() - seen.at < HEARTBEAT) return;
  seen = { mark: mark(), chat, at: Date.now() };
  const { round, plays } = table.dataset;
  const body = new URLSearchParams({ round, plays, ...(chat && { chat }) });
  const headers = { "X-CSRFToken": document.getElementById("csrf").value };
  ask(table.dataset.seen, { method: "POST", body, headers }).catch(() => (seen.at = 0));
}

async function sendInPlace(form, button) {
  const isChat = form.id === "chat-form";
  // Each tap on such a form is sent in turn, on the plan that the last one left, and its ticks stay.
  const takesEachTap = "eachTap" in form.dataset;
  if (sending.has(form) && !isChat && !takesEachTap) return;
  const isMove = "count" in form.dataset;
  const url = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const body = bodyOf(form, button);
  const settle = isChat ? post(form) : () => {};
  const [sent, forget] = [editsOf(form), forgetter(form)];
  sending.add(form);
  form.setAttribute("aria-busy", "true");
  allClear();
  if (isMove) hurry();
  try {
    await inTurn(async () => {
      if (takesEachTap) body.set("seen_plan", form.elements.seen_plan.value);
      // News starts afresh from a move, as it does for a page that is loaded.
      const { page, response } = await fetchPage(withOutlook(url, isMove ? {} : undefined), { method: "POST", body });
      const wasTaken = response.redirected;
      if (wasTaken && !takesEachTap && editsOf(form) === sent) forget();
      if (wasTaken && isMove) since = page.getElementById("table").dataset.since;
      if (wasTaken && form.id === "move") takeFromHand(form);
      await catchUp(page, () => {
        settle(wasTaken);
        show(page);
        rebase(form, !wasTaken);
        dress();
        messages.replaceChildren(...page.getElementById("messages").children);
        if (isMove) ignoreSecondTap();
      });
    });
  } catch (error) {
    if (!(error instanceof NoAnswer)) throw error;
    settle(false);
    warn("unsent");
  } finally {
    sending.delete(form);
    form.removeAttribute("aria-busy");
    schedule();
  }
}

function takeFromHand(form) {
  form.classList.add("made");
  if (!form.dataset.count) form.querySelector(".tile:has(:checked)")?.classList.add("gone");
}

function ignoreSecondTap() {
  document.body.classList.add("settling");
  setTimeout(() => document.body.classList.remove("settling"), SECOND_TAP);
}

async function refresh() {
  hurry();
  await inTurn(() => (isStale = true));
  await tick();
}

async function load(panel) {
  if (loadedPanels.has(panel.id)) return showChat();
  loadedPanels.add(panel.id);
  await refresh();
}

table.addEventListener("submit", (event) => {
  if (!("inPlace" in event.target.dataset)) return;
  event.preventDefault();
  sendInPlace(event.target, event.submitter);
});

table.addEventListener("input", ({ target }) => {
  if (!target.form) return;
  noteEdits(target.form);
  showChoices(table);
});

table.addEventListener("click", async (event) => {
  const panel = document.getElementById(event.target.closest("[data-opens]")?.dataset.opens);
  if (!panel) return;
  event.preventDefault();
  panel.open = true;
  await load(panel);
  panel.querySelector("summary").focus({ preventScroll: true });
  panel.scrollIntoView({ block: "center" });
});

table.addEventListener("click", (event) => {
  const earlier = event.target.closest("[data-earlier]")?.dataset.earlier;
  if (!earlier) return;
  event.preventDefault();
  chatFrom = earlier;
  refresh();
});

table.addEventListener("click", ({ target }) => {
  if (target.closest("#tabletop .felt")) hurry();
  if (target.id !== "sound") return;
  toggleSound();
  dress();
});

table.addEventListener(
  "toggle",
  ({ target }) => target.matches("[data-panel][open]") && load(target),
  { capture: true },
);

messages.addEventListener("click", () => messages.replaceChildren());

// Leaving the tab ends a look, so the next one starts from what had been seen by then.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) since = seen.mark;
});

keepNews(table, () => table.dataset.since, (kept) => {
  since = kept;
  refresh();
});

onReturn(tick);
setCountdown(table);
dress();
reportSeen();
schedule();
