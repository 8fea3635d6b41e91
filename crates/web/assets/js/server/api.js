// Calls to the server.

/** @import { Learner, Refusal } from "#api" */
import { byId, setText } from "../base/dom.js";
import { currentToken, dropToken } from "./token.js";

const UNREACHABLE = 0;
const TOO_BUSY = 429;
const DISK_FULL = 507;

/** A call that gave no result. */
export class Failure extends Error {
  /**
   * @param {number} status
   * @param {Refusal} refusal
   */
  constructor(status, refusal) {
    super(refusal.error);
    this.status = status;
    this.refusal = refusal;
  }

  /** @param {unknown} thrown */
  static of(thrown) {
    if (thrown instanceof Failure) return thrown;
    return new Failure(-1, { error: thrown instanceof Error ? thrown.message : String(thrown), help: "try again" });
  }

  /** Whether the same call may work later. */
  get mayPass() {
    return [UNREACHABLE, TOO_BUSY, DISK_FULL].includes(this.status);
  }
}

/** @typedef {{body?: Blob | object, query?: Record<string, string | number | undefined>, signal?: AbortSignal}} Sending */

/**
 * @param {string} path
 * @param {Sending["query"]} query
 */
function addressFor(path, query = {}) {
  const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  return `/api/${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

/** @param {boolean} isReachable */
function showConnection(isReachable) {
  const text = "effortcast is not answering. Start “effortcast serve” again, and this page carries on.";
  setText(byId("offline"), isReachable ? "" : text);
}

/**
 * @param {string} address
 * @param {RequestInit} request
 */
async function reach(address, request) {
  try {
    const response = await fetch(address, request);
    const content = await response.blob();
    showConnection(true);
    return { status: response.status, content };
  } catch (error) {
    if (request.signal?.aborted) throw error;
    showConnection(false);
    throw new Failure(UNREACHABLE, { error: "effortcast is not answering", help: "check that it is still running" });
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Sending} [sending]
 */
export async function call(method, path, { body, query, signal } = {}) {
  const token = currentToken();
  const isJson = body !== undefined && !(body instanceof Blob);
  const { status, content } = await reach(addressFor(path, query), {
    method,
    signal,
    headers: {
      Authorization: `Bearer ${token}`,
      "Content-Type": isJson ? "application/json" : "application/octet-stream",
    },
    body: isJson ? JSON.stringify(body) : body,
  });
  if (status === 401) dropToken(token);
  if (status >= 400) throw new Failure(status, JSON.parse(await content.text()));
  return content;
}

/**
 * @template Result
 * @param {string} method
 * @param {string} path
 * @param {Sending} [sending]
 * @returns {Promise<Result>}
 */
export async function json(method, path, sending) {
  return JSON.parse(await (await call(method, path, sending)).text());
}

/** @type {Learner[] | undefined} */
let learnersKnown;

export async function learners() {
  learnersKnown ??= /** @type {Learner[]} */ (await json("GET", "learners"));
  return learnersKnown;
}
