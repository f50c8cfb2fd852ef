// Keeps "Since you last looked" through a visit to one of its own links.

import { OWN_DRAFTS } from "./edits.js";

const key = (table) => `${OWN_DRAFTS}news ${table.dataset.url}`;

/** `since` gives the mark that the news starts from, and `restore` is called with it on return. */
export function keepNews(table, since, restore) {
  table.addEventListener("click", ({ target }) => {
    if (target.closest("#news a")) sessionStorage.setItem(key(table), since());
  });
  addEventListener("pageshow", () => {
    const kept = sessionStorage.getItem(key(table));
    sessionStorage.removeItem(key(table));
    if (kept) restore(kept);
  });
}
