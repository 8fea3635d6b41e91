// Buttons that call the server.

/** @import { Attributes } from "../base/dom.js" */
import { button } from "../base/dom.js";
import { attempt, toast } from "./toast.js";

/**
 * A second click does nothing until the first is done. It is never disabled, which would lose the focus.
 * @param {string} label
 * @param {() => Promise<unknown>} act
 * @param {Attributes} [attributes]
 */
export function action(label, act, attributes = {}) {
  const made = button(label, click, attributes);
  async function click() {
    if (made.ariaBusy === "true" || made.ariaDisabled === "true") return;
    made.ariaBusy = "true";
    await attempt(act);
    made.ariaBusy = "false";
  }
  return made;
}

/**
 * Puts something in the bin, and offers to take it out again.
 * @param {string} label
 * @param {string} name
 * @param {(deleted: boolean) => Promise<unknown>} setDeleted
 */
export function binAction(label, name, setDeleted) {
  const remove = async () => {
    await setDeleted(true);
    toast(`${name} is in the bin.`, { label: "Undo", act: () => setDeleted(false) });
  };
  return action(label, remove, { class: "quiet", "aria-label": `${label} ${name}` });
}
