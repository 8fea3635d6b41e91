// What the backtest and the comparison share: a run that the server sees through, and its last result.

/** @import { Question, Saved } from "#api" */
/** @import { Child } from "../base/dom.js" */
/** @import { Page } from "../state/page.js" */
import { needsHistory } from "../answer/needs.js";
import { h, setText } from "../base/dom.js";
import { moment } from "../base/words.js";
import { action } from "../parts/action.js";
import { problem } from "../parts/messages.js";
import { progressOf } from "../parts/progress.js";
import { remedies } from "../parts/remedies.js";
import { changesSince, savedDownloads, savedReport } from "../parts/results.js";

/**
 * @typedef {object} Study
 * @property {Question} question
 * @property {string} title
 * @property {string} about
 * @property {string} start The label of its button.
 * @property {Child[]} controls
 * @property {(result: Saved, page: Page) => Child} [offer] What can be done with its result.
 */

const INTERRUPTED = { error: "effortcast was restarted before this had finished", help: "run it again" };

/**
 * @param {Page} page
 * @param {Study} study
 */
function runControls(page, { question, start: label }) {
  const { space } = page;
  const running = () => (space.run(question)?.failure ? undefined : space.run(question));
  const begin = async () => {
    await space.edits.drained();
    space.interrupted.delete(question);
    await space.change("PUT", `/runs/${question}`);
  };
  const start = action(label, begin, { class: "primary" });
  const cancel = action("Cancel", () => space.change("DELETE", `/runs/${question}`));
  const bar = h("progress", { max: 1, "aria-label": "Progress" });
  const text = h("span", { class: "hint" });
  page.watch(() => {
    const run = running();
    start.ariaDisabled = String(Boolean(run));
    if (!run && document.activeElement === cancel) start.focus();
    if (run?.waiting) bar.removeAttribute("value");
    else bar.value = run?.progress ?? 0;
    setText(text, run ? progressOf(run, space.now.runs) : "");
  });
  return h("div", { class: "actions" }, start, page.when(running, cancel, h("div", { class: "progress" }, bar, text)));
}

/**
 * @param {Page} page
 * @param {Question} question
 */
function failure(page, question) {
  const { space } = page;
  return page.region(
    () =>
      space.run(question)?.failure ??
      (space.interrupted.has(question) && !space.run(question) ? INTERRUPTED : undefined),
    (/** @type {import("#api").Refusal | undefined} */ refusal) =>
      refusal && problem(refusal, remedies(page, question, refusal.remedy)),
    h("div", { role: "alert" }),
  );
}

/**
 * @param {Page} page
 * @param {Study} study
 * @param {Saved} result
 */
function resultHeading(page, study, result) {
  const changes = changesSince(result);
  return [
    changes &&
      h(
        "div",
        { class: "callout caution" },
        h("strong", {}, "Out of date"),
        h("p", {}, `${changes} this was run. Run it again.`),
      ),
    h("div", { class: "actions" }, !changes && study.offer?.(result, page), ...savedDownloads(page, result)),
    h("p", { class: "hint", role: "status" }, `Finished ${moment(result.made)}`),
  ];
}

/**
 * @param {Page} page
 * @param {Study} study
 */
export function studyScreen(page, study) {
  const latest = () => page.space.saved(study.question).at(0);
  const history = needsHistory(page);
  const summary = h(
    "section",
    { class: "summary card" },
    page.when(history.isMissing, history.prompt),
    page.when(
      () => !history.isMissing(),
      h("h2", { class: "headline" }, study.title),
      h("p", {}, study.about),
      runControls(page, study),
    ),
    failure(page, study.question),
    page.region(
      latest,
      (result, inner) => result && resultHeading(inner, study, result),
      h("div", { class: "result-heading" }),
    ),
  );
  const detail = page.region(
    () => latest()?.id,
    (id, inner) => id && savedReport(inner, id),
    h("div", { class: "detail" }),
  );
  page.watch(() => {
    const result = latest();
    detail.classList.toggle("superseded", Boolean(result && changesSince(result)));
  });
  return h(
    "div",
    { class: "split" },
    summary,
    h("section", { class: "controls card", "aria-label": "Choices" }, ...study.controls),
    detail,
  );
}
