// All that the user has told the reader. Each can be taken back, even when its column has gone.

/** @import { Edit } from "#api" */
/** @import { Page } from "../state/page.js" */
import { button, h } from "../base/dom.js";
import { listOf } from "../parts/fields.js";
import { labelOf } from "../parts/options.js";

/**
 * @param {Page} page
 * @param {string} text
 * @param {Edit} undo
 */
function chip({ space }, text, undo) {
  return h(
    "li",
    {},
    h("span", {}, text),
    button("×", () => space.edit(undo), { class: "quiet", "aria-label": `Take back ${text}` }),
  );
}

/**
 * @param {Page} page
 * @param {string} option
 * @param {unknown} value
 */
function chips(page, option, value) {
  const label = labelOf(option);
  if (Array.isArray(value)) {
    return value.map((one) =>
      chip(page, `${label}: ${one}`, { action: "remove", section: "reading", option, values: [one] }),
    );
  }
  const text = value === true ? label : `${label}: ${listOf(value)}`;
  return [chip(page, text, { action: "set", section: "reading", option, value: null })];
}

/** @param {Page} page */
export function corrections(page) {
  const all = () => Object.entries(page.space.section("reading")).filter(([option]) => option !== "today");
  const list = page.region(
    all,
    (entries) => entries.flatMap(([option, value]) => chips(page, option, value)),
    h("ul", { class: "corrections" }),
  );
  return page.when(() => all().length, h("section", { class: "group" }, h("h2", {}, "Your corrections"), list));
}
