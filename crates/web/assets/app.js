// The page. Every number and every sentence of a report comes from the server.

import { ask, call, json } from "/api.js";
import { buttons } from "/remedy.js";
import { forget, load, save } from "/saved.js";

const $ = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const page = (name) => $(`#${name}-page`);

// Text goes in as text nodes, never as markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const files = (await load("files")) ?? { history: [] };
const state = (await load("state")) ?? { roles: [], forms: { source: { from: "typed" } }, studies: {} };
const remember = () => save("state", state);
let inspection;

// Each role, and the option that gives a column that role. Lists may hold several columns.
const ROLES = {
  effort: "target",
  name: "name",
  "start date": "date",
  "finish date": "finish",
  "team estimate": "team_estimate",
  size: ["size"],
  predictor: ["keep"],
  category: ["keep", "categorical"],
  "left out": ["ignore"],
};

function readOptions() {
  const options = { ...state.forms.read };
  for (const [column, role] of state.roles) {
    if (Array.isArray(ROLES[role])) for (const list of ROLES[role]) options[list] = [...(options[list] ?? []), column];
    else options[ROLES[role]] = column;
  }
  return options;
}

function setRole(column, role) {
  // Naming one size would unname those that were found.
  const sizes = role === "size" ? (inspection?.settings.size ?? []).map((size) => [size, "size"]) : [];
  const kept = state.roles.filter(([, other]) => Array.isArray(ROLES[role]) || other !== role);
  state.roles = [...new Map([...kept, ...sizes, [column, role]])];
  return readingChanged();
}

// A change is made through the control that shows it, so that it can be seen and undone.
async function makeChange({ option, value }) {
  const role = { target: "effort", keep: "predictor", ignore: "left out", categorical: "category" }[option];
  if (role) {
    for (const column of [value].flat()) await setRole(column, role);
    return route();
  }
  const form = $("form[data-saves=read]");
  state.forms.read = { ...valuesOf(form), [option]: value };
  restore(form);
  $("#conventions").open = true;
  await readingChanged();
  route();
}

const noticeLine = ({ message, remedy }) => element("li", {}, message, ...buttons(remedy, makeChange));

function showError(name, error) {
  if (error?.name === "AbortError") return;
  const sentence = (text) => text.replace(/^\p{Ll}+(?=[ ,])/u, (word) => word[0].toUpperCase() + word.slice(1));
  const parts = error ? [element("strong", {}, sentence(error.message)), element("span", {}, sentence(error.help ?? ""), ...buttons(error.remedy, makeChange))] : [];
  $(".error", page(name)).replaceChildren(...parts);
}

function showReport(name, html) {
  $(".result", page(name)).innerHTML = html;
  $(".downloads", page(name)).hidden = !html;
}

// Forms

function valuesOf(form) {
  const value = (field) => {
    if (field.type === "checkbox") return field.checked;
    if (field.value === "") return null;
    return field.type === "number" || "number" in field.dataset ? Number(field.value) : field.value;
  };
  const fields = all("[name]", form).filter((field) => field.type !== "radio" || field.checked);
  return Object.fromEntries(fields.map((field) => [field.name, value(field)]));
}

function restore(form) {
  const values = state.forms[form.dataset.saves] ?? {};
  for (const field of all("[name]", form).filter(({ name }) => Object.hasOwn(values, name))) {
    if (field.type === "checkbox") field.checked = values[field.name];
    else if (field.type === "radio") field.checked = field.value === values[field.name];
    else field.value = values[field.name] ?? "";
  }
}

// Your data

function columnRow(column) {
  const current = column.role === "predictor" && column.type === "category" ? "category" : column.role;
  const select = element("select", { ariaLabel: `Role of ${column.name}` }, ...Object.keys(ROLES).map((role) => new Option(role, role, false, role === current)));
  select.onchange = async () => {
    await setRole(column.name, select.value);
    all("#columns select").find(({ ariaLabel }) => ariaLabel === select.ariaLabel)?.focus();
  };
  const cells = [column.name, select, column.type, column.missing, column.reason].map((content) => element("td", {}, content));
  cells[3].className = "number";
  return element("tr", { className: column.role === "left out" ? "out" : "" }, ...cells);
}

