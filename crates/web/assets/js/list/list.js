// An answer's items, to search, sort and tick in or out.

/** @import { Line, Listing } from "#api" */
/** @import { LiveAnswer } from "../answer/live.js" */
/** @import { Page } from "../state/page.js" */
/** @import { Host } from "./row.js" */
/** @import { Arrangement } from "./rows.js" */
import { fill, h, setText } from "../base/dom.js";
import { report } from "../base/report.js";
import { counted } from "../base/words.js";
import { openDialog } from "../parts/dialog.js";
import { attempt } from "../parts/toast.js";
import { call } from "../server/api.js";
import { headings } from "./head.js";
import { cell, drawRow, figureCells } from "./row.js";
import { matching, rowsOf } from "./rows.js";
import { Ticks } from "./ticks.js";
import { RowWindow } from "./window.js";

const FIGURES_TO_A_NARROW_LINE = 4;
const LONGEST_HEADING_LINE = 10;

/**
 * @param {LiveAnswer} answer
 * @param {Line} line
 */
async function explain(answer, { key, name }) {
  const { list, revision } = await answer.current();
  const place = list?.lines.find((line) => line.key === key)?.place;
  if (place == null) return;
  const reasons = await call("GET", `${answer.path}/reasons`, { query: { place, revision } });
  openDialog(name, report(await reasons.text()));
}

/** @param {Listing} listing */
function shapeOf({ noun, columns, lines, groups }) {
  const longest = lines.reduce((most, { bar }) => Math.max(most, bar?.high ?? 0), 0);
  const showsGroups = groups.length === 0 && lines.some(({ group }) => group !== lines[0].group);
  return { noun, columns: columns.length, longest: longest || 1, showsGroups };
}

/**
 * The width of each column of figures in characters, from its longest text.
 * @param {Listing} listing
 */
function figureWidths({ columns, lines, groups, total }) {
  const all = [...lines.map(({ cells }) => cells), ...groups.map(({ cells }) => cells), total];
  const widthOf = (/** @type {string} */ heading, /** @type {number} */ place) => {
    const least = Math.min(heading.length, LONGEST_HEADING_LINE);
    return all.reduce((most, cells) => Math.max(most, cells[place]?.text.length ?? 0), least);
  };
  return columns.map((heading, place) => widthOf(heading, place) + 2);
}

/**
 * @param {HTMLElement} table
 * @param {Listing} listing
 */
function fitColumns({ style }, listing) {
  const widths = figureWidths(listing);
  const shares = widths.slice(0, FIGURES_TO_A_NARROW_LINE).map((width) => `minmax(0, ${width}fr)`);
  style.setProperty("--figures", widths.map((width) => `${width}ch`).join(" "));
  style.setProperty("--narrow-figures", shares.join(" "));
  style.setProperty("--narrow-lines", String(Math.ceil(widths.length / FIGURES_TO_A_NARROW_LINE)));
}

class ItemList {
  /** @type {Arrangement} */
  #arrangement = { search: "", shut: new Set() };
  /** @type {Listing | undefined} */
  #listing;
  /** @type {Line[]} */
  #found = [];
  #shape = { noun: "", columns: 0, longest: 1, showsGroups: false };
  #title = h("h2");
  #count = h("span", { class: "hint", role: "status" });
  #head = h("div", { class: "row heading", role: "row", "aria-rowindex": 1 });
  #total = h("div", { class: "row total", role: "row" });
  #table = h("div", { class: "items", role: "table", "aria-label": "Items" });
  #ticks;
  #all;
  #window;

  /**
   * @param {Page} page
   * @param {LiveAnswer} answer
   * @param {Ticks} ticks
   */
  constructor(page, answer, ticks) {
    this.#ticks = ticks;
    this.#all = ticks.box();
    const host = this.#host(answer);
    this.#window = new RowWindow(
      this.#table,
      (/** @type {import("./rows.js").Row} */ row) => drawRow(host, row),
      page.signal,
    );
    this.#table.append(this.#head, this.#window.body, this.#total);
    const oninput = () => this.#arrange({ search: search.value.trim() });
    /** @type {HTMLInputElement} */
    const search = h("input", { type: "search", placeholder: "Search", "aria-label": "Search the items", oninput });
    const top = h("div", { class: "list-top" }, h("div", {}, this.#title, this.#count), search);
    this.element = h("section", { class: "card list-card", hidden: true }, top, this.#table);
  }

  /**
   * @param {LiveAnswer} answer
   * @returns {Host}
   */
  #host(answer) {
    const { shut } = this.#arrangement;
    return {
      ticks: this.#ticks,
      shape: () => this.#shape,
      explain: answer.question === "plan" ? undefined : (line) => attempt(() => explain(answer, line)),
      isShut: (group) => shut.has(group),
      toggle: (group) => {
        if (!shut.delete(group)) shut.add(group);
        this.#layOut();
      },
    };
  }

  /** @param {Partial<Arrangement>} change */
  #arrange(change) {
    Object.assign(this.#arrangement, change);
    this.#table.scrollTop = 0;
    this.#layOut();
  }

  /** @param {Listing | undefined} listing */
  show(listing) {
    this.element.hidden = !listing;
    if (listing === this.#listing) return this.#showTicks(true);
    this.#listing = listing;
    if (!listing) return;
    this.#shape = shapeOf(listing);
    fitColumns(this.#table, listing);
    setText(this.#title, listing.title);
    this.#total.hidden = listing.total.length === 0;
    fill(
      this.#total,
      cell("first"),
      cell("name", "Total"),
      cell("drawing"),
      ...figureCells(listing.total, listing.columns.length),
    );
    this.#layOut();
  }

  #layOut() {
    if (!this.#listing) return;
    const { search, order } = this.#arrangement;
    this.#found = matching(this.#listing.lines, search);
    const rows = rowsOf(this.#listing, this.#found, this.#arrangement);
    const sort = (/** @type {Arrangement["order"]} */ next) => this.#arrange({ order: next });
    fill(this.#head, ...headings({ ...this.#listing, order }, this.#all.element, sort));
    this.#table.ariaRowCount = String(rows.length + 2);
    this.#window.show(rows);
    this.#showTicks(false);
  }

  /** @param {boolean} inRowsToo */
  #showTicks(inRowsToo) {
    if (!this.#listing) return;
    const { lines, noun } = this.#listing;
    const leftOut = lines.length - this.#ticks.countIn(lines);
    const found = this.#arrangement.search ? `${this.#found.length.toLocaleString("en")} of ` : "";
    setText(
      this.#count,
      `${found}${counted(lines.length, noun)}${leftOut > 0 ? `, ${leftOut.toLocaleString("en")} left out` : ""}`,
    );
    this.#all.show(this.#found, "all that are listed");
    if (inRowsToo) this.#window.show();
  }
}

/**
 * After a failure it stays without its figures, since a tick may be what puts that right.
 * @param {Page} page
 * @param {LiveAnswer} answer
 */
export function itemList(page, answer) {
  const ticks = new Ticks(page);
  const list = new ItemList(page, answer, ticks);
  /** @type {Listing | undefined} */
  let shown;
  let ticksShown = ticks.version;
  page.watch(() => {
    const listing = answer.lastView?.list ?? undefined;
    list.element.classList.toggle("outdated", Boolean(answer.failure));
    if (listing !== shown || ticks.version !== ticksShown) list.show(listing);
    shown = listing;
    ticksShown = ticks.version;
  });
  return list.element;
}
