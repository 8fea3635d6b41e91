// A part of the page that follows a workspace for as long as it is shown.

/** @import { Child } from "../base/dom.js" */
/** @import { Space } from "./space.js" */
import { addressOf } from "../base/address.js";
import { fill, h } from "../base/dom.js";

export class Page {
  /**
   * @param {Space} space
   * @param {AbortSignal} signal
   */
  constructor(space, signal) {
    this.space = space;
    this.signal = signal;
  }

  /** How the workspace's files were read, once that is known. */
  get basis() {
    return this.space.basis.result;
  }

  /** @param {string[]} parts */
  address(...parts) {
    return addressOf(this.space.id, ...parts);
  }

  /**
   * Calls this now, and whenever anything may have changed.
   * @param {() => void} update
   */
  watch(update) {
    this.space.addEventListener("change", update, { signal: this.signal });
    update();
  }

  /**
   * An element whose content is built again whenever some plain data changes.
   * @template Data
   * @param {() => Data} select
   * @param {(data: Data, page: Page) => Child | Child[]} build
   * @param {HTMLElement} [holder]
   */
  region(select, build, holder = h("div")) {
    /** @type {string | undefined} */
    let shown;
    let replaced = new AbortController();
    this.watch(() => {
      const data = select();
      const key = typeof data === "string" ? `"${data}` : JSON.stringify([data]);
      if (key === shown) return;
      shown = key;
      replaced.abort();
      replaced = new AbortController();
      const inner = new Page(this.space, AbortSignal.any([this.signal, replaced.signal]));
      fill(holder, ...[build(data, inner)].flat());
    });
    return holder;
  }

  /**
   * Some content that is shown only while something holds.
   * @param {() => unknown} holds
   * @param {Child[]} content
   */
  when(holds, ...content) {
    const holder = h("div", { class: "conditional" }, ...content);
    this.watch(() => {
      holder.hidden = !holds();
    });
    return holder;
  }
}
