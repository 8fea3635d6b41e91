// A workspace's files, as rows to change.

/** @import { File, Purpose } from "#api" */
/** @import { Page } from "../state/page.js" */
/** @import { HeaderOptions } from "./header.js" */
import { h } from "../base/dom.js";
import { moment, size } from "../base/words.js";
import { download } from "../server/files.js";
import { action, binAction } from "./action.js";
import { headerButton } from "./header.js";
import { fileButton } from "./picker.js";
import { attempt, toast } from "./toast.js";

/** @type {Record<Purpose, string>} */
const PURPOSES = {
  rows: "History",
  columns: "More columns",
  time: "Time entries",
  new: "New work",
  actuals: "Actuals",
  actual_time: "Actuals' time entries",
  quote: "A quote to review",
};

/**
 * @param {Page} page
 * @param {File} file
 * @param {Purpose[]} purposes
 */
function purposeSelect({ space }, file, purposes) {
  const options = purposes.map((purpose) => new Option(PURPOSES[purpose], purpose, false, purpose === file.purpose));
  const onchange = () =>
    attempt(async () => {
      const purpose = select.value;
      select.value = file.purpose;
      await space.change("PATCH", `/files/${file.id}`, { body: { purpose } });
    });
  const select = h("select", { "aria-label": `What ${file.name} holds`, onchange }, ...options);
  return select;
}

/**
 * @param {Page} page
 * @param {File} file
 */
function replaceButton({ space }, file) {
  return fileButton("Replace", `Replace ${file.name}`, async (chosen) => {
    await space.upload(chosen, { replace: file.id });
    const isReplaced = space.now.files.some(({ id, deleted }) => id === file.id && deleted);
    const undo = { label: "Undo", act: () => space.change("PATCH", `/files/${file.id}`, { body: { deleted: false } }) };
    if (isReplaced) toast(`${chosen.name} has replaced ${file.name}.`, undo);
    else toast(`The workspace already has what ${chosen.name} holds.`);
  });
}

/**
 * @param {Page} page
 * @param {File} file
 * @param {{purposes?: Purpose[], header?: HeaderOptions}} offer What can be changed about it.
 */
export function fileRow(page, file, { purposes, header }) {
  const { space } = page;
  const path = `/files/${file.id}`;
  const name = action(file.name, () => download(file.name, space.path + path), { class: "link", title: "Download" });
  const facts = h("span", { class: "hint" }, `${size(file.size)} · added ${moment(file.added)}`);
  const actions = [
    purposes && purposeSelect(page, file, purposes),
    header && headerButton(page, file, header),
    replaceButton(page, file),
    binAction("Remove", file.name, (deleted) => space.change("PATCH", path, { body: { deleted } })),
  ];
  return h("li", {}, h("div", { class: "subject" }, name, facts), h("div", { class: "actions" }, ...actions));
}
