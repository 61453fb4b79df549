// The answer card: the result, what lets a person check it, and the other readings.

import { button, code, h } from "./dom.js";
import { choices, path, result } from "./results.js";
import { teaching } from "./teaching.js";

const SURE = 0.8;
const NAMES_AN_OPTION = /--(sheet|header-row|dates|decimal)\b/;

/**
 * `asked` holds the source, the question, the model's answer as `first`, and the answer now `shown`.
 * `actions` are the page's: `pick`, `download` and `adjust`.
 */
export function answerCard(asked, actions) {
  const { source, question, first, shown } = asked;
  const isGraph = source.description.kind === "graph";
  const others = [...(first.declined ? [] : [first]), ...first.alternatives].filter(
    (other) => other.program !== shown.program,
  );
  const canAdjust = source.file && NAMES_AN_OPTION.test([shown.declined, ...shown.notes].join());
  const teach = teaching(asked, actions);
  return [
    h("header", {}, h("h2", {}, question), badge(asked)),
    shown.declined ? h("p", { className: "declined" }, shown.declined) : result(shown),
    h("dl", {},
      shown.reading && part("Read as", h("p", { className: "reading" }, shown.reading)),
      shown.notes.length > 0 && part("Notes", h("ul", { className: "notes" }, shown.notes.map((note) => h("li", {}, note)))),
      isGraph && shown.cells.count > 0 && part("Path", path(shown)),
      shown.declined && !canAdjust && part("What to try", h("p", {}, advice(isGraph, others.length > 0))),
      others.length > 0 && part(shown.declined ? "Did you mean" : "Other readings", choices(others, actions.pick)),
    ),
    canAdjust && button("Change reading options", actions.adjust),
    shown.program &&
      h("details", {},
        h("summary", {}, `Program${shown.query ? ` and ${isGraph ? "SPARQL" : "SQL"}` : ""}`),
        code(shown.program),
        shown.query && code(shown.query),
      ),
    h("div", { className: "actions" }, teach.buttons, shown.count > 0 && button("Download CSV", actions.download, "apart")),
    teach.panel,
  ];
}

const part = (name, content) => h("div", {}, h("dt", {}, name), h("dd", {}, content));

function badge({ first, shown }) {
  if (shown.declined) return h("span", { className: "badge unsure" }, "Not answered");
  if (shown !== first) return h("span", { className: "badge" }, "Your pick");
  const className = shown.confidence < SURE ? "badge unsure" : "badge";
  return h("span", { className, title: "The chance that this answer is right" }, `${shown.chance} sure`);
}

function advice(isGraph, hasChoices) {
  const names = isGraph ? "the graph's own names and relations" : "the table's own column names and values";
  return `${hasChoices ? "Pick a reading below, or ask" : "Ask"} again with ${names}. You can also teach it the answer.`;
}
