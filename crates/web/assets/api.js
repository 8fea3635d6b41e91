// Calls to the server. It may forget a file at any time, so files are uploaded whenever it asks.

export class Refusal extends Error {
  constructor(status, { error, help, remedy }) {
    super(error);
    Object.assign(this, { status, help, remedy });
  }
}

export async function call(path, init) {
  const response = await fetch(`/api/${path}`, init).catch((error) => {
    if (error.name === "AbortError") throw error;
    throw new Refusal(0, { error: "effortcast is not answering", help: "check that effortcast serve is still running" });
  });
  if (!response.ok) throw new Refusal(response.status, await response.json());
  return response;
}

export const json = async (path, init) => (await call(path, init)).json();

const MOST_BYTES = 64 << 20;
let ids = new WeakMap();

async function idOf(file) {
  if (file.size > MOST_BYTES) {
    throw new Refusal(413, { error: `${file.name} is over 64 MB`, help: "export fewer columns, or use the command line" });
  }
  if (!ids.has(file)) ids.set(file, (await json(`files?name=${encodeURIComponent(file.name)}`, { method: "POST", body: file })).id);
  return ids.get(file);
}

/** Asks about files: `history` is a list of them, and `newFile` may be one. */
export async function ask(path, { history, newFile, ...rest }, signal, retry = true) {
  const body = { ...rest, history: [], new: newFile && (await idOf(newFile)) };
  for (const file of history) body.history.push(await idOf(file));
  try {
    return await call(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), signal });
  } catch (error) {
    if (error.status !== 410 || !retry) throw error;
    ids = new WeakMap();
    return ask(path, { history, newFile, ...rest }, signal, false);
  }
}
