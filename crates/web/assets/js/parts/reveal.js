/**
 * Puts the focus on the control for an option, and says whether the screen has one.
 * @param {string} option
 */
export function reveal(option) {
  const controls = [...document.querySelectorAll(`[data-option~="${CSS.escape(option)}"]`)];
  const control = controls.find((candidate) => !candidate.closest("[hidden]"));
  if (!option || !(control instanceof HTMLElement)) return false;
  control.closest("details")?.setAttribute("open", "");
  control.scrollIntoView({ block: "center" });
  control.focus({ preventScroll: true });
  return true;
}
