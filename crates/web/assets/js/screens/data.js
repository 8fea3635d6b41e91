// The workspace's files, and how they were read.

/** @import { BasisReply, File, Purpose } from "#api" */
/** @import { HeaderOptions } from "../parts/header.js" */
/** @import { Page } from "../state/page.js" */
import { h } from "../base/dom.js";
import { report } from "../base/report.js";
import { bin } from "../parts/bin.js";
import { dateField } from "../parts/fields.js";
import { fileRow } from "../parts/files.js";
import { emptyState, loading, notes, problem, warnings } from "../parts/messages.js";
import { dropZone, takeEach } from "../parts/picker.js";
import { readingFields } from "../parts/reading.js";
import { remedies } from "../parts/remedies.js";
import { NEW_HEADER } from "../parts/work.js";
import { columnsCard } from "./columns.js";
import { corrections } from "./corrections.js";

/** @type {Purpose[]} */
const PURPOSES = ["rows", "time", "columns", "new"];

/** @type {Partial<Record<Purpose, HeaderOptions>>} */
const HEADERS = { rows: { section: "reading", sheet: "sheet", row: "header_row" }, new: NEW_HEADER };

const STANDINGS = {
  ready: { tone: "safe", text: "Ready" },
  starting: { tone: "at_risk", text: "Only your own estimates to go on" },
  too_short: { tone: "out", text: "Too little finished work to estimate from" },
  dates_only: { tone: "at_risk", text: "Enough to plan dates, but not to estimate effort" },
  unread: { tone: "out", text: "Not read yet" },
};

/**
 * @param {Page} page
 * @param {BasisReply["standing"]} standing
 */
function nextSteps(page, standing) {
  const canEstimate = standing === "ready" || standing === "starting";
  const toEstimate =
    canEstimate && h("a", { class: "button primary", href: page.address("estimate") }, "Estimate new work");
  const toPlan = h("a", { class: canEstimate ? "button" : "button primary", href: page.address("plan") }, "Plan dates");
  return (canEstimate || standing === "dates_only") && h("div", { class: "actions" }, toEstimate, toPlan);
}

/**
 * @param {Page} page
 * @param {BasisReply} basis
 */
function standingOf(page, { standing, problem: refusal, view }) {
  if (standing === "empty") {
    return [
      emptyState(
        "Start with your finished work",
        "Add a spreadsheet, a tracker's export or a timesheet. Five finished items are enough.",
      ),
    ];
  }
  const { tone, text } = STANDINGS[standing];
  return [
    h("span", { class: `badge ${tone}` }, text),
    refusal && problem(refusal, remedies(page, "inspect", refusal.remedy)),
    view && report(view.answer),
    warnings(page, "inspect", view?.warnings),
    nextSteps(page, standing),
  ];
}

/** @param {Page} page */
function summary(page) {
  const { basis } = page.space;
  return page.region(
    () => ({ key: basis.result?.key, refusal: basis.failure?.refusal }),
    ({ refusal }) => {
      if (refusal) return problem(refusal);
      return basis.result ? standingOf(page, basis.result) : loading("Reading your files");
    },
    h("section", { class: "summary card", "aria-label": "Your history", "aria-live": "polite" }),
  );
}

/**
 * @param {Page} page
 * @param {File} file
 */
function binned({ space }, { id, name }) {
  return {
    name,
    restore: () => space.change("PATCH", `/files/${id}`, { body: { deleted: false } }),
    purge: () => space.change("DELETE", `/files/${id}`),
  };
}

/** @param {Page} page */
function filesCard(page) {
  const { space } = page;
  const rows = page.region(
    () => space.files(...PURPOSES),
    (files, inner) => files.map((file) => fileRow(inner, file, { purposes: PURPOSES, header: HEADERS[file.purpose] })),
    h("ul", { class: "rows" }),
  );
  const wording = {
    title: "Add files",
    text: "More rows, a timesheet, or more columns for the same items.",
    options: "history time join",
    multiple: true,
  };
  const add = dropZone(wording, (files) => takeEach(files, (file) => space.upload(file)));
  const deleted = page.region(
    () => space.now.files.filter((file) => file.deleted),
    (files) => bin(files.map((file) => binned(page, file))),
  );
  return h("section", { class: "group" }, h("h2", {}, "Files"), rows, add, deleted);
}

/** @param {Page} page */
function readingGroup(page) {
  const headers = () => page.basis?.columns.map(({ header }) => header) ?? [];
  const fields = page.region(headers, (all, inner) => readingFields(inner, "reading", all));
  return h("details", { class: "group" }, h("summary", {}, "How the files are written"), fields);
}

/** @param {Page} page */
export function data(page) {
  const today = dateField(page, {
    section: "reading",
    option: "today",
    hint: "Leave it empty for today. Nothing that ended later is learnt from.",
  });
  const controls = h(
    "section",
    { class: "controls card", "aria-label": "Files and corrections" },
    filesCard(page),
    corrections(page),
    h("div", { class: "group" }, today),
    readingGroup(page),
  );
  const view = () => page.basis?.view;
  const detail = h(
    "div",
    { class: "detail stack" },
    columnsCard(page),
    page.region(
      () => view()?.above,
      (html) => html && report(html),
      h("div", { class: "card" }),
    ),
    notes(page, "inspect", () => view()?.notices),
  );
  const top = summary(page);
  page.watch(() => {
    for (const part of [top, detail]) part.ariaBusy = String(page.space.basis.isLoading || !page.space.edits.isEmpty);
  });
  return h("div", { class: "split wide-controls" }, top, controls, detail);
}
