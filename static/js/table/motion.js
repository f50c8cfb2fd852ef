// When the trick that this tab was showing has been won, shows it whole and sweeps it to its taker.

export function sweepWonTrick(table) {
  const { url, round, trick } = table.dataset;
  const shown = sessionStorage.getItem(`${url} trick`);
  sessionStorage.setItem(`${url} trick`, `${round}.${trick}`);
  const last = table.querySelector("#last-trick");
  if (!last || shown !== `${round}.${last.dataset.trick}`) return;
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;

  // It lives outside #table, where the next update can't cut it short.
  const won = last.querySelector(".flower").cloneNode(true);
  const open = table.querySelector("#tabletop .flower");
  const { left, top, width, height } = open.getBoundingClientRect();
  won.classList.replace("small", "won");
  won.inert = true;
  won.style.setProperty("--taker", getComputedStyle(last.querySelector(".best")).getPropertyValue("--angle"));
  won.style.setProperty("inset", `${top + scrollY}px auto auto ${left + scrollX}px`);
  won.style.setProperty("width", `${width}px`);
  won.style.setProperty("height", `${height}px`);
  won.addEventListener("animationend", () => won.remove());
  document.querySelector(".flower.won")?.remove();
  document.body.append(won);
}
