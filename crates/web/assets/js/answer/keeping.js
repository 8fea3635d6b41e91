// Saving and downloading the answer that is on screen, and no other.

/** @import { Page } from "../state/page.js" */
/** @import { LiveAnswer } from "./live.js" */
import { go } from "../base/address.js";
import { button, h, newId } from "../base/dom.js";
import { action } from "../parts/action.js";
import { askTo } from "../parts/dialog.js";
import { downloadGroup, FORMATS } from "../parts/results.js";
import { toast } from "../parts/toast.js";
import { download } from "../server/files.js";

/**
 * @param {Page} page
 * @param {LiveAnswer} answer
 * @param {string} kind What is saved, such as "bid".
 */
export function saveButton(page, answer, kind) {
  const { space } = page;
  const open = () => {
    const name = h("input", { id: newId(), autocomplete: "off", placeholder: "Such as the client and the version" });
    const save = async () => {
      const { revision } = await answer.current();
      await space.change("POST", "/saved", { body: { question: answer.question, name: name.value, revision } });
      dialog.close();
      const saved = space.now.saved[0];
      toast(`Saved as “${saved.name}”.`, { label: "Open", act: () => go(page.address("saved", saved.id)) });
    };
    const field = h("div", { class: "field" }, h("label", { for: name.id }, "Name"), h("div", { class: "box" }, name));
    const about = h("p", { class: "hint" }, "It stays as it is today, whatever you change later.");
    const dialog = askTo(`Save this ${kind}`, action("Save", save, { class: "primary" }), field, about);
  };
  return button(`Save this ${kind}`, open, { class: "primary" });
}

/**
 * @param {Page} page
 * @param {LiveAnswer} answer
 * @param {string} stem Of the files' names.
 * @param {string[]} formats
 */
export function downloadButtons({ space }, answer, stem, formats) {
  const fetchAs = async (/** @type {string} */ format) => {
    const { revision } = await answer.current();
    await download(`${stem}.${format}`, `${space.path}/answers/${answer.question}`, { format, revision });
  };
  return downloadGroup(formats.map((format) => action(FORMATS[format], () => fetchAs(format))));
}
