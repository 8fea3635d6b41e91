/** @import { Page } from "../state/page.js" */
import { h } from "../base/dom.js";
import { listField, numberField, ticksField } from "./fields.js";

const DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"].map((label) => ({ value: label.toLowerCase(), label }));

/**
 * The team's capacity and calendar.
 * @param {Page} page
 * @param {string} effect What giving a capacity does on this screen.
 */
export function teamFields(page, effect) {
  const section = "team";
  return [
    h("p", { class: "hint" }, effect),
    h(
      "div",
      { class: "pair" },
      numberField(page, { section, option: "people" }),
      numberField(page, { section, option: "hours_per_week", placeholder: "40" }),
    ),
    ticksField(page, { section, option: "working_days", hint: "With none ticked, as the history shows" }, DAYS),
    listField(page, { section, option: "days_off", hint: "Such as 2027-05-01, 2027-08-02..2027-08-13" }, ", "),
  ];
}
