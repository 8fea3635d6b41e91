// One result from the server that follows its inputs.

import { Failure } from "../server/api.js";

/** A younger call is let finish, so that figures follow a slider while it moves. */
const PATIENCE_MS = 1000;
const RETRY_MS = 1000;

/** @template Result */
export class Latest {
  /** @type {Result | undefined} The last that came. It is out of date while `isLoading`, or after a failure. */
  result;
  /** @type {Failure | undefined} */
  failure;
  /** @type {string | undefined} */
  #wanted;
  /** @type {string | undefined} */
  #answered;
  #answeredAt = 0;
  /** @type {{began: number, stop: AbortController} | undefined} */
  #call;
  #load;
  #changed;

  /**
   * @param {(signal: AbortSignal) => Promise<Result>} load
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  constructor(load, changed, signal) {
    this.#load = load;
    this.#changed = changed;
    signal.addEventListener("abort", () => this.#call?.stop.abort());
  }

  get isLoading() {
    return this.#wanted !== this.#answered;
  }

  /** @param {string} inputs Names all that the result rests on. */
  follow(inputs) {
    const isNew = inputs !== this.#wanted;
    this.#wanted = inputs;
    const now = performance.now();
    if (this.#call && !(isNew && now - this.#call.began > PATIENCE_MS)) return;
    const isWorthRetrying = this.failure?.mayPass && now - this.#answeredAt > RETRY_MS;
    if (this.isLoading || isWorthRetrying || this.#call) this.#ask(inputs);
  }

  /** @param {string} inputs */
  async #ask(inputs) {
    this.#call?.stop.abort();
    const stop = new AbortController();
    this.#call = { began: performance.now(), stop };
    const outcome = await this.#load(stop.signal).catch(Failure.of);
    if (stop.signal.aborted) return;
    this.#call = undefined;
    this.#answered = inputs;
    this.#answeredAt = performance.now();
    this.failure = outcome instanceof Failure ? outcome : undefined;
    if (!(outcome instanceof Failure)) this.result = outcome;
    if (this.#wanted !== undefined) this.follow(this.#wanted);
    this.#changed();
  }
}
