// The answer to one question, worked out again whenever the workspace changes.

/** @import { Question, View } from "#api" */
/** @import { Page } from "../state/page.js" */
import { json } from "../server/api.js";
import { Latest } from "../state/latest.js";

export class LiveAnswer {
  #page;
  #isWanted;
  /** @type {Latest<View>} */
  #latest;

  /**
   * @param {Page} page
   * @param {Question} question
   * @param {() => boolean} isWanted Whether there is enough to ask with.
   */
  constructor(page, question, isWanted) {
    const { space } = page;
    this.#page = page;
    this.#isWanted = isWanted;
    this.question = question;
    this.path = `${space.path}/views/${question}`;
    this.#latest = new Latest(
      (signal) => json("GET", this.path, { signal }),
      () => space.tell(),
      page.signal,
    );
    page.watch(() => isWanted() && this.#latest.follow(this.#inputs()));
  }

  /** Only a review rests on what is saved, and any answer on the day. */
  #inputs() {
    const { revision, saved } = this.#page.space.now;
    const quotes = this.question === "review" ? saved.filter(({ deleted }) => !deleted).map(({ id }) => id) : [];
    return [revision, new Date().toDateString(), ...quotes].join(" ");
  }

  /** Whether what is shown may not be for the controls as they stand. */
  get isBehind() {
    return this.#isWanted() && (this.#latest.isLoading || !this.#page.space.edits.isEmpty);
  }

  get failure() {
    return this.#isWanted() ? this.#latest.failure : undefined;
  }

  /** None while it has failed, since the last one was for other inputs. */
  get view() {
    return this.failure ? undefined : this.lastView;
  }

  get lastView() {
    return this.#isWanted() ? this.#latest.result : undefined;
  }

  /**
   * The view, once it has caught up with the controls.
   * @returns {Promise<View>}
   */
  current() {
    const { space, signal } = this.#page;
    return new Promise((resolve, reject) => {
      const check = () => {
        const failure = space.edits.obstacle ?? (this.isBehind ? undefined : this.failure);
        if (failure) reject(failure);
        else if (!this.isBehind && this.view) resolve(this.view);
        else space.addEventListener("change", check, { once: true, signal });
      };
      check();
    });
  }
}
