// The workspace that this tab has open. The server holds the only copy of its state.

/** @import { BasisReply, Edit, Opened, Purpose, Question, Section } from "#api" */
/** @import { Sending } from "../server/api.js" */
import { Failure, json } from "../server/api.js";
import { contentOf } from "../server/files.js";
import { EditQueue } from "./edits.js";
import { Latest } from "./latest.js";
import { keepLooking } from "./polling.js";

export class Space extends EventTarget {
  /** @type {Opened | undefined} */
  #opened;
  #closing = new AbortController();
  /** It rises as each change begins and ends, so that a look from before one is not believed. */
  #changes = 0;
  /** @type {Failure | undefined} Why it cannot be opened. */
  failure;
  /** @type {Set<Question>} The studies that a restart of the server cut short. */
  interrupted = new Set();

  /**
   * @param {string} id
   * @param {(failure: Failure) => void} onRefusal Told of edits that the server will not take.
   */
  constructor(id, onRefusal) {
    super();
    this.id = id;
    this.path = `workspaces/${id}`;
    this.signal = this.#closing.signal;
    /** @type {Latest<BasisReply>} */
    this.basis = new Latest(
      (signal) => json("GET", `${this.path}/basis`, { signal }),
      () => this.tell(),
      this.signal,
    );
    this.edits = new EditQueue(
      (edits) => this.change("POST", "/edits", { body: edits }),
      (refused) => {
        if (refused) onRefusal(refused);
        this.tell();
      },
    );
    keepLooking(
      () => this.#look(),
      () => this.#opened?.runs.some((run) => !run.failure) ?? false,
      this.signal,
    );
  }

  close() {
    this.#closing.abort();
  }

  get isOpen() {
    return this.#opened !== undefined;
  }

  /** Only for use once it is open. */
  get now() {
    return /** @type {Opened} */ (this.#opened);
  }

  /** Has the page show what is now known. */
  tell() {
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {Section} section
   * @returns {Record<string, unknown>}
   */
  section(section) {
    return this.now.choices[section] ?? {};
  }

  /**
   * @param {Section} section
   * @param {string} option
   */
  choice(section, option) {
    const options = this.section(section);
    return Object.hasOwn(options, option) ? options[option] : undefined;
  }

  /** @param {Purpose[]} purposes */
  files(...purposes) {
    return this.now.files.filter((file) => !file.deleted && purposes.includes(file.purpose));
  }

  /** @param {Question[]} questions */
  saved(...questions) {
    return this.now.saved.filter((saved) => !saved.deleted && questions.includes(saved.question));
  }

  /** @param {Question} question */
  run(question) {
    return this.#opened?.runs.find((run) => run.workspace === this.id && run.question === question);
  }

  /** @param {Edit[]} edits */
  edit(...edits) {
    this.edits.add(edits);
    this.tell();
  }

  /**
   * @param {Section} section
   * @param {string} option
   * @param {unknown} value
   */
  set(section, option, value) {
    this.edit({ action: "set", section, option, value });
  }

  /**
   * Any call that answers with the workspace.
   * @param {string} method
   * @param {string} path
   * @param {Sending} [sending]
   */
  async change(method, path, sending) {
    this.#changes += 1;
    /** @type {Opened} */
    const opened = await json(method, this.path + path, sending);
    this.#changes += 1;
    if (opened.revision >= (this.#opened?.revision ?? 0)) this.#take(opened);
  }

  /**
   * @param {File} file
   * @param {{purpose?: Purpose, replace?: string}} [place]
   */
  async upload(file, place) {
    await this.change("POST", "/files", { body: await contentOf(file), query: { name: file.name, ...place } });
  }

  async #look() {
    const changes = this.#changes;
    try {
      /** @type {Opened} */
      const opened = await json("GET", this.path, { signal: this.signal });
      if (changes === this.#changes) this.#take(opened);
    } catch (error) {
      this.failure = Failure.of(error);
      this.tell();
    }
  }

  /** @param {Opened} opened */
  #take(opened) {
    if (this.#opened && this.#opened.serving_since !== opened.serving_since) this.#noteRestart(opened);
    this.#opened = opened;
    this.failure = undefined;
    if (!this.signal.aborted) this.basis.follow(opened.basis_key);
    this.tell();
  }

  /** @param {Opened} opened */
  #noteRestart(opened) {
    const fresh = opened.saved.filter((saved) => this.now.saved.every((known) => known.id !== saved.id));
    for (const { workspace, question, failure } of this.now.runs) {
      const didFinish = fresh.some((saved) => saved.question === question);
      if (workspace === this.id && !failure && !didFinish) this.interrupted.add(question);
    }
  }
}
