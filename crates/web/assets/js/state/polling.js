// Asking the server again and again, which is how a page learns of other tabs, studies and restarts.

const WHILE_IDLE_MS = 1500;
const WHILE_BUSY_MS = 250;

/**
 * @param {() => Promise<unknown>} look It must not throw.
 * @param {() => boolean} isBusy
 * @param {AbortSignal} signal
 */
export function keepLooking(look, isBusy, signal) {
  let lastLook = Number.NEGATIVE_INFINITY;
  let isLooking = false;
  async function lookIfDue() {
    if (isLooking || (!isBusy() && performance.now() - lastLook < WHILE_IDLE_MS)) return;
    isLooking = true;
    await look();
    isLooking = false;
    lastLook = performance.now();
  }
  const timer = setInterval(lookIfDue, WHILE_BUSY_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  lookIfDue();
}
