/** @import { Page } from "../state/page.js" */
import { downloadButtons, saveButton } from "../answer/keeping.js";
import { answerScreen } from "../answer/layout.js";
import { needsHistory, needsWork } from "../answer/needs.js";
import { h } from "../base/dom.js";
import { dateField, folded, group, numberField, percentField } from "../parts/fields.js";
import { teamFields } from "../parts/team.js";
import { groupField, rangeField, workToPlan } from "../parts/work.js";

/** @param {Page} page */
export function plan(page) {
  const { space } = page;
  const section = "plan";
  const hint = "The chance of meeting it that counts as safe";
  const confidence = percentField(page, { section, option: "confidence", hint }, { least: 51, usual: 85, most: 99 });
  const backlog = page.when(() => !space.choice(section, "items"), ...workToPlan(page), groupField(page));
  const items = numberField(page, { section, option: "items", hint: "To plan that many, in place of a list" });
  const work = needsWork(page);
  return answerScreen(page, {
    question: "plan",
    needs: [needsHistory(page), { ...work, isMissing: () => work.isMissing() && !space.choice(section, "items") }],
    controls: [
      group("Backlog", backlog, items),
      group(
        "Dates",
        dateField(page, { section, option: "deadline" }),
        page.when(() => space.choice(section, "deadline") ?? space.choice(section, "confidence"), confidence),
        rangeField(page),
      ),
      folded(
        "Team and calendar",
        ...teamFields(page, "With people or hours, the dates come from the effort and not from your past pace."),
      ),
    ],
    actions: (answer) => [
      saveButton(page, answer, "plan"),
      h("a", { class: "button", href: page.address("proposal", "dates") }, "Client's copy"),
      downloadButtons(page, answer, "plan", ["html", "xlsx", "csv", "json"]),
    ],
  });
}
