// How files are written, for where the reader cannot tell.

/** @import { Section } from "#api" */
/** @import { Page } from "../state/page.js" */
import { listField, numberField, selectField, textField, tickField } from "./fields.js";

const DECIMALS = [
  { value: "point", label: "1,234.5" },
  { value: "comma", label: "1.234,5" },
];
const DATE_ORDERS = [
  { value: "day-first", label: "Day first" },
  { value: "month-first", label: "Month first" },
];
const SUMS = [
  { value: "totals", label: "Are totals" },
  { value: "items", label: "Are items" },
];

/**
 * @param {Page} page
 * @param {Section} section
 * @param {string[]} headers
 */
export function readingFields(page, section, headers) {
  const placeholder = "As found";
  return [
    selectField(page, { section, option: "decimal", placeholder }, () => DECIMALS),
    selectField(page, { section, option: "dates", placeholder }, () => DATE_ORDERS),
    numberField(page, { section, option: "hours_per_day", placeholder: "8" }),
    numberField(page, { section, option: "days_per_week", placeholder: "5" }),
    textField(page, { section, option: "sum_by", placeholder, hint: "A column, or “none”" }, ["none", ...headers]),
    selectField(page, { section, option: "sums", placeholder }, () => SUMS),
    listField(page, { section, option: "done", placeholder, hint: "With commas between them" }, ", "),
    listField(page, { section, option: "missing", placeholder: "-1, -99, -999, -9999" }, ", "),
    tickField(page, { section, option: "keep_unfinished" }),
  ];
}
