// Saved quotes, plans and studies.

/** @import { Question, Saved } from "#api" */
/** @import { Page } from "../state/page.js" */
import { go } from "../base/address.js";
import { button, h } from "../base/dom.js";
import { moment } from "../base/words.js";
import { binAction } from "../parts/action.js";
import { bin } from "../parts/bin.js";
import { emptyState } from "../parts/messages.js";
import { changesSince, savedDownloads, savedReport } from "../parts/results.js";

/** @type {Question[]} */
export const QUOTES = ["estimate", "bid", "proposal"];

/** @type {{title: string, questions: Question[]}[]} */
const SHELVES = [
  { title: "Quotes", questions: QUOTES },
  { title: "Plans", questions: ["plan"] },
  { title: "Studies", questions: ["backtest", "compare"] },
];

/**
 * @param {Page} page
 * @param {Saved} result
 */
function reviewButton(page, { id, name, question }) {
  const open = () => {
    page.space.set("review", "quote", id);
    go(page.address("review"));
  };
  return QUOTES.includes(question) && button("Review", open, { "aria-label": `Review ${name}` });
}

/** @param {Saved} result */
function facts(result) {
  const changes = changesSince(result);
  return h(
    "span",
    { class: "hint" },
    `Saved ${moment(result.made)} `,
    changes && h("span", { class: "badge" }, changes),
  );
}

/**
 * @param {Page} page
 * @param {string} id
 * @param {boolean} deleted
 */
function setDeleted({ space }, id, deleted) {
  return space.change("PATCH", `/saved/${id}`, { body: { deleted } });
}

/**
 * @param {Page} page
 * @param {Saved} result
 */
function row(page, result) {
  const link = h("a", { href: page.address("saved", result.id) }, result.name);
  const remove = binAction("Delete", result.name, (deleted) => setDeleted(page, result.id, deleted));
  const subject = h("div", { class: "subject" }, link, h("p", {}, result.headline), facts(result));
  return h("li", {}, subject, h("div", { class: "actions" }, reviewButton(page, result), remove));
}

/**
 * @param {Page} page
 * @param {Saved[]} all
 */
function shelves(page, all) {
  const cards = SHELVES.flatMap(({ title, questions }) => {
    const rows = page.space.saved(...questions).map((result) => row(page, result));
    return rows.length > 0
      ? [h("section", { class: "card" }, h("h2", {}, title), h("ul", { class: "rows" }, ...rows))]
      : [];
  });
  const binned = all
    .filter(({ deleted }) => deleted)
    .map(({ id, name }) => ({
      name,
      restore: () => setDeleted(page, id, false),
      purge: () => page.space.change("DELETE", `/saved/${id}`),
    }));
  const toEstimate = h("a", { class: "button primary", href: page.address("estimate") }, "Make an estimate");
  const text = "A saved quote or plan stays as it was on the day, so that you can review it against what happened.";
  return [
    ...cards,
    cards.length === 0 && h("div", { class: "card" }, emptyState("Nothing is saved yet", text, toEstimate)),
    bin(binned),
  ];
}

/**
 * @param {Page} page
 * @param {string} id
 */
function one(page, id) {
  const back = h("a", { href: page.address("saved") }, "← All that is saved");
  const heading = page.region(
    () => page.space.now.saved.find((result) => result.id === id),
    (result) =>
      result && [
        h("h2", {}, result.name),
        facts(result),
        h("div", { class: "actions" }, reviewButton(page, result), ...savedDownloads(page, result)),
      ],
    h("section", { class: "card summary" }),
  );
  return h("div", { class: "narrow-page stack" }, back, heading, savedReport(page, id));
}

/**
 * @param {Page} page
 * @param {string} [id]
 */
export function saved(page, id) {
  if (id) return one(page, id);
  return page.region(
    () => page.space.now.saved,
    (all) => shelves(page, all),
    h("div", { class: "narrow-page stack" }),
  );
}
