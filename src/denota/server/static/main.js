// Opens sources and asks questions.

import { answerCard } from "./answer.js";
import { button, byId, counted, fill, filledIn, h } from "./dom.js";
import { Grid } from "./grid.js";
import { brief } from "./results.js";
import { call, get, Source } from "./service.js";

const grid = new Grid(guarded);
let source = null;
let asked = null;
let turn = 0; // a slow reply must not replace what was asked for after it

/** Wraps an action so that its failure is shown. */
function guarded(action) {
  return async (...given) => {
    byId("problem").hidden = true;
    try {
      await action(...given);
    } catch (error) {
      Object.assign(byId("problem"), { textContent: error.message, hidden: false }).scrollIntoView({ block: "nearest" });
    }
  };
}

/** Gives the work's result, or null if something newer has begun meanwhile. */
async function latest(message, work) {
  const mine = ++turn;
  byId("progress").textContent = message;
  try {
    const result = await work();
    return mine === turn ? result : null;
  } finally {
    if (mine === turn) byId("progress").textContent = "";
  }
}

function showWorkspace(isShown) {
  byId("welcome").hidden = isShown;
  byId("workspace").hidden = !isShown;
  Object.assign(byId("change"), { hidden: !source, textContent: isShown ? "Open another file" : "Back" });
  byId(isShown ? "question" : "welcome-title").focus();
}

async function open(opened) {
  turn++;
  source?.release();
  [source, asked] = [opened, null];
  const { name } = source.description;
  document.title = `${name} · denota`;
  Object.assign(byId("question"), { value: "", placeholder: `Ask about ${name}` });
  byId("answer").hidden = byId("suggested").hidden = true;
  byId("progress").textContent = "";
  showWorkspace(true);
  await grid.open(source);
  guarded(suggest)(source);
}

async function suggest(opened) {
  const questions = await opened.get("suggestions");
  if (opened !== source) return;
  fill(byId("suggestions"), questions.map((text) => h("li", {}, button(text, guarded(() => ask(text))))));
  byId("suggested").hidden = !questions.length;
}

async function upload(file, options) {
  const uploaded = await latest(`Reading ${file.name}…`, () => Source.upload(file, options));
  if (uploaded) await open(uploaded);
}

async function ask(question) {
  byId("question").value = question;
  const first = await latest("Working it out…", () => source.displayed("ask", { question }));
  if (first) await show({ source, question, first, shown: first });
}

async function show(now) {
  asked = now;
  fill(byId("answer"), answerCard(asked, actions)).hidden = false;
  byId("spoken").textContent = asked.shown.declined ?? `${brief(asked.shown)}. Read as: ${asked.shown.reading}`;
  byId("answer").firstChild.scrollIntoView({ block: "nearest" });
  await grid.mark(asked.shown.cells);
}

const actions = {
  pick: guarded(async ({ program }) => {
    const isFirst = program === asked.first.program;
    const shown = await latest("Running it…", () => (isFirst ? asked.first : source.displayed("run", { program })));
    if (!shown) return;
    await show({ ...asked, shown });
    byId("answer").focus();
  }),

  download: guarded(async () => {
    const response = await asked.source.post("csv", { program: asked.shown.program });
    const href = URL.createObjectURL(await response.blob());
    h("a", { href, download: "answer.csv" }).click();
    URL.revokeObjectURL(href);
  }),

  adjust: guarded(async () => {
    for (const field of byId("options").querySelectorAll("[name]")) field.value = source.options[field.name] ?? "";
    const options = await filledIn(byId("options"));
    if (!options) return;
    const question = asked?.question;
    await upload(source.file, options);
    if (question) await ask(question);
  }),
};

function offer(name, about, action) {
  const parts = [h("strong", {}, name), h("span", { className: "quiet" }, about)];
  return h("li", {}, button(parts, guarded(action)));
}

async function start() {
  const given = await get("sources");
  const size = (own) => (own.kind === "table" ? counted(own.rows, "row") : "A graph");
  fill(byId("given"), given.map((own) => offer(own.name, size(own), () => open(new Source(own)))));
  byId("given-part").hidden = !given.length;
  const fetched = async (name) => new File([await (await call(`examples/${name}`)).blob()], name);
  const examples = Object.entries(await get("examples"));
  fill(byId("examples"), examples.map(([name, about]) => offer(name, about, async () => upload(await fetched(name)))));
  if (given.length === 1) await open(new Source(given[0]));
}

byId("ask").onsubmit = guarded((event) => {
  event.preventDefault();
  return ask(byId("question").value);
});
byId("change").onclick = () => showWorkspace(byId("workspace").hidden);
byId("adjust").onclick = actions.adjust;
byId("choose").onclick = () => byId("file").click();
byId("file").onchange = guarded(({ target }) => {
  const [file] = target.files;
  target.value = ""; // so that the same file can be chosen again after an edit
  return file && upload(file);
});

const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
document.ondragover = (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dragging");
};
document.ondragleave = () => document.body.classList.remove("dragging");
document.ondrop = guarded((event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dragging");
  if (event.dataTransfer.files.length !== 1) throw new Error("Drop one file at a time.");
  return upload(event.dataTransfer.files[0]);
});
window.onpagehide = () => source?.release();

guarded(start)();
