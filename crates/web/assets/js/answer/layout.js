// A screen of controls beside the answer that follows them. On a phone the answer comes first.

/** @import { Question } from "#api" */
/** @import { Child } from "../base/dom.js" */
/** @import { Page } from "../state/page.js" */
import { button, h, setText } from "../base/dom.js";
import { report } from "../base/report.js";
import { sentence } from "../base/words.js";
import { itemList } from "../list/list.js";
import { loading, notes, problem, warnings } from "../parts/messages.js";
import { remedies } from "../parts/remedies.js";
import { LiveAnswer } from "./live.js";

/**
 * @typedef {object} Layout
 * @property {Question} question
 * @property {Child[]} controls
 * @property {(answer: LiveAnswer) => Child[]} actions
 * @property {Need[]} needs
 */

/** @typedef {{isMissing: () => unknown, prompt: HTMLElement}} Need Something to give before there can be an answer. */

/**
 * Until the files have been read once, it is not known what is missing.
 * @param {Page} page
 */
function isReading({ space }) {
  return !space.basis.result && !space.basis.failure;
}

/**
 * @param {Page} page
 * @param {LiveAnswer} answer
 */
function failure(page, answer) {
  return page.region(
    () => ({ refusal: answer.failure?.refusal, isReadable: page.basis?.standing === "ready" }),
    ({ refusal, isReadable }) => {
      const toData = !isReadable && h("p", {}, h("a", { href: page.address("data") }, "See how your files were read"));
      return refusal && problem(refusal, remedies(page, answer.question, refusal.remedy), toData);
    },
    h("div", { role: "alert" }),
  );
}

/**
 * @param {Page} page
 * @param {() => string | undefined} select
 * @param {string} [kind]
 */
function reportPart(page, select, kind = "") {
  return page.region(select, (html) => html && report(html), h("div", { class: kind }));
}

/**
 * A client's copy, as a sheet of paper.
 * @param {Page} page
 * @param {LiveAnswer} answer
 */
function letter(page, answer) {
  const title = page.region(
    () => answer.view?.title,
    (text) => text,
    h("h2", { class: "title" }),
  );
  const sheet = h(
    "section",
    { class: "card letter", "aria-label": "Preview" },
    title,
    reportPart(page, () => answer.view?.above),
  );
  return page.when(() => answer.view?.title, sheet);
}

/**
 * A day that was set once, and on another screen, is easily forgotten.
 * @param {Page} page
 * @param {LiveAnswer} answer
 */
function asOf(page, answer) {
  const change = h("a", { href: `${page.address("data")}#today` }, "Change the day");
  return page.region(
    () => answer.question !== "review" && page.space.choice("reading", "today"),
    (day) => Boolean(day) && [`As of ${day}, and not today. `, change],
    h("p", { class: "hint as-of" }),
  );
}

/**
 * Keeps the answer in sight on a phone, while the controls are.
 * @param {Page} page
 * @param {LiveAnswer} answer
 * @param {HTMLElement} summary
 */
function ticker(page, answer, summary) {
  const made = button("", () => scrollTo(0, 0), { class: "ticker", hidden: true });
  const observer = new IntersectionObserver((entries) => {
    made.hidden = entries.some((entry) => entry.isIntersecting);
  });
  observer.observe(summary);
  page.signal.addEventListener("abort", () => observer.disconnect());
  page.watch(() => {
    setText(made, answer.failure ? sentence(answer.failure.message) : (answer.view?.headline ?? ""));
    made.classList.toggle("failed", Boolean(answer.failure));
  });
  return made;
}

/**
 * @param {Page} page
 * @param {LiveAnswer} answer
 * @param {HTMLElement} controls
 */
function markRefusedControls(page, answer, controls) {
  page.watch(() => {
    const refused = (answer.failure?.refusal.remedy ?? []).flatMap((change) =>
      change.action === "choose" ? [change.option] : [],
    );
    for (const input of controls.querySelectorAll("input")) {
      input.ariaInvalid =
        input.matches(".box > *") && input.value && refused.includes(input.dataset.option ?? "") ? "true" : null;
    }
  });
}

/**
 * @param {Page} page
 * @param {LiveAnswer} answer
 * @param {Layout} layout
 */
function summaryOf(page, answer, { actions, needs }) {
  const firstMissing = () => needs.find((need) => need.isMissing());
  const forAuthor = h("p", { class: "hint" }, "For you, and not in the client's copy:");
  const lead = reportPart(page, () => answer.view?.answer);
  lead.ariaLive = "polite";
  const head = h(
    "div",
    {},
    ...needs.map((need) => page.when(() => firstMissing() === need, need.prompt)),
    page.when(() => !firstMissing() && !answer.view && !answer.failure, loading("Learning from your history")),
    failure(page, answer),
    lead,
    page.region(
      () => answer.view?.title && answer.view.headline,
      (text) => text && h("p", { class: "headline" }, text),
    ),
  );
  return h(
    "section",
    { class: "summary card", "aria-label": "Answer" },
    head,
    page.when(() => answer.view?.title && answer.view.warnings.length > 0, forAuthor),
    page.region(
      () => answer.view?.warnings,
      (all) => warnings(page, answer.question, all),
    ),
    page.when(() => answer.view, h("div", { class: "actions" }, ...actions(answer))),
    asOf(page, answer),
    ticker(page, answer, head),
  );
}

/**
 * @param {Page} page
 * @param {Layout} layout
 */
export function answerScreen(page, layout) {
  const isWanted = () => !isReading(page) && !layout.needs.some((need) => need.isMissing());
  const answer = new LiveAnswer(page, layout.question, isWanted);
  const controls = h("section", { class: "controls card", "aria-label": "Choices" }, ...layout.controls);
  const detail = h(
    "div",
    { class: "detail stack" },
    letter(page, answer),
    reportPart(page, () => (answer.view?.title ? undefined : answer.view?.above), "card"),
    itemList(page, answer),
    reportPart(page, () => answer.view?.below, "card"),
    notes(page, answer.question, () => answer.view?.notices),
  );
  const summary = summaryOf(page, answer, layout);
  markRefusedControls(page, answer, controls);
  page.watch(() => {
    for (const part of [summary, detail]) part.ariaBusy = String(answer.isBehind);
  });
  return h("div", { class: "split" }, summary, controls, detail);
}
