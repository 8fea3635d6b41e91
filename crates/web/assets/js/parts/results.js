// Saved results: their reports and their files.

/** @import { Saved } from "#api" */
/** @import { Page } from "../state/page.js" */
import { h } from "../base/dom.js";
import { storedReport } from "../base/report.js";
import { call } from "../server/api.js";
import { download } from "../server/files.js";
import { Latest } from "../state/latest.js";
import { action } from "./action.js";
import { loading, problem } from "./messages.js";

/** @type {Record<string, string>} */
export const FORMATS = { html: "Report", xlsx: "Excel", csv: "CSV", json: "JSON", tex: "LaTeX" };

/**
 * @param {HTMLButtonElement[]} buttons
 * @param {string} [label]
 */
export function downloadGroup(buttons, label = "Download") {
  const text = h("span", { "aria-hidden": "true" }, label);
  return buttons.length > 0 && h("div", { class: "downloads", role: "group", "aria-label": label }, text, ...buttons);
}

/**
 * A client's copies stand apart from the author's own, so that the wrong one is not sent.
 * @param {Page} page
 * @param {Saved} saved
 */
export function savedDownloads({ space }, saved) {
  const offer = (/** @type {string} */ name) =>
    action(FORMATS[name.split(".")[1]] ?? name, () =>
      download(name, `${space.path}/saved/${saved.id}`, { download: name }),
    );
  const clients = saved.downloads.filter((name) => name.startsWith("proposal."));
  const own = saved.downloads.filter((name) => !clients.includes(name));
  if (clients.length === 0) return [downloadGroup(own.map(offer))];
  return [downloadGroup(clients.map(offer), "For the client"), downloadGroup(own.map(offer), "For you")];
}

/**
 * @param {Page} page
 * @param {string} id
 */
export function savedReport(page, id) {
  const { space } = page;
  const load = async (/** @type {AbortSignal} */ signal) =>
    (await call("GET", `${space.path}/saved/${id}`, { signal })).text();
  const html = new Latest(load, () => space.tell(), page.signal);
  page.watch(() => html.follow(id));
  return page.region(
    () => html.result ?? html.failure?.refusal,
    (shown) => {
      if (shown === undefined) return loading("Opening the report");
      return typeof shown === "string" ? storedReport(shown) : problem(shown);
    },
    h("div", { class: "card" }),
  );
}

/**
 * What has changed since a result was made, if anything.
 * @param {Saved} saved
 */
export function changesSince({ files_changed, choices_changed }) {
  if (files_changed && choices_changed) return "The files and the choices have changed since";
  if (files_changed) return "The files have changed since";
  return choices_changed ? "The choices have changed since" : undefined;
}
