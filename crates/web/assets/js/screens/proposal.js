// What a client is sent: the quote, or the plan's dates.

/** @import { Page } from "../state/page.js" */
import { downloadButtons, saveButton } from "../answer/keeping.js";
import { answerScreen } from "../answer/layout.js";
import { needsHistory, needsOfQuote } from "../answer/needs.js";
import { h } from "../base/dom.js";
import { dateField, folded, group, listField, numberField, textField, tickField } from "../parts/fields.js";
import { teamFields } from "../parts/team.js";

/**
 * @param {Page} page
 * @param {boolean} isPlan
 */
function kinds(page, isPlan) {
  return h(
    "nav",
    { class: "segments", "aria-label": "What to send" },
    h("a", { href: page.address("proposal"), "aria-current": !isPlan && "true" }, "The quote"),
    h("a", { href: page.address("proposal", "dates"), "aria-current": isPlan && "true" }, "The plan's dates"),
  );
}

/** @param {Page} page */
function pricing(page) {
  const hasRate = () => page.space.choice("bid", "rate");
  const label = "Show effort and cost, not a price";
  const unpriced = tickField(page, {
    section: "proposal",
    option: "unpriced",
    label,
    hint: "The client then sees your rate.",
  });
  const toBid = h(
    "p",
    { class: "hint" },
    "It has no price until the ",
    h("a", { href: page.address("bid") }, "bid"),
    " has a rate.",
  );
  return [page.when(hasRate, unpriced), page.when(() => !hasRate(), toBid)];
}

/**
 * @param {Page} page
 * @param {string} [part]
 */
export function proposal(page, part) {
  const section = "proposal";
  const isPlan = part === "dates";
  return answerScreen(page, {
    question: isPlan ? "client_plan" : "proposal",
    needs: isPlan ? [needsHistory(page)] : needsOfQuote(page),
    controls: [
      group("Send", kinds(page, isPlan), ...(isPlan ? [] : pricing(page))),
      group(
        "Heading",
        textField(page, { section, option: "title", label: "Title" }),
        textField(page, { section, option: "client", label: "For" }),
        textField(page, { section, option: "author", label: "From" }),
      ),
      group(
        "Terms",
        numberField(page, { section, option: "valid_days", placeholder: "30", unit: () => "days" }),
        dateField(page, { section, option: "delivery" }),
        listField(page, { section, option: "assumptions", label: "Assumptions", hint: "One to a line" }, "\n"),
        listField(page, { section, option: "exclusions", label: "Not included", hint: "One to a line" }, "\n"),
      ),
      folded(
        "Team and calendar",
        ...teamFields(page, "With people or hours, the delivery date is worked out from the effort."),
      ),
    ],
    actions: (answer) => [
      !isPlan && saveButton(page, answer, "proposal"),
      downloadButtons(page, answer, isPlan ? "schedule" : "proposal", ["html", "xlsx"]),
    ],
  });
}
