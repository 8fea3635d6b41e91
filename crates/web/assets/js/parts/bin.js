// What was deleted, and can still be had back.

import { button, h } from "../base/dom.js";
import { action } from "./action.js";
import { askTo } from "./dialog.js";

/** @typedef {{name: string, restore: () => Promise<unknown>, purge: () => Promise<unknown>}} Binned */

/** @param {Binned} binned */
function confirmPurge({ name, purge }) {
  const confirm = action("Delete for good", () => purge().then(dialog.close), { class: "danger" });
  const dialog = askTo(`Delete ${name} for good?`, confirm, h("p", {}, "This cannot be undone."));
}

/** @param {Binned} binned */
function row(binned) {
  const { name, restore } = binned;
  const purge = button("Delete for good", () => confirmPurge(binned), {
    class: "quiet",
    "aria-label": `Delete for good: ${name}`,
  });
  const actions = h(
    "div",
    { class: "actions" },
    action("Restore", restore, { "aria-label": `Restore ${name}` }),
    purge,
  );
  return h("li", {}, h("div", { class: "subject" }, name), actions);
}

/** @param {Binned[]} contents */
export function bin(contents) {
  if (contents.length === 0) return undefined;
  return h(
    "details",
    { class: "bin" },
    h("summary", {}, `Bin (${contents.length})`),
    h("p", { class: "hint" }, "What has been here for 30 days is deleted for good."),
    h("ul", { class: "rows" }, ...contents.map(row)),
  );
}
