// Shows the source: a table one page at a time, with an answer's cells marked, or a graph's relations.

import { byId, counted, fill, h, number } from "./dom.js";

const PAGE_ROWS = 50;
const FIRST_COLUMNS = 60;
const MOST_COLUMNS = 100;
const KINDS = { named: "thing", nameless: "thing without a name" };

export class Grid {
  #source;
  #page = 1;
  #evidence = { count: 0, items: [] };
  #drawings = 0;

  /** `guarded` wraps an action so that its failure is shown. */
  constructor(guarded) {
    const turn = (page) => guarded(() => this.#draw(page()));
    byId("previous").onclick = turn(() => this.#page - 1);
    byId("next").onclick = turn(() => this.#page + 1);
    byId("page").onchange = turn(() => Math.floor(byId("page").valueAsNumber) || 1);
    byId("pages").onsubmit = (event) => event.preventDefault();
    byId("only").onchange = guarded(() => this.#drawEvidence());
  }

  async open(source) {
    this.#source = source;
    const { name, kind, notes, ...facts } = source.description;
    const isTable = kind === "table";
    const sizes = isTable
      ? [counted(facts.rows, "row"), counted(facts.columns.length, "column")]
      : [facts.triples && counted(facts.triples, "fact"), counted(facts.relations.length, "relation")];
    byId("source-name").textContent = name;
    byId("source-size").textContent = sizes.filter(Boolean).join(" · ");
    fill(byId("source-notes"), notes.map((note) => h("li", {}, note)));
    byId("adjust").hidden = !source.file;
    byId("reading").hidden = !source.file && !notes.length;
    byId("pager").hidden = !isTable;
    byId("only").checked = false;
    fill(byId("grid"), !isTable && relations(facts));
    await this.mark({ count: 0, items: [] });
  }

  async mark(evidence) {
    const isTable = this.#source.description.kind === "table";
    this.#evidence = evidence;
    this.#drawings++;
    byId("only-part").hidden = !isTable || !evidence.count;
    if (isTable) await this.#drawEvidence();
  }

  get #usedRows() {
    return [...new Set(this.#evidence.items.map((cell) => cell.row))];
  }

  get #isNarrowed() {
    return byId("only").checked && this.#evidence.count > 0;
  }

  async #drawEvidence() {
    await this.#draw(this.#isNarrowed ? 1 : Math.ceil((this.#usedRows[0] ?? 1) / PAGE_ROWS));
    const grid = byId("grid");
    const marked = [...(grid.querySelector("tr:has(mark)")?.querySelectorAll("td:has(mark)") ?? [])];
    if (!marked.length) return;
    // Only the grid scrolls: on a phone the answer must stay in view.
    const [first, last] = [marked[0], marked.at(-1)];
    const isInView = first.offsetTop + first.offsetHeight < grid.clientHeight;
    grid.scrollTop = isInView ? 0 : first.offsetTop - grid.clientHeight / 3;
    grid.scrollLeft = last.offsetLeft + last.offsetWidth - grid.clientWidth;
  }

  async #draw(wantedPage) {
    const drawing = ++this.#drawings;
    const { description } = this.#source;
    const total = this.#isNarrowed ? this.#usedRows.length : description.rows;
    const pages = Math.max(1, Math.ceil(total / PAGE_ROWS));
    const page = (this.#page = Math.min(Math.max(wantedPage, 1), pages));
    const start = (page - 1) * PAGE_ROWS;
    const usedColumns = new Set(this.#evidence.items.map((cell) => cell.column));
    const columns = description.columns
      .map((column, place) => ({ ...column, place: place + 1, isUsed: usedColumns.has(column.name) }))
      .filter((column) => column.place <= FIRST_COLUMNS || column.isUsed)
      .slice(0, MOST_COLUMNS);
    const query = new URLSearchParams([
      ["start", start + 1],
      ["count", PAGE_ROWS],
      ...columns.map((column) => ["column", column.place]),
      ...(this.#isNarrowed ? this.#usedRows.slice(start, start + PAGE_ROWS).map((row) => ["row", row]) : []),
    ]);
    const rows = await this.#source.get(`rows?${query}`);
    if (drawing !== this.#drawings) return;

    fill(byId("grid"), table(columns, rows, this.#evidence)).scrollTop = 0;
    const { count, items } = this.#evidence;
    byId("range").textContent = [
      total ? `${number(start + 1)}–${number(start + rows.length)} of ${counted(total, "row")}` : "No rows",
      columns.length < description.columns.length && `${columns.length} of its columns`,
      count > items.length && `the first ${items.length} of ${number(count)} cells used are marked`,
      count > 0 && count === items.length && `${counted(count, "cell")} used`,
    ].filter(Boolean).join(" · ");
    Object.assign(byId("page"), { value: page, max: pages });
    byId("page-count").textContent = `of ${number(pages)}`;
    byId("pages").hidden = pages === 1;
    // Not `disabled`, which would drop the keyboard's focus at the last page.
    byId("previous").ariaDisabled = page === 1;
    byId("next").ariaDisabled = page === pages;
  }
}

function table(columns, rows, evidence) {
  const used = new Set(evidence.items.map((cell) => `${cell.row} ${cell.column}`));
  const alignment = (column) => (column.type === "number" ? "amount" : "");
  const corner = h("th", { scope: "col", title: "The row's number in the file" }, h("small", {}, "row"));
  const heading = (column) =>
    h("th", { scope: "col", className: `${alignment(column)} ${column.isUsed ? "used" : ""}` },
      column.name,
      h("small", {}, [column.identifier ? "identifier" : column.type, column.unit].filter(Boolean).join(", ")),
    );
  const cell = (row, column, text) =>
    h("td", { className: alignment(column), title: text?.length > 30 ? text : "" },
      used.has(`${row.row} ${column.name}`) ? h("mark", {}, text) : text,
    );
  return h("table", {},
    h("thead", {}, h("tr", {}, corner, columns.map(heading))),
    h("tbody", {}, rows.map((row) =>
      h("tr", {},
        h("th", { scope: "row" }, number(row.source_row)),
        columns.map((column, place) => cell(row, column, row.cells[place])),
      ),
    )),
  );
}

function relations({ relations, classes }) {
  const headings = ["Relation", "Leads to", "Such as"];
  const row = ({ name, type, examples }) => [name.replace(/^\[(.*)\]$/, "$1"), KINDS[type] ?? type, examples.join(", ")];
  return [
    h("table", { className: "relations" },
      h("thead", {}, h("tr", {}, headings.map((name) => h("th", { scope: "col" }, name)))),
      h("tbody", {}, relations.map((relation) => h("tr", {}, row(relation).map((text) => h("td", {}, text))))),
    ),
    classes.length > 0 && h("p", { className: "quiet classes" }, `Kinds of thing: ${classes.join(", ")}`),
  ];
}
