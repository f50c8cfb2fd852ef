// Keeps the table fresh. Everything here is a convenience: the page works without it.

import { NoAnswer, allClear, ask, inTouch, parse, warn } from "../connection.js";
import { isLooking, noteChange, onReturn, pollDelay } from "./attention.js";
import { post, readThrough, showChat } from "./chat.js";
import { followTick, showChoices } from "./choices.js";
import { bodyOf, editsOf, forgetter, noteEdits, rebase, showEdits } from "./edits.js";
import { morph } from "./morph.js";
import { sweepWonTrick } from "./motion.js";
import { keepNews } from "./news.js";

const HEARTBEAT = 20_000;
const POLL_PATIENCE = 8_000;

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
  const parts = Object.entries({ open: [...loadedPanels].join(), from: chatFrom, ...outlook });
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

function show(page) {
  const { version, round, trick } = table.dataset;
  morph(table, page.getElementById("table"));
  document.title = page.title;
  if (version !== table.dataset.version) noteChange();
  if (round !== table.dataset.round || trick !== table.dataset.trick) {
    messages.replaceChildren();
    allClear();
  }
  dress();
}

/** Adds what only this tab knows to what the site sent. */
function dress() {
  showEdits(table);
  showChoices(table);
  showChat();
  sweepWonTrick(table);
}

async function poll() {
  const answer = isStale ? null : await ask(table.dataset.poll, { patience: POLL_PATIENCE });
  await inTurn(async () => {
    if (!isStale && answer?.text === table.dataset.version) return;
    isStale = true;
    const { page } = await fetchPage(withOutlook(table.dataset.url));
    isStale = false;
    show(page);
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
  timer = setTimeout(tick, pollDelay("quick" in table.dataset));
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
  if (sending.has(form) && !isChat) return;
  const isMove = "count" in form.dataset;
  const url = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const body = bodyOf(form, button);
  const settle = isChat ? post(form) : () => {};
  const [sent, forget] = [editsOf(form), forgetter(form)];
  sending.add(form);
  form.setAttribute("aria-busy", "true");
  allClear();
  try {
    await inTurn(async () => {
      // News starts afresh from a move, as it does for a page that is loaded.
      const { page, response } = await fetchPage(withOutlook(url, isMove ? {} : undefined), { method: "POST", body });
      const wasTaken = response.redirected;
      if (wasTaken && editsOf(form) === sent) forget();
      if (wasTaken && isMove) since = page.getElementById("table").dataset.since;
      settle(wasTaken);
      show(page);
      rebase(form, !wasTaken);
      dress();
      messages.replaceChildren(...page.getElementById("messages").children);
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

async function refresh() {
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
  followTick(target);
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
dress();
reportSeen();
schedule();
