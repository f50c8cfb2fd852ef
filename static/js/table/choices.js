// Reads the player's ticks back to them, and keeps what they have typed across a move.

const tappedSloughs = new Set();

const ticked = (form, name) => [...form.querySelectorAll(`[name="${name}"]:checked`)];
const draftKey = (field) => `${location.pathname} ${field.id}`;

export function showChoices(table) {
  const label = table.querySelector("[data-choice]");
  if (label) showMove(label.closest("form"), label);
  const plan = table.querySelector("#plan-form");
  if (plan) showSloughOrder(plan);
  for (const field of table.querySelectorAll("[data-draft]")) {
    const draft = sessionStorage.getItem(draftKey(field));
    if (draft !== null && draft !== field.value) field.value = draft;
  }
}

export function noteInput(field) {
  if ("draft" in field.dataset) sessionStorage.setItem(draftKey(field), field.value);
  if (field.name === "slough") {
    tappedSloughs.delete(field.value);
    tappedSloughs.add(field.value);
  }
  if (field.name === "follow") {
    for (const other of ticked(field.form, "follow")) {
      if (other !== field && other.value[0] === field.value[0]) other.checked = false;
    }
  }
}

export function forgetInput(form) {
  for (const field of form.querySelectorAll("[data-draft]")) {
    sessionStorage.removeItem(draftKey(field));
  }
  form.reset();
}

function showMove(form, label) {
  const chosen = ticked(form, "domino").map((input) => input.value);
  const wanted = Number(form.dataset.count || 1);
  let text = chosen.join(", ");
  if (chosen.length !== wanted) {
    text = wanted === 1 ? "· pick a domino" : `· ${chosen.length} of ${wanted} picked`;
  }
  label.textContent = ` ${text}`;
  form.classList.toggle("unready", chosen.length !== wanted);
}

function showSloughOrder(form) {
  const chosen = ticked(form, "slough");
  const saved = form.elements.order.value.split(" ").filter((name) => !tappedSloughs.has(name));
  const order = [...saved, ...tappedSloughs].filter((name) =>
    chosen.some((input) => input.value === name),
  );
  form.elements.order.value = order.join(" ");
  for (const input of chosen) input.parentNode.dataset.rank = order.indexOf(input.value) + 1;
}
