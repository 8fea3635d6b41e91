// What all of a workspace's screens share: its name, its tabs, and whether it can be shown at all.

/** @import { Route } from "../base/address.js" */
/** @import { Page } from "../state/page.js" */
import { route } from "../base/address.js";
import { h, setText } from "../base/dom.js";
import { action } from "../parts/action.js";
import { emptyState, loading, problem } from "../parts/messages.js";
import { attempt } from "../parts/toast.js";
import { download } from "../server/files.js";
import { backtest } from "./backtest.js";
import { bid } from "./bid.js";
import { compare } from "./compare.js";
import { data } from "./data.js";
import { estimate } from "./estimate.js";
import { plan } from "./plan.js";
import { proposal } from "./proposal.js";
import { review } from "./review.js";
import { saved } from "./saved.js";

/** @type {{name: string, title: string, build: (page: Page, part?: string) => HTMLElement}[]} */
const SCREENS = [
  { name: "data", title: "Data", build: data },
  { name: "estimate", title: "Estimate", build: estimate },
  { name: "plan", title: "Plan", build: plan },
  { name: "bid", title: "Bid", build: bid },
  { name: "proposal", title: "Proposal", build: proposal },
  { name: "saved", title: "Saved", build: saved },
  { name: "review", title: "Review", build: review },
  { name: "backtest", title: "Backtest", build: backtest },
  { name: "compare", title: "Compare", build: compare },
];

/** @param {{name: string}} workspace */
export function nameOf({ name }) {
  return name || "Unnamed workspace";
}

/** @param {() => {id: string, name: string}} workspace */
export function exportButton(workspace) {
  const save = () => download(`${nameOf(workspace())}.effortcast.zip`, `workspaces/${workspace().id}/export`);
  return action("Export", save, { class: "quiet", title: "All its files, choices and saved results, as one file" });
}

/** @param {Page} page */
function nameInput(page) {
  const { space } = page;
  const onchange = () => attempt(() => space.change("PATCH", "", { body: { name: input.value } }));
  /** @type {HTMLInputElement} */
  const input = h("input", {
    class: "workspace-name",
    "aria-label": "The workspace's name",
    placeholder: nameOf({ name: "" }),
    onchange,
  });
  page.watch(() => {
    if (document.activeElement !== input) input.value = space.now.name;
  });
  return input;
}

/** @param {Page} page */
function savingStatus(page) {
  const { edits } = page.space;
  const status = h("span", { class: "saving" });
  page.watch(() => {
    const whileSending = edits.obstacle ? "Not saved" : "Saving…";
    setText(status, edits.isEmpty ? "All saved" : whileSending);
    status.classList.toggle("failed", Boolean(edits.obstacle));
  });
  return status;
}

/** @param {Page} page */
function tabs(page) {
  const links = SCREENS.map(({ name, title }) => h("a", { href: page.address(name) }, title));
  const markCurrent = () => {
    for (const link of links) link.ariaCurrent = link.pathname === page.address(route().screen) ? "page" : null;
    requestAnimationFrame(() =>
      links.find((link) => link.ariaCurrent)?.scrollIntoView({ inline: "center", block: "nearest" }),
    );
  };
  addEventListener("popstate", markCurrent, { signal: page.signal });
  markCurrent();
  page.watch(() => {
    const running = page.space.now.runs.filter(({ workspace, failure }) => workspace === page.space.id && !failure);
    for (const link of links)
      link.classList.toggle(
        "running",
        running.some(({ question }) => link.pathname === page.address(question)),
      );
  });
  return h("nav", { "aria-label": "Screens" }, ...links);
}

/** @param {Page} page */
export function workspaceBar(page) {
  const { space } = page;
  return page.region(
    () => space.isOpen,
    (isOpen, inner) => isOpen && [nameInput(inner), savingStatus(inner), exportButton(() => space.now), tabs(inner)],
  );
}

/** @param {Page} page */
function stateOf({ space }) {
  if (space.failure && !space.failure.mayPass) return "missing";
  if (!space.isOpen) return "opening";
  return space.now.deleted ? "deleted" : "open";
}

/** @param {Page} page */
function unsavedWarning(page) {
  const kept = h(
    "p",
    {},
    "Your latest changes are not saved yet. Keep this page open, and they will be as soon as that works.",
  );
  return page.region(
    () => page.space.edits.obstacle?.refusal,
    (refusal) => refusal && problem(refusal, kept),
    h("div", { role: "alert" }),
  );
}

/**
 * @param {Page} page
 * @param {Route} here
 */
export function workspaceScreen(page, here) {
  const { space } = page;
  const screen = SCREENS.find(({ name }) => name === here.screen) ?? SCREENS[0];
  page.watch(() => {
    if (space.isOpen) document.title = `${screen.title} · ${nameOf(space.now)} · effortcast`;
  });
  const toAll = h("a", { class: "button", href: "/" }, "All workspaces");
  const restore = action("Restore it", () => space.change("PATCH", "", { body: { deleted: false } }), {
    class: "primary",
  });
  const content = page.region(
    () => stateOf(page),
    (state, inner) => {
      if (state === "opening") return loading("Opening the workspace");
      if (state === "missing")
        return emptyState(
          "This workspace cannot be opened",
          "It may have been deleted, or be in another data folder.",
          toAll,
        );
      if (state === "deleted")
        return emptyState("This workspace is in the bin", "Nothing in it is lost yet.", restore, toAll);
      return screen.build(inner, here.part);
    },
  );
  return h("div", { class: "stack" }, h("h1", { class: "unseen" }, screen.title), unsavedWarning(page), content);
}
