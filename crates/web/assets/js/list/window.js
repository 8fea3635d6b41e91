// Draws only the rows that are in sight, so that a long list costs no more than a short one.

import { h } from "../base/dom.js";

const ROWS_BEYOND_SIGHT = 12;
const FIRST_GUESS_PX = 40;

/**
 * @template Row
 * @typedef {{element: HTMLElement, show: (row: Row) => void}} Drawn
 */

/**
 * A row keeps its element while it stays in sight, and so keeps the focus. All are of one height.
 * @template {{key: string}} Row
 */
export class RowWindow {
  body = h("div", { class: "body", role: "rowgroup" });
  /** @type {Row[]} */
  #rows = [];
  /** @type {Map<string, Drawn<Row>>} */
  #drawn = new Map();
  #height = FIRST_GUESS_PX;
  #viewport;
  #make;

  /**
   * @param {HTMLElement} viewport
   * @param {(row: Row) => Drawn<Row>} make
   * @param {AbortSignal} signal
   */
  constructor(viewport, make, signal) {
    this.#viewport = viewport;
    this.#make = make;
    viewport.addEventListener("scroll", () => this.#draw(false));
    const observer = new ResizeObserver(() => requestAnimationFrame(() => this.#draw(false)));
    observer.observe(viewport);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /** @param {Row[]} rows */
  show(rows = this.#rows) {
    this.#rows = rows;
    this.#draw(true);
  }

  /** @param {boolean} haveChanged Whether rows that are drawn may have. */
  #draw(haveChanged) {
    this.#height = this.body.firstElementChild?.getBoundingClientRect().height || this.#height;
    this.body.style.height = `${this.#rows.length * this.#height}px`;
    const first = Math.max(0, Math.floor(this.#viewport.scrollTop / this.#height) - ROWS_BEYOND_SIGHT);
    const count = Math.ceil(innerHeight / this.#height) + 2 * ROWS_BEYOND_SIGHT;
    const wanted = this.#rows.slice(first, first + count);
    this.body.style.paddingTop = `${first * this.#height}px`;
    this.#keepOnly(wanted);
    let next = this.body.firstElementChild;
    for (const [offset, row] of wanted.entries()) {
      const known = this.#drawn.get(row.key);
      const drawn = known ?? this.#make(row);
      this.#drawn.set(row.key, drawn);
      if (!known || haveChanged) drawn.show(row);
      // The header is the first row.
      drawn.element.ariaRowIndex = String(first + offset + 2);
      if (drawn.element === next) next = next.nextElementSibling;
      else this.body.insertBefore(drawn.element, next);
    }
  }

  /** @param {Row[]} wanted */
  #keepOnly(wanted) {
    const keys = new Set(wanted.map(({ key }) => key));
    for (const [key, { element }] of this.#drawn) {
      if (keys.has(key)) continue;
      element.remove();
      this.#drawn.delete(key);
    }
  }
}
