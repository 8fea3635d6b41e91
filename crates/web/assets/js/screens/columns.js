// The history's columns, and the role of each.

/** @import { Column, Role } from "#api" */
/** @import { Page } from "../state/page.js" */
import { h } from "../base/dom.js";
import { counted } from "../base/words.js";
import { selectField } from "../parts/fields.js";

/** @type {Record<Role, string>} */
const ROLES = {
  effort: "actual effort",
  team_estimate: "team estimate",
  size: "size",
  predictor: "predictor",
  category: "category",
  name: "name",
  id: "id",
  parent: "parent",
  status: "status",
  time_spent: "time spent",
  start_date: "start date",
  finish_date: "finish date",
  left_out: "left out",
};

/** The options that a role sets, so that a remedy can lead here. */
const ROLE_OPTIONS = "target name id parent status spent date finish team_estimate size plain categorical keep ignore";

/**
 * @param {Page} page
 * @param {Column} column
 */
function roleSelect({ space }, { header, label, given, found }) {
  const automatic = new Option(given || !found ? "as found" : `${found} (found)`, "");
  const roles = Object.entries(ROLES).map(([role, text]) => new Option(text, role, false, role === given));
  const onchange = () =>
    space.edit({ action: "role", column: header, role: /** @type {Role | ""} */ (select.value) || null });
  /** @type {HTMLSelectElement} */
  const select = h(
    "select",
    { "aria-label": `Role of ${label}`, class: given && "given", onchange },
    automatic,
    ...roles,
  );
  return select;
}

/**
 * @param {Page} page
 * @param {Column} column
 */
function row(page, column) {
  const { label, kind, missing, reason, is_overruled } = column;
  const facts = [kind, missing > 0 && `${missing.toLocaleString("en")} empty`].filter(Boolean).join(" · ");
  return h(
    "li",
    { "data-label": label.toLowerCase() },
    h("div", { class: "subject" }, h("bdi", {}, label), h("span", { class: "hint" }, facts)),
    roleSelect(page, column),
    h("div", { class: is_overruled ? "remark overruled" : "remark" }, reason),
  );
}

/** @param {Column} column */
function isUnused({ given, found }) {
  return !given && (!found || found === "left out");
}

/**
 * A tracker's export has hundreds, so they can be searched.
 * @param {Page} page
 * @param {() => Column[]} select
 */
function unusedColumns(page, select) {
  const list = page.region(
    select,
    (columns) => columns.map((column) => row(page, column)),
    h("ul", { class: "columns long" }),
  );
  const search = h("input", { type: "search", placeholder: "Search", "aria-label": "Search the columns" });
  const filter = () => {
    for (const item of list.querySelectorAll("li"))
      item.hidden = !item.dataset.label?.includes(search.value.trim().toLowerCase());
  };
  search.addEventListener("input", filter);
  page.watch(filter);
  const title = () => `${counted(select().length, "column")} ${page.basis?.view ? "left out" : "with no role yet"}`;
  const details = h(
    "details",
    {},
    page.region(title, (text) => text, h("summary")),
    search,
    list,
  );
  return page.when(() => select().length, details);
}

/** @param {Page} page */
function effortField(page) {
  const all = () => page.basis?.columns ?? [];
  const choose = (/** @type {string} */ column) =>
    column ? page.space.edit({ action: "role", column, role: "effort" }) : page.space.set("reading", "target", null);
  /** @type {import("../parts/fields.js").Field} */
  const field = {
    section: "reading",
    option: "target",
    label: "Which column is the actual effort?",
    placeholder: "As found",
  };
  return selectField(page, field, () => all().map(({ header, label }) => ({ value: header, label })), choose);
}

/** @param {Page} page */
export function columnsCard(page) {
  const all = () => page.basis?.columns ?? [];
  const used = page.region(
    () => all().filter((column) => !isUnused(column)),
    (columns) => columns.map((column) => row(page, column)),
    h("ul", { class: "columns", tabindex: -1, "data-option": ROLE_OPTIONS }),
  );
  const card = h(
    "section",
    { class: "card" },
    h("h2", {}, "Columns"),
    h("p", { class: "hint" }, "Only what is known before work starts should predict."),
    page.when(() => !page.basis?.view, effortField(page)),
    used,
    unusedColumns(page, () => all().filter(isUnused)),
  );
  return page.when(() => all().length, card);
}
