import { h, newId } from "../base/dom.js";
import { keepToken } from "../server/token.js";

/**
 * What a browser without the token is shown.
 * @param {() => void} unlocked
 */
export function locked(unlocked) {
  const input = h("input", {
    id: newId(),
    type: "password",
    autocomplete: "off",
    required: true,
    pattern: "\\s*[!-~]+\\s*",
  });
  const form = h(
    "form",
    { class: "card" },
    h("h1", {}, "Your workspaces need their token"),
    h(
      "p",
      {},
      "Open the whole address that “effortcast serve” printed when it started. It ends in a token, which keeps other users of this computer out.",
    ),
    h(
      "div",
      { class: "field" },
      h("label", { for: input.id }, "Or paste that address here"),
      h("div", { class: "box" }, input),
    ),
    h("button", { class: "primary" }, "Open"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    keepToken(input.value.replace(/.*token=/, "").trim());
    unlocked();
  });
  return h("div", { class: "narrow-page" }, form);
}
