// Which items are ticked in.

/** @import { Line } from "#api" */
/** @import { Page } from "../state/page.js" */
import { h } from "../base/dom.js";
import { listOf } from "../parts/fields.js";

export class Ticks {
  /** @type {Set<string>} */
  #leftOut = new Set();
  #revision = -1;
  #space;
  /** It rises with every change. */
  version = 0;

  /** @param {Page} page */
  constructor(page) {
    const { space } = page;
    this.#space = space;
    page.watch(() => {
      if (!space.edits.isEmpty || space.now.revision === this.#revision) return;
      this.#revision = space.now.revision;
      this.#leftOut = new Set(listOf(space.choice("work", "leave_out")));
      this.version += 1;
    });
  }

  /** @param {Line[]} lines */
  countIn(lines) {
    return lines.reduce((count, { key }) => count + Number(!this.#leftOut.has(key)), 0);
  }

  /**
   * @param {Line[]} lines
   * @param {boolean} areIn
   */
  #set(lines, areIn) {
    const values = lines.map(({ key }) => key);
    for (const key of values) {
      if (areIn) this.#leftOut.delete(key);
      else this.#leftOut.add(key);
    }
    this.version += 1;
    // What is stored is taken up again afterwards, even if the edit was refused.
    this.#revision = -1;
    this.#space.edit({ action: areIn ? "remove" : "add", section: "work", option: "leave_out", values });
  }

  /** A box that ticks some lines in or out. */
  box() {
    /** @type {Line[]} */
    let own = [];
    /** @type {HTMLInputElement} */
    const input = h("input", { type: "checkbox", onchange: () => this.#set(own, input.checked) });
    /**
     * @param {Line[]} lines
     * @param {string} name
     */
    const show = (lines, name) => {
      own = lines;
      const count = this.countIn(lines);
      input.checked = count > 0 && count === lines.length;
      input.indeterminate = count > 0 && count < lines.length;
      input.ariaLabel = `Include ${name}`;
    };
    return { element: h("label", { class: "ticking" }, input), show };
  }
}
