// What the player has ticked or typed and not yet sent. It is laid over each fresh copy of a form,
// and a form with no edits shows what the site has saved.
//
// A form's data-key names what it answers, and its edits go when that changes. A hidden `based_on`
// is sent as it was when the edits began. Those of a form with data-draft outlive the page.

const { owner, url } = document.getElementById("table").dataset;
export const OWN_DRAFTS = `draft ${owner} `;
const DRAFTS_HERE = `${OWN_DRAFTS}${url} `;

const edits = new Map();
for (const [key, stored] of Object.entries(sessionStorage)) {
  if (key.startsWith(DRAFTS_HERE)) edits.set(key.slice(DRAFTS_HERE.length), JSON.parse(stored));
  // Whoever used this tab before must leave nothing behind.
  else if (owner && !key.startsWith(OWN_DRAFTS)) sessionStorage.removeItem(key);
}

const formKey = (form) => `${form.id} ${form.dataset.key ?? ""}`;
const fieldKey = (field) => `${field.name} ${field.closest("[data-key]")?.dataset.key ?? ""}`;
const isTick = (field) => field.type === "checkbox" || field.type === "radio";
const stampOf = (form) => form.elements.based_on?.value;
const fieldsOf = (form) => form.querySelectorAll("textarea, input:not([type=hidden]), [data-edited]");

export const editsOf = (form) => edits.get(formKey(form));

function keep(form, edit) {
  edits.set(formKey(form), edit);
  if ("draft" in form.dataset) sessionStorage.setItem(DRAFTS_HERE + formKey(form), JSON.stringify(edit));
}

export function noteEdits(form) {
  const values = {};
  for (const field of fieldsOf(form)) {
    values[fieldKey(field)] ??= [];
    if (!isTick(field) || field.checked) values[fieldKey(field)].push(field.value);
  }
  keep(form, { basedOn: stampOf(form), ...editsOf(form), values });
}

/** Returns a function that forgets them, which still works once the form has left the page. */
export function forgetter(form) {
  const key = formKey(form);
  return () => {
    edits.delete(key);
    sessionStorage.removeItem(DRAFTS_HERE + key);
  };
}

/** The site has answered this form, so the player has seen, or has just made, what is saved. */
export function rebase(form, wasRefused) {
  const edit = editsOf(form);
  if (!edit) return;
  const wasOvertaken = wasRefused && (edit.wasOvertaken || edit.basedOn !== stampOf(form));
  keep(form, { ...edit, basedOn: stampOf(form), wasOvertaken });
}

export function bodyOf(form, button) {
  const body = new URLSearchParams(new FormData(form));
  // FormData takes the button itself only from Safari 16.4.
  if (button?.name) body.append(button.name, button.value);
  if (editsOf(form)?.basedOn) body.set("based_on", editsOf(form).basedOn);
  return body;
}

export function showEdits(table) {
  for (const form of table.querySelectorAll("form[data-in-place]")) {
    const edit = editsOf(form);
    for (const field of fieldsOf(form)) {
      const values = edit?.values[fieldKey(field)];
      if (isTick(field)) {
        field.checked = !field.disabled && (values?.includes(field.value) ?? field.defaultChecked);
      } else {
        const value = values?.[0] ?? field.defaultValue;
        if (field.value !== value) field.value = value;
      }
    }
    for (const note of form.querySelectorAll("[data-if-overtaken]")) {
      note.hidden = !edit || (edit.basedOn === stampOf(form) && !edit.wasOvertaken);
    }
  }
}
