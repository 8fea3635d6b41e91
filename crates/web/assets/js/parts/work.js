// The controls that say which work is meant, and how it is estimated.

/** @import { Field as Column, Learner, Source } from "#api" */
/** @import { Child } from "../base/dom.js" */
/** @import { Page } from "../state/page.js" */
import { button, h } from "../base/dom.js";
import { learners } from "../server/api.js";
import { Latest } from "../state/latest.js";
import { numberField, percentField, selectField, textField } from "./fields.js";
import { fileRow } from "./files.js";
import { dropZone, takeEach } from "./picker.js";

/** @type {import("./header.js").HeaderOptions} */
export const NEW_HEADER = { section: "work", sheet: "new_sheet", row: "new_header_row" };

/**
 * What was clicked, even before there is a file for it.
 * @param {Page} page
 */
export function sourceOf(page) {
  return page.space.choice("work", "from") === "file" ? "file" : page.basis?.source;
}

/**
 * Whether a file was asked for, and none given yet.
 * @param {Page} page
 */
export function lacksFile(page) {
  return sourceOf(page) === "file" && page.space.files("new").length === 0;
}

/**
 * @param {Page} page
 * @param {{label: string, option?: string, source: () => Source, isChosen?: () => boolean}} choice
 */
function sourceChoice(page, { label, option, source, isChosen = () => sourceOf(page) === source() }) {
  const onchange = () => page.space.set("work", "from", source());
  const radio = h("input", { type: "radio", name: "source", "data-option": option, onchange });
  page.watch(() => {
    if (page.space.edits.isEmpty && !page.space.basis.isLoading) radio.checked = isChosen();
  });
  return h("label", {}, radio, label);
}

/**
 * @param {Page} page
 * @param {Child[]} choices
 */
function sources(page, ...choices) {
  return [
    h("div", { class: "segments", role: "radiogroup", "aria-label": "Where the work comes from" }, ...choices),
    page.when(() => sourceOf(page) === "file", newFile(page)),
  ];
}

/** @param {Page} page */
function newFile(page) {
  const { space } = page;
  const wording = {
    title: "Drop the new work here",
    text: "One item to a row, with the history's headers.",
    options: "new",
  };
  const take = (/** @type {File[]} */ files) => takeEach(files, (file) => space.upload(file, { purpose: "new" }));
  return page.region(
    () => space.files("new")[0],
    (file, inner) =>
      file ? h("ul", { class: "rows" }, fileRow(inner, file, { header: NEW_HEADER })) : dropZone(wording, take),
  );
}

/**
 * @param {Page} page
 * @param {Column} column
 */
function projectField(page, { column, label, unit, hint, is_number, levels }) {
  /** @type {import("./fields.js").Field} */
  const field = { section: "project", option: column, label, unit: () => unit, placeholder: hint ?? undefined };
  return is_number ? numberField(page, field) : textField(page, field, levels);
}

/** @param {Page} page */
function projectForm(page) {
  const fields = page.region(
    () => page.basis?.fields ?? [],
    (columns, inner) => columns.map((column) => projectField(inner, column)),
  );
  const clear = button("Clear the form", () => page.space.edit({ action: "clear", section: "project" }), {
    class: "quiet",
  });
  return [h("p", { class: "hint" }, "Leave empty what you do not know."), fields, clear];
}

/** @param {Page} page */
function fileChoice(page) {
  return sourceChoice(page, { label: "A file", option: "new", source: () => "file" });
}

/** @param {Page} page */
export function workToQuote(page) {
  const pending = page.when(
    () => page.basis?.pending,
    sourceChoice(page, { label: "Open items", source: () => "pending" }),
  );
  const typed = sourceChoice(page, { label: "Typed in", option: "set", source: () => "typed" });
  return [
    ...sources(page, pending, fileChoice(page), typed),
    page.when(() => sourceOf(page) === "typed", ...projectForm(page)),
  ];
}

/**
 * A plan takes the history's open items unless it is given a file, even where they have no efforts.
 * @param {Page} page
 */
export function workToPlan(page) {
  const source = () => (page.basis?.pending ? "pending" : "typed");
  const open = sourceChoice(page, { label: "Open items", source, isChosen: () => sourceOf(page) !== "file" });
  return sources(page, open, fileChoice(page));
}

/** @param {Page} page */
export function groupings(page) {
  return (page.basis?.groupings ?? []).map(({ column }) => ({ value: column, label: column }));
}

/** @param {Page} page */
export function groupField(page) {
  return selectField(page, { section: "work", option: "by", placeholder: "Nothing" }, () => groupings(page));
}

/** @param {Page} page */
export function rangeField(page) {
  const hint = "The share of outcomes that a range should hold";
  return percentField(page, { section: "work", option: "coverage", hint }, { least: 50, usual: 80, most: 99 });
}

/**
 * @param {Page} page
 * @returns {Latest<Learner[]>}
 */
export function allLearners(page) {
  const known = new Latest(learners, () => page.space.tell(), page.signal);
  page.watch(() => known.follow("all"));
  return known;
}

/** @param {Page} page */
export function learnerField(page) {
  const known = allLearners(page);
  const others = () =>
    (known.result ?? []).filter(({ name }) => name !== "auto").map(({ name }) => ({ value: name, label: name }));
  const hint = "For every estimate, bid and backtest here";
  return selectField(page, { section: "model", option: "learner", placeholder: "auto", hint }, others);
}
