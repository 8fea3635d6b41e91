// One row of a list.

/** @import { Bar, Cell, Line } from "#api" */
/** @import { Child } from "../base/dom.js" */
/** @import { Row } from "./rows.js" */
/** @import { Ticks } from "./ticks.js" */
/** @import { Drawn } from "./window.js" */
import { button, fill, h } from "../base/dom.js";
import { counted } from "../base/words.js";

/**
 * What rows need of their list.
 * @typedef {object} Host
 * @property {Ticks} ticks
 * @property {() => {noun: string, columns: number, longest: number, showsGroups: boolean}} shape
 * @property {((line: Line) => void) | undefined} explain
 * @property {(group: string) => boolean} isShut
 * @property {(group: string) => void} toggle
 */

const VERDICTS = { safe: "Safe", at_risk: "At risk", out: "Out" };

/**
 * @param {string} kind
 * @param {Child[]} content
 */
export function cell(kind, ...content) {
  return h("div", { class: kind, role: "cell" }, ...content);
}

/**
 * @param {Cell[]} cells
 * @param {number} count
 */
export function figureCells(cells, count) {
  return Array.from({ length: count }, (_, place) => cell("figure", cells[place]?.text));
}

/**
 * @param {Bar} bar
 * @param {number} longest
 */
function rangeBar(bar, longest) {
  const drawn = h("span", { class: "bar" });
  for (const [name, value] of Object.entries(bar)) drawn.style.setProperty(`--${name}`, `${(100 * value) / longest}%`);
  return drawn;
}

/**
 * A row whose first two cells stay, so that a click on them is not lost when its figures change.
 * @param {string} kind
 * @param {HTMLElement} tick
 * @param {Child[]} name
 */
function frame(kind, tick, ...name) {
  const kept = [cell("first", tick), cell("name", ...name)];
  const element = h("div", { class: `row ${kind}`, role: "row" }, ...kept);
  const setRest = (/** @type {HTMLElement[]} */ cells) => {
    for (const old of [...element.children].slice(kept.length)) old.remove();
    element.append(...cells);
  };
  return { element, setRest };
}

/**
 * @param {Host} host
 * @returns {Drawn<Row>}
 */
function itemRow(host) {
  /** @type {Line} */
  let line;
  let shown = "";
  const tick = host.ticks.box();
  const { explain } = host;
  const name = explain ? button("", () => explain(line), { class: "link" }) : h("span");
  const tags = h("span", { class: "tags" });
  const { element, setRest } = frame("item", tick.element, name, tags);
  const show = (/** @type {Row} */ row) => {
    if (row.kind !== "item") return;
    line = row.line;
    const { columns, longest, showsGroups } = host.shape();
    const content = JSON.stringify([line, host.shape(), host.ticks.countIn([line])]);
    if (content === shown) return;
    shown = content;
    const id = line.id && line.id !== line.name ? line.id : "";
    const whole = `${id} ${line.name}`.trim();
    if (name.title !== whole) fill(name, id && h("bdi", { class: "id" }, `${id} `), h("bdi", {}, line.name));
    name.title = whole;
    name.ariaDisabled = explain && line.place == null ? "true" : null;
    tick.show([line], whole);
    element.classList.toggle("left-out", host.ticks.countIn([line]) === 0);
    element.dataset.verdict = line.verdict ?? "";
    const verdict = line.verdict && h("span", { class: `badge ${line.verdict}` }, VERDICTS[line.verdict]);
    fill(tags, showsGroups && h("bdi", { class: "hint" }, line.group), verdict);
    setRest([cell("drawing", line.bar && rangeBar(line.bar, longest)), ...figureCells(line.cells, columns)]);
  };
  return { element, show };
}

/**
 * @param {Host} host
 * @param {string} group
 * @returns {Drawn<Row>}
 */
function groupRow(host, group) {
  const tick = host.ticks.box();
  const name = button(group, () => host.toggle(group), { class: "link fold" });
  const count = h("span", { class: "tags hint" });
  const { element, setRest } = frame("subtotal", tick.element, name, count);
  const show = (/** @type {Row} */ row) => {
    if (row.kind !== "group") return;
    const { noun, columns } = host.shape();
    tick.show(row.lines, `all of ${group}`);
    name.ariaExpanded = String(!host.isShut(group));
    count.textContent = counted(row.lines.length, noun);
    setRest([cell("drawing"), ...figureCells(row.cells, columns)]);
  };
  return { element, show };
}

/**
 * @param {Host} host
 * @param {Row} row
 * @returns {Drawn<Row>}
 */
export function drawRow(host, row) {
  if (row.kind === "item") return itemRow(host);
  if (row.kind === "group") return groupRow(host, row.name);
  return { element: h("div", { class: "row cut", role: "row" }, cell("", row.text)), show: () => {} };
}
