// Reads the player's ticks back to them.

const ticked = (form, name) => [...form.querySelectorAll(`[name="${name}"]:checked`)];

export function showChoices(table) {
  const label = table.querySelector("[data-choice]");
  if (label) showMove(label.closest("form"), label);
}

// The label's data-ready has a place for {dominoes}, and its data-unready for {picked}.
function showMove(form, label) {
  const chosen = ticked(form, "domino").map((input) => input.value);
  const isReady = chosen.length === Number(form.dataset.count || 1);
  const names = new Intl.ListFormat(document.documentElement.lang, { type: "unit", style: "short" });
  const [before, after] = label.dataset[isReady ? "ready" : "unready"]
    .replace("{picked}", chosen.length)
    .split("{dominoes}");
  const whole = Object.assign(document.createElement("span"), { className: "whole", textContent: names.format(chosen) });
  label.replaceChildren(before, ...(isReady ? [whole, after] : []));
  form.classList.toggle("unready", !isReady);
}
