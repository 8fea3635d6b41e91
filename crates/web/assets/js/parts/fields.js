// Controls that each stand for one stored choice.

/** @import { Section } from "#api" */
/** @import { Attributes, Child } from "../base/dom.js" */
/** @import { Page } from "../state/page.js" */
import { fill, h, newId, setText } from "../base/dom.js";
import { labelOf } from "./options.js";

/**
 * @typedef {object} Field
 * @property {Section} section
 * @property {string} option
 * @property {string} [label] Without one, the option's usual label.
 * @property {string} [placeholder] What holds while it is empty. It is never sent.
 * @property {string} [hint]
 * @property {() => string | null | undefined} [unit]
 */

/** @typedef {{value: string, label: string}} Alternative */

/** @param {unknown} value */
export function listOf(value) {
  return [value ?? []].flat().map(String);
}

/**
 * Shows the stored value, but never over what is still on its way to be stored.
 * @param {Page} page
 * @param {Field} field
 * @param {(value: unknown) => void} show
 */
function follow(page, { section, option }, show) {
  const showStored = () => show(page.space.choice(section, option));
  showStored();
  page.watch(() => page.space.edits.isEmpty && showStored());
}

/** @param {Field} field */
function naming({ section, option }) {
  const isUsersOwn = section === "project" || section === "rates";
  // A control's name would shadow a property of its form, were it one such as "dataset".
  return { name: `${section}.${option}`, "data-option": isUsersOwn ? section : option };
}

/**
 * A control with its label, unit and hint.
 * @param {Page} page
 * @param {Field} field
 * @param {HTMLElement} control
 * @param {Child[]} extras
 */
function labelled(page, field, control, ...extras) {
  control.id = newId();
  const unit = h("span", { class: "unit", id: newId() });
  const hint = h("span", { class: "hint", id: newId() });
  control.setAttribute("aria-describedby", `${unit.id} ${hint.id}`);
  page.watch(() => {
    const doubt = page.space.now.doubts.find(
      ({ section, option }) => section === field.section && option === field.option,
    );
    setText(unit, field.unit?.() ?? "");
    setText(hint, doubt?.message ?? field.hint ?? "");
  });
  const label = h("label", { for: control.id }, field.label ?? labelOf(field.option));
  return h("div", { class: "field" }, label, h("div", { class: "box" }, control, unit), ...extras, hint);
}

/**
 * @param {Page} page
 * @param {Field} field
 * @param {Attributes} attributes
 */
function boundInput(page, field, attributes) {
  const oninput = () => page.space.set(field.section, field.option, input.value);
  /** @type {HTMLInputElement} */
  const input = h("input", {
    ...naming(field),
    autocomplete: "off",
    placeholder: field.placeholder,
    oninput,
    ...attributes,
  });
  follow(page, field, (stored) => {
    const text = listOf(stored).join(", ");
    if (input.value.trim() !== text.trim()) input.value = text;
  });
  return input;
}

/**
 * @param {Page} page
 * @param {Field} field
 * @param {string[]} [suggestions]
 */
export function textField(page, field, suggestions = []) {
  const list =
    suggestions.length > 0 && h("datalist", { id: newId() }, ...suggestions.map((value) => new Option(value)));
  return labelled(page, field, boundInput(page, field, { list: list ? list.id : undefined }), list);
}

/**
 * It is kept as it was typed, and the server reads it, with either decimal mark.
 * @param {Page} page
 * @param {Field} field
 */
export function numberField(page, field) {
  return labelled(page, field, boundInput(page, field, { inputmode: "decimal" }));
}

/**
 * @param {Page} page
 * @param {Field} field
 */
export function dateField(page, field) {
  return labelled(page, field, boundInput(page, field, { type: "date", max: "9999-12-31" }));
}

/**
 * @param {Page} page
 * @param {Field} field
 * @param {{least: number, usual: number, most: number}} span Of the slider. Any value can be typed.
 */
export function percentField(page, field, { least, usual, most }) {
  const shown = { ...field, placeholder: String(usual), unit: () => "%" };
  const input = boundInput(page, shown, { inputmode: "decimal" });
  const label = `${field.label ?? labelOf(field.option)} slider`;
  const slider = h("input", { type: "range", min: least, max: most, "aria-label": label });
  slider.addEventListener("input", () => {
    input.value = slider.value;
    page.space.set(field.section, field.option, slider.value);
  });
  follow(page, field, (stored) => {
    slider.value = String(Number.parseFloat(String(stored ?? usual)) || least);
  });
  return labelled(page, shown, input, slider);
}

