// Which rows a list shows, and in which order.

/** @import { Cell, Line, Listing } from "#api" */

/** @typedef {{column: number, descending: boolean}} Order A column of figures, or `BY_NAME`. */
/** @typedef {{search: string, order?: Order, shut: Set<string>}} Arrangement */

/**
 * @typedef {{kind: "item", key: string, line: Line}
 *   | {kind: "group", key: string, name: string, lines: Line[], cells: Cell[]}
 *   | {kind: "cut", key: string, text: string}} Row
 */

export const BY_NAME = -1;

const collator = new Intl.Collator(undefined, { numeric: true });

/** @param {string} text */
function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** @type {WeakMap<Line, string>} */
const searchable = new WeakMap();

/**
 * @param {Line[]} lines
 * @param {string} search
 */
export function matching(lines, search) {
  const words = plain(search).split(/\s+/).filter(Boolean);
  if (words.length === 0) return lines;
  return lines.filter((line) => {
    const text = searchable.get(line) ?? plain(`${line.id ?? ""} ${line.name} ${line.group ?? ""}`);
    searchable.set(line, text);
    return words.every((word) => text.includes(word));
  });
}

/**
 * What has no figures comes last, either way.
 * @template {{name: string, cells: Cell[]}} Entry
 * @param {Entry[]} entries
 * @param {Order} [order]
 */
function sorted(entries, order) {
  if (!order) return entries;
  const sign = order.descending ? -1 : 1;
  if (order.column === BY_NAME) return entries.toSorted((a, b) => sign * collator.compare(a.name, b.name));
  return entries.toSorted((a, b) => {
    const first = a.cells[order.column];
    const second = b.cells[order.column];
    if (!first || !second) return Number(!first) - Number(!second);
    if (first.value != null && second.value != null) return sign * (first.value - second.value);
    return sign * collator.compare(first.text, second.text);
  });
}

/**
 * @param {Line} line
 * @returns {Row}
 */
function itemRow(line) {
  return { kind: "item", key: `item ${line.key}`, line };
}

/**
 * @param {Listing} listing
 * @param {Line[]} lines
 * @param {Arrangement} arrangement
 * @returns {Row[]}
 */
function grouped(listing, lines, { order, shut, search }) {
  const subtotals = new Map(listing.groups.map(({ name, cells }) => [name, cells]));
  const members = Map.groupBy(lines, (line) => line.group ?? "");
  const groups = [...members].map(([name, own]) => ({ name, lines: own, cells: subtotals.get(name) ?? [] }));
  return sorted(groups, order).flatMap((group) => {
    const isShut = shut.has(group.name) && !search;
    /** @type {Row} */
    const heading = { kind: "group", key: `group ${group.name}`, ...group };
    return [heading, ...(isShut ? [] : sorted(group.lines, order).map(itemRow))];
  });
}

const CUTS = {
  at_risk: "Cut line: what is above it is safe for the deadline",
  out: "What is below will not be done in time",
};

/**
 * @param {Line[]} lines In the order of work.
 * @returns {Row[]}
 */
function withCuts(lines) {
  const firstUnsafe = lines.find(({ verdict }) => verdict && verdict !== "safe");
  const firstOut = lines.find(({ verdict }) => verdict === "out");
  return lines.flatMap((line) => {
    if (line !== firstUnsafe && line !== firstOut) return [itemRow(line)];
    const cut = line === firstUnsafe ? "at_risk" : "out";
    return [{ kind: "cut", key: `cut ${cut}`, text: CUTS[cut] }, itemRow(line)];
  });
}

/**
 * @param {Listing} listing
 * @param {Line[]} lines Those that match the search.
 * @param {Arrangement} arrangement
 */
export function rowsOf(listing, lines, arrangement) {
  if (listing.groups.length > 0) return grouped(listing, lines, arrangement);
  return arrangement.order ? sorted(lines, arrangement.order).map(itemRow) : withCuts(lines);
}
