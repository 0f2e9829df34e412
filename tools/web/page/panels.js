// These panels describe the position on the board.

import { button, byId, capitalised, html, percent, replaceButtons } from "./dom.js";
import { keepWarnings } from "./notices.js";

/** @typedef {import("./api.js").Analysis} Analysis */
/** @typedef {import("./api.js").Candidate} Candidate */
/** @typedef {import("./api.js").View} View */

const MAIN_LINES = 3;

/**
 * @param {import("./scene.js").Scene} scene
 * @param {"user" | "computer" | "nobody" | "end"} waitsFor
 */
export function showStatus({ view, settings }, waitsFor) {
  const { to_move, task, standing, played } = view;
  const last = played.at(-1);
  const passed = last?.name === "pass" ? `${capitalised(last.side)} passed. ` : "";
  const turn = `${passed}${capitalised(to_move)} to move. ${waitsFor === "computer" ? "Thinking…" : task}`;
  const status = byId("status", HTMLElement);
  status.textContent = waitsFor === "end" ? task : turn;
  status.dataset.waitsFor = waitsFor;
  status.dataset.at = String(settings.at);
  byId("standing", HTMLElement).textContent = standing;
  byId("lend", HTMLElement).classList.toggle("urged", waitsFor === "nobody");
}

/**
 * @param {import("./api.js").Step[]} steps
 * @param {(name: string) => void} onStep
 */
export function showChoices(steps, onStep) {
  /** @type {(step: import("./api.js").Step) => string} */
  const label = ({ name, turn }) =>
    turn ? (turn.by > 0 ? "↻ Clockwise" : "↺ Anticlockwise") : capitalised(name);
  replaceButtons(
    byId("choices", HTMLElement),
    steps.map((step) => button(label(step), () => onStep(step.name), { "data-key": step.name })),
  );
}

/**
 * @param {"player" | "analyst"} role
 * @param {import("./scene.js").Choice} choice
 * @param {import("./api.js").Provenance} answer
 */
export function showModel(role, { id }, { model, warnings }) {
  const isUnnamed = id === "best" || id.startsWith("level ");
  byId(`${role}-model`, HTMLElement).textContent = isUnnamed && model ? `: ${model}` : "";
  keepWarnings(warnings);
}

/** @param {Candidate} candidate */
function worth({ proven, steps_to_end, wdl, margin }) {
  if (proven)
    return steps_to_end && proven !== "draw" ? `${proven} in ${steps_to_end}` : `proven ${proven}`;
  const lead = margin === undefined ? "" : ` ${margin > 0 ? "+" : ""}${margin.toFixed(1)}`;
  return wdl ? percent(wdl[0] + wdl[1] / 2) + lead : "";
}

/**
 * @param {View} view
 * @param {Analysis | undefined} analysis
 */
function showMainLines({ played }, analysis) {
  const lines = (analysis?.steps ?? []).slice(0, MAIN_LINES).map((candidate) => {
    const steps = `${played.length + 1}. ${candidate.pv.join(" ")}`;
    return html("li", { title: steps }, html("strong", {}, worth(candidate)), steps);
  });
  byId("main-lines", HTMLElement).replaceChildren(...lines);
}

/**
 * The steps keep the order of their names, and the search only fills in their rows, so that none
 * moves under the pointer.
 * @param {View} view
 * @param {Analysis | undefined} analysis
 * @param {((name: string) => void) | undefined} onStep It is undefined on the computer's turn.
 */
export function showAnalysis(view, analysis, onStep) {
  showMainLines(view, analysis);
  const table = byId("candidates", HTMLTableSectionElement);
  const names = view.legal
    .map(({ name }) => name)
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  if (!analysis) {
    const rows = names.map((name) =>
      html(
        "tr",
        {},
        html(
          "td",
          {},
          button(name, () => onStep?.(name), { "data-key": name, "aria-disabled": !onStep }),
        ),
        html("td"),
        html("td"),
        html("td"),
      ),
    );
    return replaceButtons(table, rows);
  }
  for (const found of analysis.steps) {
    const row = table.rows[names.indexOf(found.step)];
    row.classList.toggle("best", found.step === analysis.best);
    const texts = [
      worth(found),
      found.wdl?.map((share) => Math.round(100 * share)).join(" / ") ?? "",
      String(found.visits || ""),
    ];
    texts.forEach((text, i) => (row.cells[i + 1].textContent = text));
  }
}
