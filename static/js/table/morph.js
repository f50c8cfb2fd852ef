// Brings part of the page in line with a fresh copy while keeping its elements, so that the focus,
// ticks, typed text and open panels stay. An element is replaced when its id or data-key changes,
// and one with data-scripted is left to the script that fills it.

const KEPT_ATTRIBUTES = new Set(["open", "tabindex", "aria-busy"]);

const keyOf = (node) => (node.id ? `${node.id} ${node.dataset.key ?? ""}` : "");

export function morph(current, fresh) {
  const focusPath = [];
  for (let node = document.activeElement; current.contains(node); node = node.parentNode) {
    focusPath.push(node);
  }
  update(current, fresh);
  const survivor = focusPath.find((node) => node.isConnected);
  if (survivor && survivor !== focusPath[0]) {
    survivor.tabIndex = -1;
    survivor.focus({ preventScroll: true });
  }
}

function update(current, fresh) {
  if (current.dataset?.scripted !== undefined || current.isEqualNode(fresh)) return;
  if (!(current instanceof HTMLElement)) {
    current.replaceWith(fresh);
    return;
  }
  for (const name of new Set([...current.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (KEPT_ATTRIBUTES.has(name) || value === current.getAttribute(name)) continue;
    if (value === null) current.removeAttribute(name);
    else current.setAttribute(name, value);
  }
  updateChildren(current, [...fresh.childNodes]);
}

// Nothing is ever moved, because moving an element takes the focus from it.
function updateChildren(parent, wanted) {
  const keys = new Set(wanted.map(keyOf));
  for (const child of [...parent.children]) {
    if (keyOf(child) && !keys.has(keyOf(child))) child.remove();
  }
  const left = [...parent.childNodes];
  for (const fresh of wanted) {
    const at = findMatch(left, fresh);
    if (at < 0) {
      parent.insertBefore(fresh, left[0] ?? null);
    } else {
      left.splice(0, at).forEach((skipped) => skipped.remove());
      update(left.shift(), fresh);
    }
  }
  left.forEach((extra) => extra.remove());
}

function findMatch(candidates, fresh) {
  for (const [at, node] of candidates.entries()) {
    if (node.nodeName === fresh.nodeName && keyOf(node) === keyOf(fresh)) return at;
    const mayLookFurther = keyOf(fresh) || (fresh instanceof Element && !keyOf(node));
    if (!mayLookFurther) break;
  }
  return -1;
}