function projectField(column) {
  const id = `levels-${inspection.columns.indexOf(column)}`;
  const input = element("input", { name: column.name, value: column.typical ?? "", autocomplete: "off", inputMode: column.levels ? "text" : "decimal" });
  const levels = column.levels ? [element("datalist", { id }, ...column.levels.slice(0, 500).map((level) => new Option(level)))] : [];
  if (column.levels) input.setAttribute("list", id);
  return element("label", {}, column.name, input, ...levels);
}

async function inspect() {
  const question = { history: files.history, options: readOptions() };
  $("#data-title").textContent = `Reading ${files.history.map(({ name }) => name).join(", ")}`;
  try {
    inspection = await (await ask("inspect", question)).json();
    showError("data");
  } catch (error) {
    showError("data", error);
    $("#conventions").open ||= (error.remedy ?? []).some(({ option }) => Object.hasOwn(valuesOf($("form[data-saves=read]")), option));
    // A role that was just set wrongly can be put right in the table, which stays.
    if (inspection) return;
    const headers = await ask("headers", question).then((response) => response.json(), () => []);
    $("#target").replaceChildren(new Option("Choose…", ""), ...headers.map((header) => new Option(header)));
    $("#target-choice").hidden = headers.length === 0;
    return;
  }
  const { columns, history, notices, pending } = inspection;
  $("#target-choice").hidden = true;
  $("#reading").hidden = false;
  $("#data-title").textContent = `${history.name}: ${history.rows_used.toLocaleString("en")} finished projects`;
  $("#columns").replaceChildren(...columns.map(columnRow));
  for (const level of ["warning", "note"]) {
    const shown = notices.filter((notice) => notice.level === level && notice.code !== "column_left_out");
    $(`#reading-${level}s`).replaceChildren(...shown.map(noticeLine));
  }
  const label = columns.find(({ role }) => role === "name")?.name ?? "name";
  const name = history.predictors.includes(label) ? [] : [element("label", {}, "Name", element("input", { name: label, value: "New project", autocomplete: "off" }))];
  $("#project").replaceChildren(...name, ...columns.filter((column) => history.predictors.includes(column.name)).map(projectField));
  restore($("#project"));
  $("#pending-choice").hidden = pending === 0;
  $("#budget-label").textContent = `Budget, in ${history.unit ?? history.target}`;
}

async function readingChanged() {
  for (const name of Object.keys(state.studies)) await cancel(name);
  remember();
  await inspect();
}

// Estimate

function estimateQuestion() {
  const { from } = valuesOf($("#source"));
  return {
    history: files.history,
    newFile: from === "file" ? files.new : undefined,
    projects: from === "typed" ? [valuesOf($("#project"))] : undefined,
    options: { ...readOptions(), ...state.forms.terms },
  };
}

// A client's copy has no warnings, so they stand beside it.
function showAuthorNotices(notices) {
  $("#for-author").hidden = notices.length === 0;
  for (const level of ["warning", "note"]) {
    const shown = notices.filter((notice) => notice.level === level);
    $(`#for-author .${level}s`).replaceChildren(...shown.map(({ message }) => element("li", {}, message)));
  }
}

// One request at a time, and then one more with the latest values, so that typing never builds a queue.
let estimating = false;
let outdated = false;

async function estimate() {
  const { from } = valuesOf($("#source"));
  $("#project").hidden = from !== "typed";
  $("#new-choice").hidden = from !== "file";
  $("#new-name").textContent = files.new?.name ?? "Drop a file, or choose one";
  outdated = estimating;
  if (estimating) return;
  estimating = $(".result", page("estimate")).ariaBusy = true;
  try {
    const report = from === "file" && !files.new ? "" : await (await ask("estimate?format=html&fragment=true", estimateQuestion())).text();
    const forAuthor = report && state.forms.terms?.for_client ? await (await ask("estimate/notices", estimateQuestion())).json() : [];
    showReport("estimate", report);
    showAuthorNotices(forAuthor);
    showError("estimate");
  } catch (error) {
    showReport("estimate", "");
    showAuthorNotices([]);
    showError("estimate", error);
  }
  estimating = $(".result", page("estimate")).ariaBusy = false;
  if (outdated) await estimate();
}

// Backtest and compare

function studyQuestion(name) {
  const learners = Object.entries(valuesOf($("[data-saves=learners]"))).filter(([, chosen]) => chosen).map(([learner]) => learner);
  const own = name === "compare" ? { merge: true, learners: learners.length ? learners : "none" } : {};
  return { history: files.history, options: { ...readOptions(), ...valuesOf($(`[data-saves=${name}]`)), ...own } };
}

