// Remedies as buttons. The server says which option to change, and never how.

/** @import { Change, Question } from "#api" */
/** @import { Page } from "../state/page.js" */
import { go } from "../base/address.js";
import { button, h } from "../base/dom.js";
import { labelOf, screenOf } from "./options.js";
import { reveal } from "./reveal.js";

/** @type {Record<string, (value: string) => string>} */
const SETTING = {
  target: (column) => (column === "none" ? "There is no effort" : `Use ${column} as the effort`),
  team_estimate: (column) => `${column} is our estimate`,
  keep: (columns) => `Keep ${columns}`,
  ignore: (columns) => `Leave out ${columns}`,
  categorical: (column) => `Make ${column} a category`,
  decimal: (mark) => `Decimal ${mark}`,
  dates: (order) => (order === "day-first" ? "Day first" : "Month first"),
  sum_by: (column) => (column === "none" ? "Each row is an item" : `Add up by ${column}`),
  done: (statuses) => `Finished means ${statuses}`,
  sums: (kind) => (kind === "totals" ? "It is a total" : "It is an item"),
  status: (column) => (column === "none" ? "It is no status" : `${column} is the status`),
  missing: (numbers) => (numbers === "none" ? "They are real numbers" : `${numbers} means empty`),
  today: (day) => `Ask as of ${day}`,
  keep_unfinished: () => "Learn from them too",
  row_order: () => labelOf("row_order"),
};

/** @type {Record<string, string>} */
const CHOOSING = {
  history: "Add a history",
  time: "Add time entries",
  join: "Add more columns",
  new: "Add new work",
  set: "Type a project",
  keep: "Choose columns",
  ignore: "Choose columns",
  target: "Choose the effort",
  quote: "Choose a quote",
};

/** @type {Record<string, string>} */
const UNSETTING = { leave_out: "Put all items back", row_order: "Go by dates" };

/**
 * @param {Page} page
 * @param {string} option
 */
export function goToControl(page, option) {
  if (!reveal(option)) go(`${page.address(screenOf(option) ?? "data")}#${option}`);
}

/**
 * @param {Page} page
 * @param {Question} question
 * @param {Change} change
 */
function remedyButton(page, question, change) {
  if (change.action === "fetch" || !screenOf(change.option)) return undefined;
  const { option } = change;
  const label = labelOf(option);
  const follow = () => page.space.edit({ action: "remedy", question, change });
  if (change.action === "choose")
    return button(CHOOSING[option] ?? `Go to “${label}”`, () => goToControl(page, option));
  if (change.action === "unset") return button(UNSETTING[option] ?? `Clear “${label}”`, follow);
  const value = [change.value].flat().join(", ");
  return button(SETTING[option]?.(value) ?? `${label}: ${value}`, follow);
}

/**
 * @param {Page} page
 * @param {Question} question
 * @param {Change[]} [remedy]
 */
export function remedies(page, question, remedy = []) {
  const buttons = remedy.flatMap((change) => remedyButton(page, question, change) ?? []);
  const distinct = new Map(buttons.map((made) => [made.textContent, made]));
  return distinct.size > 0 && h("div", { class: "remedies" }, ...distinct.values());
}
