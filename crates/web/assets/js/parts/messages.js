// Errors, warnings, notes and empty screens.

/** @import { Notice, Question, Refusal } from "#api" */
/** @import { Child } from "../base/dom.js" */
/** @import { Page } from "../state/page.js" */
import { h } from "../base/dom.js";
import { sentence } from "../base/words.js";
import { remedies } from "./remedies.js";

/**
 * @param {Refusal} refusal
 * @param {Child[]} ways To put it right.
 */
export function problem(refusal, ...ways) {
  const tone = refusal.kind === "question" ? "asking" : "failed";
  const text = [h("strong", {}, sentence(refusal.error)), h("p", {}, sentence(refusal.help))];
  return h("div", { class: `callout problem ${tone}` }, ...text, ...ways);
}

/**
 * @param {Page} page
 * @param {Question} question
 * @param {Notice[]} notices
 */
function noticeItems(page, question, notices) {
  return notices.map((notice) => h("li", {}, h("p", {}, notice.message), remedies(page, question, notice.remedy)));
}

/**
 * @param {Page} page
 * @param {Question} question
 * @param {Notice[]} [notices]
 */
export function warnings(page, question, notices = []) {
  const attributes = { class: "callout caution notices", "aria-label": "Warnings" };
  return notices.length > 0 && h("ul", attributes, ...noticeItems(page, question, notices));
}

/**
 * All notices, folded away. It stays open or shut as they change.
 * @param {Page} page
 * @param {Question} question
 * @param {() => Notice[] | undefined} select
 */
export function notes(page, question, select) {
  const count = () => select()?.length ?? 0;
  const summary = page.region(count, (all) => `All notes and warnings (${all})`, h("summary"));
  const list = page.region(select, (all = []) => noticeItems(page, question, all), h("ul", { class: "notices" }));
  return page.when(count, h("details", { class: "card" }, summary, list));
}

/**
 * @param {string} title
 * @param {string} text
 * @param {Child[]} ways To fill the screen.
 */
export function emptyState(title, text, ...ways) {
  const actions = ways.length > 0 && h("div", { class: "actions" }, ...ways);
  return h("div", { class: "empty" }, h("h2", {}, title), h("p", {}, text), actions);
}

/** @param {string} text */
export function loading(text) {
  return h("p", { class: "loading" }, text);
}
