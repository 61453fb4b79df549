// Teaching: confirm a reading, type the right answer, or say that there is none.

import { button, code, counted, fill, h } from "./dom.js";
import { choices } from "./results.js";

export function teaching({ source, question, first, shown }, actions) {
  const outcome = h("div", { className: "outcome", role: "status" });
  const typed = h("textarea", { rows: 2, required: true });
  const form = h("form", { className: "fields", hidden: true },
    h("label", {}, "The right answer, with each value on its own line", typed),
    h("div", { className: "actions" },
      h("button", { className: "primary" }, "Teach this answer"),
      button("The data cannot answer this", () => teach({ decline: true })),
    ),
  );

  async function teach(lesson) {
    fill(outcome, h("p", { className: "quiet" }, lesson.answer ? "Looking for a program that gives it…" : "Saving…"));
    try {
      fill(outcome, report(await source.displayed("teach", { question, ...lesson }), lesson, actions));
    } catch (error) {
      fill(outcome, h("p", { className: "problem" }, error.message));
    }
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    const answer = typed.value.split("\n").filter((line) => line.trim());
    if (answer.length) teach({ answer });
  };
  const correct = button(shown.declined ? "Teach the answer" : "Correct it", () => {
    form.hidden = !form.hidden;
    correct.ariaExpanded = !form.hidden;
    typed.focus();
  });
  correct.ariaExpanded = false;
  const confirm = button(
    shown === first ? "This is right" : "Teach this reading",
    () => teach({ program: shown.program }),
    shown === first ? "" : "primary",
  );
  return { buttons: [!shown.declined && confirm, correct], panel: [form, outcome] };
}

function report({ file, examples, reachable, cut_short, readings }, lesson, actions) {
  const verdict = !lesson.answer ? "Saved."
    : reachable ? "Saved. A program reaches this answer, so it can be learned."
    : `Saved, but no program was found that reaches this answer${cut_short ? " within the search's limit" : ""}, ` +
      "so it cannot be learned. Check it, or word the question with the names in the data.";
  const quoted = /^[\w./:\\-]+$/.test(file) ? file : `'${file.replaceAll("'", "'\\''")}'`;
  return [
    h("p", { className: reachable ? "saved" : "declined" }, verdict),
    readings.length > 0 && [
      h("p", {}, "A program can be right by luck. Pick the one that you meant:"),
      choices(readings, actions.pick),
    ],
    h("p", { className: "quiet" },
      `The file now has ${counted(examples, "example")}. Answers change once you train on it and serve the new model:`),
    code(`denota train ${quoted} --init default --out my-model\ndenota serve --model my-model`),
  ];
}