function showRunning(name, running) {
  $(".start", page(name)).disabled = running;
  $("progress", page(name)).hidden = $(".cancel", page(name)).hidden = !running;
}

async function follow(name) {
  const study = state.studies[name];
  const current = () => state.studies[name] === study;
  try {
    while (current() && !study.report) {
      showRunning(name, true);
      const { done, progress } = await json(`studies/${study.id}`);
      $("progress", page(name)).value = progress;
      if (done) study.report = await (await call(`studies/${study.id}/result?format=html&fragment=true`)).text();
      else await new Promise((resolve) => setTimeout(resolve, 150));
    }
    if (current()) showReport(name, study.report);
  } catch (error) {
    if (!current()) return;
    showError(name, error);
    delete state.studies[name];
  }
  showRunning(name, Boolean(state.studies[name] && !state.studies[name].report));
  remember();
}

async function start(name) {
  await cancel(name);
  try {
    state.studies[name] = { id: (await (await ask(name, studyQuestion(name))).json()).id };
  } catch (error) {
    return showError(name, error);
  }
  await remember();
  await follow(name);
}

async function cancel(name) {
  const study = state.studies[name];
  delete state.studies[name];
  showReport(name, "");
  showError(name);
  showRunning(name, false);
  remember();
  if (study && !study.report) await call(`studies/${study.id}`, { method: "DELETE" }).catch(() => {});
}

async function download(name, format) {
  try {
    const response = await (name === "estimate" ? ask(`estimate?format=${format}`, estimateQuestion()) : call(`studies/${state.studies[name].id}/result?format=${format}`));
    const link = element("a", { href: URL.createObjectURL(await response.blob()), download: `${name === "estimate" ? "quote" : name}.${format}` });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  } catch (error) {
    showError(name, error);
  }
}

// Pages

function route() {
  const wanted = ["estimate", "backtest", "compare"].find((name) => location.hash === `#${name}` && inspection);
  const name = files.history.length ? (wanted ?? "data") : "start";
  for (const section of all("main > section")) section.hidden = section !== page(name);
  for (const link of all("nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  $("nav").hidden = !inspection;
  $("#forget").hidden = name === "start";
  if (name === "estimate") estimate();
}

// A file is copied, because the browser's handle to it dies when it changes on disk.
const copy = async (file) => (file.size > 64 << 20 ? file : new File([await file.arrayBuffer()], file.name));

async function useHistory(history, newFile) {
  Object.assign(files, { history, new: newFile });
  await save("files", files);
  location.hash = "data";
  route();
  await inspect();
  route();
}

$("#history-file").onchange = async ({ target }) => useHistory(await Promise.all([...target.files].map(copy)));
$("#example").onclick = async () => {
  const [history, newFile] = (await json("example")).map(({ name, content }) => new File([content], name));
  await useHistory([history], newFile);
};
$("#new-file").onchange = async ({ target }) => {
  if (target.files.length) files.new = await copy(target.files[0]);
  target.value = "";
  await save("files", files);
  await estimate();
};
$("#target").onchange = ({ target }) => target.value && setRole(target.value, "effort").then(route);
$("#forget").onclick = async () => {
  for (const name of Object.keys(state.studies)) await cancel(name);
  await forget();
  location.replace("/");
};

$("#learners").append(
  ...(await json("learners")).map(({ name, about, compared }) =>
    element("label", { className: "tick", title: about }, element("input", { type: "checkbox", name, checked: compared }), name),
  ),
);
for (const form of all("form[data-saves]")) {
  const key = form.dataset.saves;
  restore(form);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener(key === "read" ? "change" : "input", () => {
    state.forms[key] = valuesOf(form);
    remember();
    if (key === "read") readingChanged().then(route);
    else if (page("estimate").contains(form)) estimate();
  });
}
for (const name of ["estimate", "backtest", "compare"]) {
  for (const button of all("[data-format]", page(name))) button.onclick = () => download(name, button.dataset.format);
  if (name === "estimate") continue;
  $(".start", page(name)).onclick = () => start(name);
  $(".cancel", page(name)).onclick = () => cancel(name);
  if (state.studies[name]) follow(name);
}
addEventListener("hashchange", route);
if (files.history.length) await inspect();
route();
