// Files on their way to the server, and from it.

/** @import { Sending } from "./api.js" */
import { h } from "../base/dom.js";
import { call, Failure } from "./api.js";

/** The server's own limit. A browser hides the refusal of an upload that it has not finished. */
const MOST_MEGABYTES = 64;

/**
 * Reads a file first, so that a folder or a file that has gone is not taken for a lost connection.
 * @param {File} file
 */
export async function contentOf(file, mostMegabytes = MOST_MEGABYTES) {
  if (file.size > mostMegabytes * 2 ** 20) {
    const help = "export fewer columns, or use the command line";
    throw new Failure(413, { error: `${file.name} is over ${mostMegabytes} MB`, help });
  }
  try {
    return new Blob([await file.arrayBuffer()]);
  } catch {
    throw new Failure(400, { error: `${file.name} cannot be opened`, help: "choose a file, and not a folder" });
  }
}

/**
 * @param {string} name
 * @param {string} path
 * @param {Sending["query"]} [query]
 */
export async function download(name, path, query) {
  const address = URL.createObjectURL(await call("GET", path, { query }));
  h("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
