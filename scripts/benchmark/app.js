// Clocks that run in the page, in milliseconds.

/** Resolves after the next frame has been painted. */
function painted() {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/** @param {() => void} change */
async function timeUntilAnswered(change) {
  const summary = document.querySelector(".summary");
  const answered = new Promise((resolve) => {
    new MutationObserver(() => summary.ariaBusy === "false" && resolve()).observe(summary, { attributes: true });
  });
  const start = performance.now();
  change();
  await answered;
  await painted();
  if (document.querySelector(".problem")) throw new Error(document.querySelector(".problem").textContent);
  return performance.now() - start;
}

/** @param {(() => void)[]} steps One for each frame. */
async function worstFrame(steps) {
  let worst = 0;
  for (const step of steps) {
    await painted();
    const start = performance.now();
    step();
    await painted();
    worst = Math.max(worst, performance.now() - start);
  }
  return worst;
}

/**
 * @param {string} selector
 * @param {string} value
 */
function type(selector, value) {
  const input = document.querySelector(selector);
  input.value = value;
  input.dispatchEvent(new Event("input"));
}

Object.assign(globalThis, {
  /** @type {(name: string, value: string) => Promise<number>} */
  timeChange: (name, value) => timeUntilAnswered(() => type(`[name="${name}"]`, value)),
  /** @type {(place: number) => Promise<number>} */
  timeTick: (place) => timeUntilAnswered(() => document.querySelectorAll(".row.item input")[place].click()),
  worstFrameScrolling: () => worstFrame(Array(100).fill(() => document.querySelector(".items").scrollBy(0, 400))),
  /** @type {(text: string) => Promise<number>} */
  worstFrameSearching: (text) =>
    worstFrame([...text].map((_, end) => () => type(".list-top input", text.slice(0, end + 1)))),
});
