/** @import { RunStatus } from "#api" */
import { roughly } from "../base/words.js";

/**
 * How far a study has come.
 * @param {RunStatus} run
 * @param {RunStatus[]} all
 */
export function progressOf(run, all) {
  if (!run.waiting) {
    const left = run.seconds_left == null ? "" : `, about ${roughly(run.seconds_left)} left`;
    return `${Math.floor(100 * run.progress)}% done${left}`;
  }
  const ahead = all.find((other) => !other.waiting && !other.failure);
  return ahead ? `Waiting for the ${studyName(ahead)} in ${ahead.workspace_name}` : "Waiting to start";
}

/** @param {RunStatus} run */
export function studyName(run) {
  return run.question === "compare" ? "comparison" : "backtest";
}
