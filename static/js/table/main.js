// Keeps the table fresh. Everything here is a convenience: the page works without it.

import { isLooking, noteChange, onReturn, pollDelay } from "./attention.js";
import { forgetInput, noteInput, showChoices } from "./choices.js";
import { morph } from "./morph.js";
import { sweepWonTrick } from "./motion.js";

const HEARTBEAT = 20_000;
const NO_ANSWER = "The site didn’t answer. Check your connection, and try again.";

const table = document.getElementById("table");
const messages = document.getElementById("messages");
const openPanels = () => [...table.querySelectorAll("[data-panel][open]")].map(({ id }) => id);
const mark = () => `${table.dataset.round}.${table.dataset.plays}`;
const request = (url, options) => fetch(url, { signal: AbortSignal.timeout(20_000), ...options });

// A panel that has been opened stays loaded, so closing it loses nothing.
const loadedPanels = new Set(openPanels());
let since = table.dataset.since;
let seen = { mark: since, at: 0 };
let isStale = false;
let timer;

// Requests run one at a time, so an old page never overwrites a newer one.
let queue = Promise.resolve();
const inTurn = (task, onFailure = () => {}) => (queue = queue.then(task).catch(onFailure));

function withOutlook(url) {
  return since ? `${url}?open=${[...loadedPanels]}&since=${since}` : url;
}

async function readPage(response) {
  if (response.status >= 500) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (page.getElementById("table")) return page;
  // Signed out, or no longer at this table: the server's own page says which.
  location.assign(table.dataset.url);
  throw new Error("Not a table");
}

function show(page) {
  const { version, round, trick } = table.dataset;
  morph(table, page.getElementById("table"));
  document.title = page.title;
  if (version !== table.dataset.version) noteChange();
  if (round !== table.dataset.round || trick !== table.dataset.trick) messages.replaceChildren();
  showChoices(table);
  sweepWonTrick(table);
}

async function poll() {
  if (!isStale) {
    const response = await request(table.dataset.poll);
    if (response.status >= 500 || (await response.text()) === table.dataset.version) return;
  }
  isStale = true;
  show(await readPage(await request(withOutlook(table.dataset.url))));
  isStale = false;
}

async function tick() {
  clearTimeout(timer);
  await inTurn(poll);
  reportSeen();
  schedule();
}

function schedule() {
  clearTimeout(timer);
  timer = setTimeout(tick, pollDelay("quick" in table.dataset));
}

function reportSeen() {
  if (!table.dataset.seen || !isLooking()) return;
  const chat = unreadChatInView();
  const isNews = seen.mark !== mark() || (chat && chat !== seen.chat);
  if (!isNews && Date.now() - seen.at < HEARTBEAT) return;
  seen = { mark: mark(), chat, at: Date.now() };
  const { round, plays } = table.dataset;
  const body = new URLSearchParams({ round, plays, ...(chat && { chat }) });
  const headers = { "X-CSRFToken": document.getElementById("csrf").value };
  inTurn(async () => {
    await request(table.dataset.seen, { method: "POST", body, headers });
    if (chat) isStale = true;
  });
}

function unreadChatInView() {
  const log = table.querySelector("#chat[open] [data-unread]");
  const box = log?.getBoundingClientRect();
  return box && box.bottom > 0 && box.top < innerHeight ? log.dataset.unread : undefined;
}

async function sendInPlace(form, button) {
  if (form.isSending) return;
  form.isSending = true;
  const typed = () => [...form.querySelectorAll("[data-draft]")].map(({ value }) => value).join();
  const sent = typed();
  const url = button?.getAttribute("formaction") ?? form.action;
  const body = new URLSearchParams(new FormData(form, button));
  await inTurn(async () => {
    const response = await request(withOutlook(url), { method: "POST", body });
    const page = await readPage(response);
    if (response.redirected && typed() === sent) forgetInput(form);
    show(page);
    messages.replaceChildren(...page.getElementById("messages").children);
  }, complain);
  form.isSending = false;
  schedule();
}

function complain() {
  const notice = document.createElement("p");
  Object.assign(notice, { className: "notice error", role: "alert", textContent: NO_ANSWER });
  messages.replaceChildren(notice);
}

async function load(panel) {
  if (loadedPanels.has(panel.id)) return;
  loadedPanels.add(panel.id);
  isStale = true;
  await tick();
}

table.addEventListener("submit", (event) => {
  const form = event.target;
  if ("inPlace" in form.dataset) {
    event.preventDefault();
    sendInPlace(form, event.submitter);
  } else if ("count" in form.dataset) {
    const panels = openPanels();
    form.action = table.dataset.url + (panels.length ? `?open=${panels}` : "");
  }
});

table.addEventListener("input", ({ target }) => {
  noteInput(target);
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

onReturn(tick);
showChoices(table);
sweepWonTrick(table);
reportSeen();
schedule();
