/** @import { Child } from "../base/dom.js" */
import { button, h, newId } from "../base/dom.js";

/**
 * Opens a dialog, which gives the focus back when it closes.
 * @param {string} title
 * @param {Child[]} content
 */
export function openDialog(title, ...content) {
  const id = newId();
  const close = button("×", () => dialog.close(), { class: "quiet close", "aria-label": "Close" });
  const dialog = h("dialog", { "aria-labelledby": id }, h("h2", { id }, title), ...content, close);
  const closed = new AbortController();
  dialog.addEventListener("close", () => {
    closed.abort();
    dialog.remove();
  });
  addEventListener("popstate", () => dialog.close(), { signal: closed.signal });
  document.body.append(dialog);
  dialog.showModal();
  return { close: () => dialog.close(), signal: closed.signal };
}

/**
 * A dialog with one button, which Enter presses too.
 * @param {string} title
 * @param {HTMLButtonElement} confirm
 * @param {Child[]} content
 */
export function askTo(title, confirm, ...content) {
  confirm.type = "submit";
  const form = h(
    "form",
    {},
    ...content,
    h(
      "div",
      { class: "actions" },
      confirm,
      button("Cancel", () => dialog.close()),
    ),
  );
  form.addEventListener("submit", (event) => event.preventDefault());
  const dialog = openDialog(title, form);
  return dialog;
}
