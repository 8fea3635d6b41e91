// A passing message about what was just done.

import { button, byId, fill, h } from "../base/dom.js";
import { sentence } from "../base/words.js";
import { Failure } from "../server/api.js";

const SHOWN_MS = 12_000;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

function dismiss() {
  clearTimeout(timer);
  fill(byId("toast"));
}

/**
 * @param {string} text
 * @param {{label: string, act: () => unknown}} [offer]
 */
export function toast(text, offer) {
  dismiss();
  const accept = () => {
    dismiss();
    attempt(async () => offer?.act());
  };
  const close = button("×", dismiss, { "aria-label": "Dismiss" });
  fill(byId("toast"), h("span", {}, text), offer && button(offer.label, accept), close);
  timer = setTimeout(dismiss, SHOWN_MS);
}

/**
 * It stays until it is dismissed.
 * @param {Failure} failure
 */
export function showFailure({ refusal }) {
  // A dialog would lie over it.
  document.querySelector("dialog")?.close();
  toast(`${sentence(refusal.error)} ${sentence(refusal.help)}`);
  clearTimeout(timer);
}

/** @param {() => Promise<unknown>} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    showFailure(Failure.of(error));
  }
}
