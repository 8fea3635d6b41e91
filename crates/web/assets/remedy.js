// Remedies in the app's words: as buttons. The server says which option to change, and never how.

/** @typedef {{action: string, option?: string, value?: string | number | boolean | string[]}} Change */

/** @type {Record<string, (value: string) => string>} */
const LABELS = {
  target: (column) => `Use ${column} as the effort`,
  keep: (columns) => `Keep ${columns}`,
  ignore: (columns) => `Leave out ${columns}`,
  categorical: (column) => `Make ${column} a category`,
  decimal: (mark) => `Decimal ${mark}`,
  dates: (order) => (order === "day-first" ? "Day first" : "Month first"),
  sum_by: (column) => (column === "none" ? "Each row is an item" : `Add up by ${column}`),
  done: (status) => `Only ${status} is finished`,
  sums: (kind) => (kind === "totals" ? "It is a total" : "It is an item"),
  status: () => "It is no status",
  keep_unfinished: () => "Keep them",
};

/**
 * A button for each change that the app can make.
 * @param {Change[] | undefined} remedy
 * @param {(change: Change) => unknown} make
 * @returns {HTMLButtonElement[]}
 */
export function buttons(remedy, make) {
  const offered = (remedy ?? []).filter(({ action, option }) => action === "set" && Object.hasOwn(LABELS, option ?? ""));
  return offered.map((change) => {
    const button = document.createElement("button");
    button.type = "button";
    button.className = "remedy";
    button.textContent = LABELS[change.option ?? ""]([change.value].flat().join(", "));
    button.onclick = () => make(change);
    return button;
  });
}
