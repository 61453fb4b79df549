// Draws a result: one value, a list, a table, a chart, or the facts that lead through a graph.

import { counted, h, number } from "./dom.js";

const LONG_VALUE = 40;
const FIRST_FACTS = 6;
const AMOUNT = /^(-?([A-Z]*\p{Sc})?[\d.,]+(%| \S{1,4})?)?$/u;

export function result({ answer, count, table, chart }) {
  if (!count) return h("p", { className: "value long" }, "Nothing matches.");
  if (chart) return [bars(chart), table?.columns.length > chart.columns.length && scrolling(grid(table))];
  const rest = count > answer.length &&
    h("p", { className: "quiet" }, `The first ${answer.length} of ${number(count)}. The download has them all.`);
  if (table) return [scrolling(grid(table)), rest];
  const texts = answer.map((value) => value || "(blank)");
  if (count === 1) return h("p", { className: texts[0].length > LONG_VALUE ? "value long" : "value" }, texts[0]);
  return [scrolling(h("ul", { className: "values" }, texts.map((text) => h("li", {}, text)))), rest];
}

/** The result in a line. */
export function brief({ answer, count }, most = 3) {
  const shown = answer.slice(0, most).join(", ") || "Nothing";
  return count > most ? `${shown} and ${number(count - most)} more` : shown;
}

/** Readings to pick from. */
export function choices(readings, pick) {
  const choice = (other) =>
    h("button", { type: "button", onclick: () => pick(other) },
      h("strong", {}, brief(other)),
      other.confidence < 1 && h("span", { className: "quiet" }, other.chance),
      h("span", { className: "said" }, other.reading),
    );
  return h("ul", { className: "choices" }, readings.map((other) => h("li", {}, choice(other))));
}

function scrolling(content) {
  return h("div", { className: "scroll result", role: "region", "aria-label": "Result" }, content);
}

function grid({ columns, rows }) {
  const alignments = columns.map((_, place) => (rows.every((row) => AMOUNT.test(row[place])) ? "amount" : ""));
  const cells = (tag, texts) => h("tr", {}, texts.map((text, place) => h(tag, { className: alignments[place] }, text)));
  return h("table", {}, h("thead", {}, cells("th", columns)), h("tbody", {}, rows.map((row) => cells("td", row))));
}

/** The chart is a table too, so it reads aloud and copies as one. Bars start from zero, either way. */
function bars({ columns, bars }) {
  const [label, measure] = [columns.slice(0, -1).join(", "), columns.at(-1)];
  const amounts = bars.map((bar) => bar.amount);
  const [low, high] = [Math.min(0, ...amounts), Math.max(0, ...amounts)];
  const share = (amount) => `${(100 * amount) / (high - low)}%`;
  const row = ({ label, text, amount }) => {
    const bar = h("div", { className: amount < 0 ? "bar negative" : "bar" });
    Object.assign(bar.style, { marginLeft: share(Math.min(amount, 0) - low), width: share(Math.abs(amount)) });
    return h("tr", {},
      h("th", { scope: "row" }, h("div", {}, label)),
      h("td", { className: "track" }, bar),
      h("td", { className: "amount" }, text),
    );
  };
  return scrolling(
    h("table", { className: "chart" },
      h("thead", {}, h("tr", {}, h("th", { scope: "col" }, label), h("th", { scope: "col", colSpan: 2, className: "amount" }, measure))),
      h("tbody", {}, bars.map(row)),
    ),
  );
}

/** Facts come from the answer backwards, and are shown from the question forwards. */
export function path({ answer, cells }) {
  const node = (name) => h(answer.includes(name) ? "mark" : "span", { className: "node" }, name);
  const fact = ({ subject, relation, object }) =>
    h("li", {}, node(subject), h("span", { className: "edge" }, relation), node(object));
  const hops = [...Map.groupBy(cells.items, (item) => item.relation).values()].reverse();
  const each = Math.ceil(FIRST_FACTS / hops.length);
  const list = (items) => h("ul", { className: "path" }, items.map(fact));
  const rest = hops.flatMap((hop) => hop.slice(each));
  const capped = cells.count > cells.items.length ? `, of ${number(cells.count)} in all` : "";
  return [
    list(hops.flatMap((hop) => hop.slice(0, each))),
    rest.length > 0 && h("details", {}, h("summary", {}, `${counted(rest.length, "more fact")}${capped}`), list(rest)),
  ];
}
