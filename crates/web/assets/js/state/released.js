// Brings over what the first release kept in the browser.

/** @import { Opened, Uploaded } from "#api" */
import { json } from "../server/api.js";

const DATABASE = "effortcast";
const STORE = "state";

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function finished(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @returns {Promise<{files?: {history: File[], new?: File}, state?: object}>} */
async function kept() {
  const databases = await indexedDB.databases().catch(() => []);
  if (!databases.some(({ name }) => name === DATABASE)) return {};
  const database = await finished(indexedDB.open(DATABASE));
  const store = database.transaction(STORE).objectStore(STORE);
  const [files, state] = await Promise.all([finished(store.get("files")), finished(store.get("state"))]);
  database.close();
  return { files, state };
}

/** @param {File} file */
async function idOf(file) {
  /** @type {Uploaded} */
  const uploaded = await json("POST", "files", { body: file, query: { name: file.name } });
  return uploaded.id;
}

/** The workspace that it made, if there was anything. The browser's copy goes only once that is stored. */
export async function bringOver() {
  const { files, state } = await kept();
  if (!files?.history.length) return undefined;
  const history = [];
  for (const file of files.history) history.push(await idOf(file));
  const body = { history, new: files.new && (await idOf(files.new)), state: state ?? {} };
  /** @type {Opened} */
  const opened = await json("POST", "workspaces/from-browser", { body });
  indexedDB.deleteDatabase(DATABASE);
  return opened;
}