/**
 * Several values, with commas between them or each on a line.
 * @param {Page} page
 * @param {Field} field
 * @param {", " | "\n"} separator
 */
export function listField(page, field, separator) {
  const typed = () => control.value.split(separator[0]).flatMap((value) => value.trim() || []);
  const oninput = () => page.space.set(field.section, field.option, typed());
  const attributes = { ...naming(field), placeholder: field.placeholder, oninput };
  /** @type {HTMLInputElement | HTMLTextAreaElement} */
  const control = separator === "\n" ? h("textarea", { ...attributes, rows: 3 }) : h("input", attributes);
  follow(page, field, (stored) => {
    const text = listOf(stored).join(separator);
    if (typed().join(separator) !== text) control.value = text;
  });
  return labelled(page, field, control);
}

/**
 * One of some alternatives, or none. A stored value that is no longer among them is still shown.
 * @param {Page} page
 * @param {Field} field
 * @param {() => Alternative[]} alternatives
 * @param {(value: string) => void} [choose]
 */
export function selectField(
  page,
  field,
  alternatives,
  choose = (value) => page.space.set(field.section, field.option, value),
) {
  /** @type {HTMLSelectElement} */
  const select = h("select", { ...naming(field), onchange: () => choose(select.value) });
  let shown = "";
  follow(page, field, (stored) => {
    const chosen = String(stored ?? "");
    const all = [{ value: "", label: field.placeholder ?? "None" }, ...alternatives()];
    if (all.every(({ value }) => value !== chosen)) all.push({ value: chosen, label: chosen });
    if (JSON.stringify(all) !== shown) fill(select, ...all.map(({ value, label }) => new Option(label, value)));
    shown = JSON.stringify(all);
    if (select.value !== chosen) select.value = chosen;
  });
  return labelled(page, field, select);
}

/**
 * @param {Page} page
 * @param {Field} field
 */
export function tickField(page, field) {
  const onchange = () => page.space.set(field.section, field.option, tick.checked);
  /** @type {HTMLInputElement} */
  const tick = h("input", { ...naming(field), type: "checkbox", onchange });
  follow(page, field, (stored) => {
    tick.checked = Boolean(stored);
  });
  const hint = field.hint && h("span", { class: "hint" }, field.hint);
  return h("label", { class: "tick" }, tick, h("span", {}, field.label ?? labelOf(field.option), hint));
}

/**
 * Any of some alternatives.
 * @param {Page} page
 * @param {Field} field
 * @param {(Alternative & {about?: string, isUsual?: boolean})[]} alternatives Those that are usual hold until a choice is made.
 */
export function ticksField(page, field, alternatives) {
  const usual = alternatives.filter(({ isUsual }) => isUsual).map(({ value }) => value);
  const onchange = () => {
    const ticked = ticks.filter((tick) => tick.checked).map((tick) => tick.value);
    page.space.set(field.section, field.option, ticked.length === 0 && usual.length > 0 ? ["none"] : ticked);
  };
  const ticks = alternatives.map(({ value }) => h("input", { ...naming(field), type: "checkbox", value, onchange }));
  follow(page, field, (stored) => {
    const chosen = stored ? listOf(stored) : usual;
    for (const tick of ticks) tick.checked = chosen.includes(tick.value);
  });
  const chips = alternatives.map(({ label, about }, place) => h("label", { title: about }, ticks[place], label));
  const legend = h("legend", {}, field.label ?? labelOf(field.option));
  return h(
    "fieldset",
    { class: "field" },
    legend,
    h("div", { class: "chips" }, ...chips),
    h("span", { class: "hint" }, field.hint),
  );
}

/**
 * @param {string} title
 * @param {Child[]} fields
 */
export function group(title, ...fields) {
  return h("fieldset", { class: "group" }, h("legend", {}, title), ...fields);
}

/**
 * A group that is open at first only if one of its fields has a value.
 * @param {string} title
 * @param {Child[]} fields
 */
export function folded(title, ...fields) {
  const details = h("details", { class: "group" }, h("summary", {}, title), ...fields);
  /** @type {NodeListOf<HTMLInputElement>} */
  const controls = details.querySelectorAll("[data-option]");
  details.open = [...controls].some((control) => (control.type === "checkbox" ? control.checked : control.value));
  return details;
}
