/** @import { Saved } from "#api" */
/** @import { Page } from "../state/page.js" */
import { button } from "../base/dom.js";
import { group, selectField, tickField, ticksField } from "../parts/fields.js";
import { allLearners } from "../parts/work.js";
import { studyScreen } from "./study.js";

const VALIDATIONS = [
  { value: "kfold:10", label: "10 folds" },
  { value: "kfold:5x5", label: "5 folds, 5 times" },
  { value: "loo", label: "Leave one out" },
  { value: "chronological", label: "In date order" },
];

const MEASURES = [
  { value: "mae", label: "Mean absolute error" },
  { value: "mmre", label: "Mean relative error" },
  { value: "pred25", label: "Share within 25%" },
  { value: "crps", label: "Quality of the ranges (CRPS)" },
];

/**
 * @param {Saved} result
 * @param {Page} page
 */
function useRecommended({ recommended }, page) {
  if (!recommended) return undefined;
  const use = button("", () => page.space.set("model", "learner", recommended === "auto" ? null : recommended));
  page.watch(() => {
    const isInUse = (page.space.choice("model", "learner") ?? "auto") === recommended;
    use.textContent = isInUse ? `✓ ${recommended} is in use here` : `Use ${recommended} for estimates and backtests`;
    use.ariaDisabled = String(isInUse);
  });
  return use;
}

/** @param {Page} page */
export function compare(page) {
  const section = "compare";
  const known = allLearners(page);
  const learners = page.region(
    () => known.result?.map(({ name, about, compared }) => ({ value: name, label: name, about, isUsual: compared })),
    (all, inner) => all && ticksField(inner, { section, option: "learners" }, all),
  );
  return studyScreen(page, {
    question: "compare",
    title: "Which learner suits this history?",
    about: "Each is tested on items that it has not seen. The report says what each measure means.",
    start: "Run the comparison",
    offer: useRecommended,
    controls: [
      group(
        "The comparison",
        learners,
        selectField(page, { section, option: "measure", placeholder: "Log error" }, () => MEASURES),
        selectField(page, { section, option: "validation", placeholder: "By the history's size" }, () => VALIDATIONS),
        tickField(page, {
          section,
          option: "row_order",
          hint: "For date order, if the rows run from oldest to newest",
        }),
        tickField(page, { section, option: "analyses", label: "Analyse columns and outliers too" }),
      ),
    ],
  });
}
