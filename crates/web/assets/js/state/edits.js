// Edits on their way to the server. None is dropped because the server or the disk failed.

/** @import { Edit } from "#api" */
import { Failure } from "../server/api.js";

const RETRY_MS = 1000;

/**
 * @param {Edit} earlier
 * @param {Edit} later
 */
function isOverwritten(earlier, later) {
  const bothSet = earlier.action === "set" && later.action === "set";
  return bothSet && earlier.section === later.section && earlier.option === later.option;
}

/** @param {Event} event */
function askBeforeLeaving(event) {
  event.preventDefault();
}

export class EditQueue {
  /** @type {Edit[]} */
  #waiting = [];
  /** @type {Promise<void> | undefined} */
  #sending;
  #send;
  #settled;
  /** @type {Failure | undefined} Why the edits are not saved yet. */
  obstacle;

  /**
   * @param {(edits: Edit[]) => Promise<unknown>} send
   * @param {(refused?: Failure) => void} settled Told after each attempt.
   */
  constructor(send, settled) {
    this.#send = send;
    this.#settled = settled;
  }

  get isEmpty() {
    return this.#sending === undefined;
  }

  /** Resolves when all are saved or refused. */
  async drained() {
    await this.#sending;
  }

  /** @param {Edit[]} edits */
  add(edits) {
    const stillWanted = this.#waiting.filter((earlier) => !edits.some((later) => isOverwritten(earlier, later)));
    this.#waiting = [...stillWanted, ...edits];
    this.#sending ??= this.#sendAll();
  }

  async #sendAll() {
    const unsaved = new AbortController();
    do {
      const refused = await this.#attempt();
      if (this.#waiting.length === 0) this.#sending = undefined;
      this.#settled(refused);
      if (this.obstacle) {
        addEventListener("beforeunload", askBeforeLeaving, { signal: unsaved.signal });
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    } while (this.#waiting.length > 0);
    unsaved.abort();
  }

  /** Gives the refusal of edits that will never be taken. */
  async #attempt() {
    const edits = this.#waiting.splice(0);
    try {
      await this.#send(edits);
      this.obstacle = undefined;
      return undefined;
    } catch (error) {
      const failure = Failure.of(error);
      this.obstacle = failure.mayPass ? failure : undefined;
      if (!failure.mayPass) return failure;
      this.#waiting.unshift(...edits);
      return undefined;
    }
  }
}
