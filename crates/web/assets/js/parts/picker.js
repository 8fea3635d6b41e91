// Taking files from the user.

/** @import { Refusal } from "#api" */
import { fill, h } from "../base/dom.js";
import { Failure } from "../server/api.js";
import { problem } from "./messages.js";
import { attempt } from "./toast.js";

/**
 * The input covers its label, so that the browser itself takes a dropped file.
 * @param {HTMLLabelElement} label
 * @param {(files: File[]) => Promise<unknown>} take
 */
function withInput(label, take) {
  const input = h("input", { type: "file" });
  input.addEventListener("change", async () => {
    const files = [...(input.files ?? [])];
    if (files.length === 0) return;
    label.ariaBusy = "true";
    await attempt(() => take(files));
    label.ariaBusy = "false";
    input.value = "";
  });
  for (const type of ["dragenter", "dragleave", "drop"]) {
    input.addEventListener(type, () => label.classList.toggle("over", type === "dragenter"));
  }
  label.append(input);
  return input;
}

/**
 * @param {string} text
 * @param {string} name For a screen reader.
 * @param {(file: File) => Promise<unknown>} take
 */
export function fileButton(text, name, take) {
  const label = h("label", { class: "button quiet picker" }, text);
  withInput(label, ([file]) => take(file)).ariaLabel = name;
  return label;
}

/**
 * Tries each file, and gives the reasons for those that were refused.
 * @param {File[]} files
 * @param {(file: File) => Promise<unknown>} take
 */
export async function takeEach(files, take) {
  /** @type {Refusal[]} */
  const refusals = [];
  for (const file of files) {
    await take(file).catch((error) => refusals.push(Failure.of(error).refusal));
  }
  return refusals;
}

/**
 * A place to drop files. It stays, with the reason, when one is refused.
 * @param {{title: string, text: string, options: string, multiple?: boolean}} wording
 * @param {(files: File[]) => Promise<Refusal[]>} take
 */
export function dropZone({ title, text, options, multiple }, take) {
  const refused = h("div", { role: "alert" });
  const label = h("label", { class: "drop picker" }, h("strong", {}, title), h("span", {}, text));
  const input = withInput(label, async (files) =>
    fill(refused, ...(await take(files)).map((refusal) => problem(refusal))),
  );
  input.multiple = Boolean(multiple);
  input.dataset.option = options;
  return h("div", {}, label, refused);
}
