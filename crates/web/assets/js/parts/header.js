// Choosing a file's sheet, and its header's row, from a look at its top.

/** @import { File, Preview, PreviewRow, Section } from "#api" */
/** @import { Child } from "../base/dom.js" */
import { button, h } from "../base/dom.js";
import { json } from "../server/api.js";
import { Latest } from "../state/latest.js";
import { Page } from "../state/page.js";
import { openDialog } from "./dialog.js";
import { numberField, selectField } from "./fields.js";
import { loading, problem } from "./messages.js";

/** @typedef {{section: Section, sheet: string, row: string}} HeaderOptions The options that say where a header is. */

/**
 * @param {Page} page
 * @param {HeaderOptions} options
 * @param {PreviewRow} row
 */
function previewRow(page, { section, row: option }, { line, cells }) {
  const choose = button(String(line), () => page.space.set(section, option, String(line)), {
    "aria-label": `Row ${line} is the header`,
  });
  const row = h("tr", {}, h("th", { scope: "row" }, choose), ...cells.map((cell) => h("td", {}, cell)));
  page.watch(() => {
    choose.ariaPressed = String(Number(page.space.choice(section, option)) === line);
  });
  return row;
}

/**
 * @param {Page} page
 * @param {File} file
 * @param {HeaderOptions} options
 * @returns {Child[]}
 */
function chooser(page, file, options) {
  const { space } = page;
  const { section } = options;
  const sheet = () => String(space.choice(section, options.sheet) ?? "");
  /** @type {Latest<Preview>} */
  const preview = new Latest(
    (signal) =>
      json("GET", `${space.path}/files/${file.id}/preview`, { query: { sheet: sheet() || undefined }, signal }),
    () => space.tell(),
    page.signal,
  );
  page.watch(() => preview.follow(sheet()));
  const sheets = () => (preview.result?.sheets ?? []).map((name) => ({ value: name, label: name }));
  const rows = page.region(
    () => ({ refusal: preview.failure?.refusal, rows: preview.result?.rows }),
    ({ refusal, rows }, inner) => {
      if (refusal) return problem(refusal);
      if (!rows) return loading("Opening the file");
      return h("table", {}, h("tbody", {}, ...rows.map((row) => previewRow(inner, options, row))));
    },
    h("div", { class: "scroll preview" }),
  );
  const sheetField = selectField(page, { section, option: options.sheet, placeholder: "As found" }, sheets);
  const rowField = numberField(page, { section, option: options.row, placeholder: "As found" });
  return [
    h(
      "div",
      { class: "pair" },
      page.when(() => sheets().length > 0 || sheet(), sheetField),
      rowField,
    ),
    h("p", { class: "hint" }, "Click the number of the row that holds the columns' names."),
    rows,
  ];
}

/**
 * @param {Page} page
 * @param {File} file
 * @param {HeaderOptions} options
 */
export function headerButton(page, file, options) {
  const open = () => {
    const content = h("div");
    const dialog = openDialog(`The header of ${file.name}`, content);
    const done = h("div", { class: "actions" }, button("Done", dialog.close, { class: "primary" }));
    content.append(h("div", {}, ...chooser(new Page(page.space, dialog.signal), file, options)), done);
  };
  const attributes = {
    class: "quiet",
    "aria-label": `Sheet and header of ${file.name}`,
    "data-option": `${options.sheet} ${options.row}`,
  };
  return button("Sheet and header", open, attributes);
}
