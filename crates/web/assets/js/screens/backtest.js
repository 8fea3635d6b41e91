/** @import { Page } from "../state/page.js" */
import { group, selectField, tickField } from "../parts/fields.js";
import { learnerField } from "../parts/work.js";
import { studyScreen } from "./study.js";

/** @param {Page} page */
export function backtest(page) {
  const section = "backtest";
  const columns = () => (page.basis?.columns ?? []).map(({ header, label }) => ({ value: header, label }));
  return studyScreen(page, {
    question: "backtest",
    title: "Had you used this in the past, how would it have done?",
    about: "Each finished item is estimated again, from only what had finished before it.",
    start: "Run the backtest",
    controls: [
      group(
        "The backtest",
        learnerField(page),
        selectField(
          page,
          { section, option: "by", label: "Bias of your own estimates by", placeholder: "Nothing" },
          columns,
        ),
        tickField(page, { section, option: "row_order", hint: "For rows that run from oldest to newest" }),
      ),
    ],
  });
}
