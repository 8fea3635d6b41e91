/** @import { Page } from "../state/page.js" */
import { downloadButtons, saveButton } from "../answer/keeping.js";
import { answerScreen } from "../answer/layout.js";
import { needsOfQuote } from "../answer/needs.js";
import { folded, group, numberField } from "../parts/fields.js";
import { groupField, learnerField, rangeField, sourceOf, workToQuote } from "../parts/work.js";

/** @param {Page} page */
export function estimate(page) {
  const budget = numberField(page, {
    section: "estimate",
    option: "budget",
    unit: () => page.basis?.unit,
    hint: "For the chance of staying within it",
  });
  return answerScreen(page, {
    question: "estimate",
    needs: needsOfQuote(page),
    controls: [
      group(
        "New work",
        ...workToQuote(page),
        page.when(() => sourceOf(page) !== "typed", groupField(page)),
      ),
      group("The estimate", budget, rangeField(page)),
      folded("Method", learnerField(page)),
    ],
    actions: (answer) => [
      saveButton(page, answer, "estimate"),
      downloadButtons(page, answer, "estimate", ["html", "xlsx", "csv", "json"]),
    ],
  });
}
