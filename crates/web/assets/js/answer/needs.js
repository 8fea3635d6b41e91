// What a screen asks for before it can answer.

/** @import { Page } from "../state/page.js" */
/** @import { Need } from "./layout.js" */
import { button, h } from "../base/dom.js";
import { emptyState } from "../parts/messages.js";
import { goToControl } from "../parts/remedies.js";
import { lacksFile, sourceOf } from "../parts/work.js";

/**
 * @param {Page} page
 * @returns {Need}
 */
export function needsHistory(page) {
  const link = h("a", { class: "button primary", href: page.address("data") }, "Add a history");
  return {
    isMissing: () => page.space.files("rows", "columns", "time").length === 0,
    prompt: emptyState("First, your finished work", "Every answer comes from your own past.", link),
  };
}

/**
 * @param {Page} page
 * @returns {Need}
 */
export function needsWork(page) {
  return {
    isMissing: () => lacksFile(page),
    prompt: emptyState("Now the new work", "Add a file with one item to a row, or choose another source."),
  };
}

/**
 * @param {Page} page
 * @returns {Need}
 */
function needsProject(page) {
  const start = button("Describe it", () => goToControl(page, "project"), { class: "primary" });
  const canBeTyped = () => sourceOf(page) === "typed" && page.basis?.standing === "ready";
  return {
    isMissing: () => canBeTyped() && !page.space.now.choices.project,
    prompt: emptyState(
      "What is the new work?",
      "Type what you know of it, or add a file. The estimate follows as you type.",
      start,
    ),
  };
}

/**
 * All that any quote needs.
 * @param {Page} page
 */
export function needsOfQuote(page) {
  return [needsHistory(page), needsWork(page), needsProject(page)];
}

/**
 * @param {Page} page
 * @returns {Need}
 */
export function needsRate(page) {
  const start = button("Enter a rate", () => goToControl(page, "rate"), { class: "primary" });
  return {
    isMissing: () =>
      !page.space.choice("bid", "rate") && !(page.space.choice("bid", "rate_by") && page.space.now.choices.rates),
    prompt: emptyState(
      "What does the work cost you?",
      "With a rate, you get a price, its likely profit and its chance of a loss.",
      start,
    ),
  };
}
