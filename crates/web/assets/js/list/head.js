// A list's headings, which sort it.

/** @import { Order } from "./rows.js" */
import { button, h } from "../base/dom.js";
import { BY_NAME } from "./rows.js";

/**
 * Figures sort from the largest, and names from A. A third click gives the file's order back.
 * @param {Order | undefined} order
 * @param {number} column
 * @returns {Order | undefined}
 */
function nextOrder(order, column) {
  const atFirst = column !== BY_NAME;
  if (order?.column !== column) return { column, descending: atFirst };
  return order.descending === atFirst ? { column, descending: !atFirst } : undefined;
}

/**
 * @param {{noun: string, columns: string[], order?: Order}} shape
 * @param {HTMLElement} tick
 * @param {(order: Order | undefined) => void} sort
 */
export function headings({ noun, columns, order }, tick, sort) {
  const heading = (/** @type {string} */ text, /** @type {number} */ column) => {
    const direction = order?.descending ? "descending" : "ascending";
    const attributes = {
      class: column === BY_NAME ? "name" : "figure",
      role: "columnheader",
      "aria-sort": order?.column === column && direction,
    };
    return h(
      "div",
      attributes,
      button(text, () => sort(nextOrder(order, column)), { class: "link" }),
    );
  };
  return [
    h("div", { class: "first", role: "columnheader" }, tick, h("span", { class: "unseen" }, "Included")),
    heading(noun[0].toUpperCase() + noun.slice(1), BY_NAME),
    h("div", { class: "drawing", role: "columnheader" }, h("span", { class: "unseen" }, "Range, drawn")),
    ...columns.map(heading),
  ];
}
