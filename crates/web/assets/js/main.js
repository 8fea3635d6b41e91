// Shows the screen that the address names. Every figure and every sentence of a report comes from
// the server.

import { onNavigation, route } from "./base/address.js";
import { byId, fill } from "./base/dom.js";
import { reveal } from "./parts/reveal.js";
import { showFailure } from "./parts/toast.js";
import { home } from "./screens/home.js";
import { locked } from "./screens/locked.js";
import { workspaceBar, workspaceScreen } from "./screens/workspace.js";
import { hasToken, onTokenRefused } from "./server/token.js";
import { Page } from "./state/page.js";
import { Space } from "./state/space.js";

let leaving = new AbortController();
/** @type {Space | undefined} */
let space;

/** @param {string | undefined} id */
function open(id) {
  if (space?.id === id) return;
  space?.close();
  space = id ? new Space(id, showFailure) : undefined;
  fill(byId("bar"), space && workspaceBar(new Page(space, space.signal)));
}

function show() {
  leaving.abort();
  leaving = new AbortController();
  const here = route();
  open(hasToken() ? here.workspace : undefined);
  document.title = "effortcast";
  if (!hasToken()) fill(byId("screen"), locked(show));
  else if (space) fill(byId("screen"), workspaceScreen(new Page(space, leaving.signal), here));
  else fill(byId("screen"), home(leaving.signal));
}

onNavigation(() => {
  show();
  scrollTo(0, 0);
  byId("screen").focus({ preventScroll: true });
  reveal(location.hash.slice(1));
});
onTokenRefused(show);
// A file that misses its target would otherwise take the page's place.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => {
    if (!(event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement))
      event.preventDefault();
  });
}
show();
