// The app's addresses: `/` and `/w/WORKSPACE/SCREEN/PART`.

/** @typedef {{workspace?: string, screen: string, part?: string}} Route */

/** @returns {Route} */
export function route() {
  const [workspace, screen, part] = location.pathname.split("/").slice(2);
  return { workspace, screen: screen || "data", part };
}

/** @param {string[]} parts A workspace's id, and then its screen. */
export function addressOf(...parts) {
  return `/w/${parts.join("/")}`;
}

/** @param {string} address */
export function go(address) {
  history.pushState(null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** @param {MouseEvent} event */
function followInPlace(event) {
  const link = event.target instanceof Element && event.target.closest("a[href^='/']");
  const wantsAnotherTab = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!(link instanceof HTMLAnchorElement) || wantsAnotherTab) return;
  event.preventDefault();
  go(link.href);
}

/** @param {() => void} show */
export function onNavigation(show) {
  addEventListener("popstate", show);
  addEventListener("click", followInPlace);
}
