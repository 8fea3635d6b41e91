// The token that stored work needs. It leaves the address at once, so that a copied address does
// not give it away.

const KEY = "token";

/** @type {string | null} */
let token = null;
let whenRefused = () => {};

/** Where the browser stores nothing, the token lasts as long as the page. */
function storage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

/** @param {string} given */
export function keepToken(given) {
  token = given;
  storage()?.setItem(KEY, given);
}

export function currentToken() {
  return storage()?.getItem(KEY) ?? token;
}

export function hasToken() {
  return Boolean(currentToken());
}

/** @param {string | null} refused Another tab may have kept a newer one since. */
export function dropToken(refused) {
  if (currentToken() !== refused) return;
  token = null;
  storage()?.removeItem(KEY);
  whenRefused();
}

/** @param {() => void} listener */
export function onTokenRefused(listener) {
  whenRefused = listener;
}

const inAddress = new URLSearchParams(location.search).get(KEY);
if (inAddress) {
  keepToken(inAddress);
  history.replaceState(null, "", location.pathname + location.hash);
}
