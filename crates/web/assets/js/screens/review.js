// A saved quote against what happened.

/** @import { File as StoredFile } from "#api" */
/** @import { HeaderOptions } from "../parts/header.js" */
/** @import { Page } from "../state/page.js" */
import { downloadButtons } from "../answer/keeping.js";
import { answerScreen } from "../answer/layout.js";
import { h } from "../base/dom.js";
import { moment } from "../base/words.js";
import { dateField, folded, group, numberField, selectField, textField } from "../parts/fields.js";
import { fileRow } from "../parts/files.js";
import { emptyState } from "../parts/messages.js";
import { dropZone, fileButton, takeEach } from "../parts/picker.js";
import { readingFields } from "../parts/reading.js";
import { QUOTES } from "./saved.js";

/** @type {HeaderOptions} */
const HEADER = { section: "actuals", sheet: "sheet", row: "header_row" };

/** @param {Page} page */
function quotes({ space }) {
  return [
    ...space.saved(...QUOTES).map(({ id, name, made }) => ({ value: id, label: `${name}, ${moment(made)}` })),
    ...space.files("quote").map(({ id, name }) => ({ value: id, label: name })),
  ];
}

/** @param {Page} page */
function quoteControls(page) {
  const { space } = page;
  const add = async (/** @type {File} */ file) => {
    await space.upload(file, { purpose: "quote" });
    space.set("review", "quote", space.files("quote").findLast(({ name }) => name === file.name)?.id);
  };
  // One that is gone gives way to the latest, so the control must say so too.
  page.watch(() => {
    const chosen = space.choice("review", "quote");
    if (chosen && space.edits.isEmpty && quotes(page).every(({ value }) => value !== chosen))
      space.set("review", "quote", null);
  });
  const files = page.region(
    () => space.files("quote"),
    (all, inner) => all.map((file) => fileRow(inner, file, {})),
    h("ul", { class: "rows" }),
  );
  return [
    selectField(page, { section: "review", option: "quote", placeholder: "The latest" }, () => quotes(page)),
    files,
    fileButton("Add one saved as JSON", "Add a quote that was saved as JSON", add),
  ];
}

/** @param {Page} page */
function actualsControls(page) {
  const { space } = page;
  const files = () => space.files("actuals", "actual_time");
  const row = (/** @type {Page} */ inner, /** @type {StoredFile} */ file) =>
    fileRow(inner, file, { header: file.purpose === "actuals" ? HEADER : undefined });
  const wording = {
    title: "Add a later export",
    text: "Without one, the quote is set against the workspace's history.",
    options: "history time",
    multiple: true,
  };
  const columns = ["target", "id", "name", "status"].map((option) =>
    textField(page, { section: "actuals", option, placeholder: "As found" }),
  );
  return [
    group(
      "What happened",
      page.region(files, (all, inner) => all.map((file) => row(inner, file)), h("ul", { class: "rows" })),
      dropZone(wording, (chosen) => takeEach(chosen, (file) => space.upload(file, { purpose: "actuals" }))),
      dateField(page, { section: "review", option: "today", hint: "Leave it empty for today" }),
    ),
    page.when(
      () => files().length,
      folded("How those files are written", ...columns, ...readingFields(page, "actuals", [])),
    ),
  ];
}

/** @param {Page} page */
export function review(page) {
  const section = "review";
  const toEstimate = h("a", { class: "button primary", href: page.address("estimate") }, "Make an estimate");
  const prompt = emptyState(
    "No quote to review yet",
    "Save an estimate or a bid. Later, this sets it against what the work really took.",
    toEstimate,
  );
  const headers = () => page.basis?.columns.map(({ header }) => header) ?? [];
  const by = page.region(headers, (all, inner) =>
    textField(
      inner,
      { section, option: "by", label: "Bias by", hint: "A column, such as the type or the client" },
      all,
    ),
  );
  const budget = numberField(page, {
    section,
    option: "budget",
    placeholder: "The quote's own",
    unit: () => page.basis?.unit,
  });
  return answerScreen(page, {
    question: "review",
    needs: [{ isMissing: () => quotes(page).length === 0, prompt }],
    controls: [
      group("What was quoted", ...quoteControls(page)),
      ...actualsControls(page),
      group("The review", budget, by),
    ],
    actions: (answer) => [downloadButtons(page, answer, "review", ["html", "xlsx", "csv", "json"])],
  });
}
