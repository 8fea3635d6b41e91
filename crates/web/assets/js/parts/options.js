// The app's words for the commands' options, and the screen on which each is set.

/** @type {Record<string, Record<string, string>>} */
const BY_SCREEN = {
  data: {
    history: "History",
    join: "More columns",
    time: "Time entries",
    target: "Actual effort",
    name: "Name",
    id: "Id",
    parent: "Parent",
    status: "Status",
    spent: "Time spent",
    date: "Start date",
    finish: "Finish date",
    team_estimate: "Team estimate",
    size: "Size",
    plain: "Predictor",
    categorical: "Category",
    keep: "Kept",
    ignore: "Left out",
    sheet: "Sheet",
    header_row: "Header row",
    today: "As of",
    decimal: "Numbers",
    dates: "Dates",
    hours_per_day: "Hours in a day",
    days_per_week: "Days in a week",
    sum_by: "Add up rows by",
    sums: "Rows that equal a sum",
    done: "Statuses that mean finished",
    missing: "Numbers that mean empty",
    keep_unfinished: "Learn from unfinished rows too",
  },
  estimate: {
    new: "New work",
    set: "One project",
    project: "One project",
    new_sheet: "Sheet",
    new_header_row: "Header row",
    by: "Group by",
    leave_out: "Items left out",
    coverage: "Range",
    budget: "Budget",
    learner: "Learner",
  },
  plan: {
    deadline: "Deadline",
    items: "Number of usual items",
    people: "People",
    hours_per_week: "Hours a week each",
    working_days: "Working days",
    days_off: "Days off",
  },
  bid: {
    rate: "Rate",
    currency: "Currency",
    rate_by: "Rates differ by",
    rates: "Rates",
    confidence: "Confidence",
    margin: "Margin",
    price: "Try a price",
  },
  proposal: { delivery: "Delivery date", valid_days: "Valid for" },
  review: { quote: "Quote" },
  compare: {
    learners: "Learners",
    validation: "Validation",
    measure: "Measure",
    row_order: "Go by the order of the rows",
  },
};

/** @param {string} option */
export function screenOf(option) {
  return Object.keys(BY_SCREEN).find((screen) => Object.hasOwn(BY_SCREEN[screen], option));
}

/** @param {string} option */
export function labelOf(option) {
  const screen = screenOf(option);
  return screen ? BY_SCREEN[screen][option] : option;
}
