/** @import { Page } from "../state/page.js" */
import { downloadButtons, saveButton } from "../answer/keeping.js";
import { answerScreen } from "../answer/layout.js";
import { needsOfQuote, needsRate } from "../answer/needs.js";
import { h } from "../base/dom.js";
import { group, numberField, percentField, selectField, textField } from "../parts/fields.js";
import { groupings, sourceOf } from "../parts/work.js";

/** @param {Page} page */
function currencyOf({ space }) {
  return String(space.choice("bid", "currency") ?? "");
}

/** @param {Page} page */
function rateUnit(page) {
  return `${currencyOf(page)} per ${page.basis?.unit?.replace(/s$/, "") ?? "unit"}`.trim();
}

/**
 * The column's values, and any other that still has a rate.
 * @param {Page} page
 */
function ratedValues(page) {
  const column = page.space.choice("bid", "rate_by");
  const values = page.basis?.groupings.find((grouping) => grouping.column === column)?.values ?? [];
  return column ? [...new Set([...values, ...Object.keys(page.space.section("rates"))])] : [];
}

/** @param {Page} page */
function ratesByColumn(page) {
  const choose = (/** @type {string} */ value) =>
    page.space.edit({ action: "set", section: "bid", option: "rate_by", value }, { action: "clear", section: "rates" });
  const rates = page.region(
    () => ratedValues(page),
    (values, inner) =>
      values.map((value) =>
        numberField(inner, {
          section: "rates",
          option: value,
          label: value,
          placeholder: "The usual rate",
          unit: () => rateUnit(page),
        }),
      ),
  );
  const column = selectField(
    page,
    { section: "bid", option: "rate_by", placeholder: "Nothing" },
    () => groupings(page),
    choose,
  );
  return page.when(() => sourceOf(page) !== "typed", column, rates);
}

/** @param {Page} page */
export function bid(page) {
  const section = "bid";
  return answerScreen(page, {
    question: "bid",
    needs: [...needsOfQuote(page), needsRate(page)],
    controls: [
      group(
        "Your cost",
        numberField(page, { section, option: "rate", unit: () => rateUnit(page) }),
        textField(page, { section, option: "currency", hint: "Such as EUR" }, ["EUR", "USD", "GBP", "CHF"]),
        ratesByColumn(page),
      ),
      group(
        "The price",
        percentField(
          page,
          { section, option: "confidence", hint: "The chance that the cost is covered" },
          { least: 50, usual: 85, most: 99 },
        ),
        percentField(
          page,
          { section, option: "margin", hint: "The share of the price that is left after that" },
          { least: 0, usual: 0, most: 60 },
        ),
        numberField(page, {
          section,
          option: "price",
          unit: () => currencyOf(page),
          hint: "For its profit and its chance of a loss",
        }),
      ),
      h(
        "p",
        { class: "hint group" },
        "The work is that of the ",
        h("a", { href: page.address("estimate") }, "estimate"),
        ".",
      ),
    ],
    actions: (answer) => [
      saveButton(page, answer, "bid"),
      h("a", { class: "button", href: page.address("proposal") }, "Write the proposal"),
      downloadButtons(page, answer, "bid", ["html", "xlsx", "csv", "json"]),
    ],
  });
}
