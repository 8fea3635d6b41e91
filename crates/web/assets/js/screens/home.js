// Starting a workspace, and the list of all.

/** @import { Example, Listed, Opened, Overview, RunStatus } from "#api" */
import { addressOf, go } from "../base/address.js";
import { fill, h } from "../base/dom.js";
import { counted, moment, sentence } from "../base/words.js";
import { action, binAction } from "../parts/action.js";
import { bin } from "../parts/bin.js";
import { problem } from "../parts/messages.js";
import { dropZone, fileButton, takeEach } from "../parts/picker.js";
import { progressOf, studyName } from "../parts/progress.js";
import { attempt, toast } from "../parts/toast.js";
import { call, Failure, json } from "../server/api.js";
import { contentOf } from "../server/files.js";
import { keepLooking } from "../state/polling.js";
import { bringOver } from "../state/released.js";
import { exportButton, nameOf } from "./workspace.js";

const MOST_ARCHIVE_MEGABYTES = 1024;

/**
 * @param {{example?: Example}} body
 * @returns {Promise<Opened>}
 */
function create(body) {
  return json("POST", "workspaces", { body });
}

/**
 * Leaves no empty workspace behind when every file is refused.
 * @param {File[]} files
 */
async function startWith(files) {
  const { id } = await create({});
  const path = `workspaces/${id}`;
  const upload = async (/** @type {File} */ file) =>
    call("POST", `${path}/files`, { body: await contentOf(file), query: { name: file.name } });
  const refusals = await takeEach(files, upload);
  if (refusals.length === files.length) {
    await call("PATCH", path, { body: { deleted: true } });
    await call("DELETE", path);
    return refusals;
  }
  go(addressOf(id, "data"));
  if (refusals.length > 0) toast(refusals.map(({ error }) => sentence(error)).join(" "));
  return [];
}

/** @param {File} file */
async function importFrom(file) {
  /** @type {Opened} */
  const { id } = await json("POST", "workspaces/import", { body: await contentOf(file, MOST_ARCHIVE_MEGABYTES) });
  go(addressOf(id, "data"));
}

/**
 * @param {string} label
 * @param {Example} example
 */
function exampleButton(label, example) {
  return action(label, async () => go(addressOf((await create({ example })).id, "estimate")));
}

function welcome() {
  const title = "Drop your finished work here, or choose files";
  const text =
    "A spreadsheet, a timesheet, or an export from Jira, Azure DevOps, GitLab or Redmine. Five finished items are enough.";
  return h(
    "section",
    { class: "welcome" },
    h("h1", {}, "What will it take, and when will it be done?"),
    h(
      "p",
      {},
      "effortcast answers from your team's own past, with a range that holds and the reasons. Your files stay on this computer.",
    ),
    dropZone({ title, text, options: "history", multiple: true }, startWith),
    h(
      "div",
      { class: "actions" },
      exampleButton("Try made-up projects", "projects"),
      exampleButton("Try a made-up tracker", "tracker"),
      fileButton("Import a workspace", "Import a workspace", importFrom),
    ),
  );
}

/**
 * @param {Listed} workspace
 * @param {(deleted: boolean) => Promise<unknown>} setDeleted
 */
function workspaceRow(workspace, setDeleted) {
  const name = nameOf(workspace);
  const facts = `${counted(workspace.files, "file")} · ${workspace.saved} saved · changed ${moment(workspace.changed)}`;
  const subject = [h("a", { href: addressOf(workspace.id, "data") }, name), h("span", { class: "hint" }, facts)];
  const actions = [exportButton(() => workspace), binAction("Delete", name, setDeleted)];
  return h("li", {}, h("div", { class: "subject" }, ...subject), h("div", { class: "actions" }, ...actions));
}

/**
 * @param {Listed[]} all
 * @param {() => Promise<void>} look
 */
function workspaceList(all, look) {
  const setDeleted = (/** @type {Listed} */ { id }, /** @type {boolean} */ deleted) =>
    call("PATCH", `workspaces/${id}`, { body: { deleted } }).then(look);
  const rows = all
    .filter(({ deleted }) => !deleted)
    .map((workspace) => workspaceRow(workspace, (deleted) => setDeleted(workspace, deleted)));
  const binned = all
    .filter(({ deleted }) => deleted)
    .map((workspace) => ({
      name: nameOf(workspace),
      restore: () => setDeleted(workspace, false),
      purge: () => call("DELETE", `workspaces/${workspace.id}`).then(look),
    }));
  return (
    all.length > 0 &&
    h("section", { class: "card" }, h("h2", {}, "Your workspaces"), h("ul", { class: "rows" }, ...rows), bin(binned))
  );
}

/** @param {RunStatus[]} runs */
function studyList(runs) {
  const row = (/** @type {RunStatus} */ run) => {
    const link = h(
      "a",
      { href: addressOf(run.workspace, run.question) },
      `The ${studyName(run)} in ${run.workspace_name}`,
    );
    return h("li", {}, h("div", { class: "subject" }, link, h("span", { class: "hint" }, progressOf(run, runs))));
  };
  return (
    runs.length > 0 &&
    h("section", { class: "card" }, h("h2", {}, "Under way"), h("ul", { class: "rows" }, ...runs.map(row)))
  );
}

/** The first release named its screens in the address's fragment. */
async function openReleasedWork() {
  const opened = await bringOver();
  if (!opened) return;
  const screen = ["estimate", "backtest", "compare"].find((name) => location.hash === `#${name}`);
  go(addressOf(opened.id, screen ?? "data"));
  toast("What this browser kept is now a workspace.");
}

/** @param {AbortSignal} signal */
export function home(signal) {
  const failed = h("div", { role: "alert" });
  const studies = h("div");
  const workspaces = h("div");
  let shown = "";
  async function look() {
    try {
      /** @type {Overview} */
      const overview = await json("GET", "workspaces", { signal });
      fill(failed);
      fill(studies, studyList(overview.runs.filter(({ failure }) => !failure)));
      if (JSON.stringify(overview.workspaces) !== shown) fill(workspaces, workspaceList(overview.workspaces, look));
      shown = JSON.stringify(overview.workspaces);
    } catch (error) {
      const failure = Failure.of(error);
      if (!failure.mayPass && !failed.hasChildNodes()) fill(failed, problem(failure.refusal));
    }
  }
  keepLooking(look, () => false, signal);
  attempt(openReleasedWork);
  return h("div", { class: "narrow-page stack" }, failed, welcome(), studies, workspaces);
}
