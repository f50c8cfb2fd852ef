// Reads the player's ticks back to them.

const ticked = (form, name) => [...form.querySelectorAll(`[name="${name}"]:checked`)];

export function showChoices(table) {
  const label = table.querySelector("[data-choice]");
  if (label) showMove(label.closest("form"), label);
  const plan = table.querySelector("#plan-form");
  if (plan) showSloughOrder(plan);
}

/** What one tick means for the rest of its form. */
export function followTick(field) {
  if (field.name === "slough") {
    const { order } = field.form.elements;
    const others = order.value.split(" ").filter((name) => name && name !== field.value);
    order.value = [...others, ...(field.checked ? [field.value] : [])].join(" ");
  }
  if (field.name === "follow") {
    for (const other of ticked(field.form, "follow")) {
      if (other !== field && other.value[0] === field.value[0]) other.checked = false;
    }
  }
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

function showSloughOrder(form) {
  const chosen = ticked(form, "slough");
  const isChosen = (name) => chosen.some((input) => input.value === name);
  const order = form.elements.order.value.split(" ").filter(isChosen);
  for (const input of chosen) input.parentNode.dataset.rank = order.indexOf(input.value) + 1;
}
