// These panels describe the position on the board.

import { isRoll } from "./dice.js";
import { button, byId, capitalised, html, percent, replaceButtons } from "./dom.js";
import { startOfLastTurn } from "./lines.js";
import { keepWarnings } from "./notices.js";
import { isAtEndOf, isUsers, resignedIn } from "./scene.js";

/** @typedef {import("./api.js").Analysis} Analysis */
/** @typedef {import("./api.js").Candidate} Candidate */
/** @typedef {import("./scene.js").Scene} Scene */

/**
 * @typedef {object} AnalysisHandlers
 * @property {(name: string) => void} onStep
 * @property {(steps: string[], count: number) => void} onLine Is to show so many of the steps.
 * @property {(name: string) => void} onOnly Is to add the step to those searched, or take it out.
 */

const FEWEST_LINES = 3;
/** Stands for whichever step the dice will give. No step has such a name. */
export const ROLL = "the roll";

/**
 * Counts the steps that Undo would leave, if there is a turn of the user's to take back.
 * @param {Scene} scene
 */
export function undoneTo(scene) {
  /** @type {(mover: string) => boolean} */
  const counts = (mover) => scene.side === "neither" || isUsers(scene, mover);
  const { played } = scene.view;
  const last = played.findLastIndex((step) => counts(step.side) && !isRoll(step));
  if (last < 0) return undefined;
  // The roll stays, or Undo would be a way to roll again.
  const afterRoll = played.slice(0, last).findLastIndex(isRoll) + 1;
  return Math.max(afterRoll, startOfLastTurn(played.slice(0, last + 1), counts));
}

/** @param {Scene} scene */
function endingOf(scene) {
  const loser = resignedIn(scene);
  if (loser)
    return `${loser === "white" ? "Black" : "White"} wins: ${capitalised(loser)} resigned.`;
  return (scene.count ?? scene.view).task;
}

/**
 * @param {Scene} scene
 * @param {"user" | "computer" | "nobody" | "end"} waitsFor
 */
export function showStatus(scene, waitsFor) {
  const { view, settings, opened, count } = scene;
  const { to_move, task, played } = view;
  const [, recorded] = opened?.about.find(([label]) => label === "Result") ?? [];
  const ended =
    opened?.result && isAtEndOf(scene, opened.moves) ? `The game ended here: ${recorded}. ` : "";
  const last = played.at(-1);
  const lostTurn = last && isRoll(last) && last.side !== to_move ? "'s roll ended the turn" : "";
  const without = last?.name === "pass" ? " passed" : lostTurn;
  const passed = last && without ? `${capitalised(last.side)}${without}. ` : "";
  const busy = view.is_chance ? "Rolling…" : "Thinking…";
  const turn = `${passed}${capitalised(to_move)} to ${view.is_chance ? "roll" : "move"}. ${waitsFor === "computer" ? busy : task}`;
  const status = byId("status", HTMLElement);
  status.textContent = waitsFor === "end" ? endingOf(scene) : ended + turn;
  status.classList.remove("refused");
  status.dataset.waitsFor = waitsFor;
  status.dataset.at = String(settings.at);
  byId("standing", HTMLElement).textContent = (count ?? view).standing;
  byId("lend", HTMLElement).classList.toggle("urged", waitsFor === "nobody");
  byId("undo", HTMLButtonElement).disabled = undoneTo(scene) === undefined && !resignedIn(scene);
  byId("resign", HTMLButtonElement).disabled =
    waitsFor === "end" ||
    scene.side === "neither" ||
    settings.at < settings.lines[settings.line].length;
}

/** @param {string} reason */
export function showRefusal(reason) {
  const status = byId("status", HTMLElement);
  status.textContent = reason;
  status.classList.add("refused");
}

/**
 * @param {import("./api.js").Step[]} steps
 * @param {(name: string) => void} onStep
 */
export function showChoices(steps, onStep) {
  if (steps.some(isRoll)) {
    // The button outlives the position, so it must not hold that one's outcomes.
    const rolls = button("Roll", () => onStep(ROLL), { "data-key": ROLL });
    return replaceButtons(byId("choices", HTMLElement), [rolls]);
  }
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
 * @param {Scene} scene
 * @param {Analysis | undefined} analysis
 * @param {AnalysisHandlers["onLine"]} onLine
 */
function showMainLines({ settings }, analysis, onLine) {
  const shown = (analysis?.steps ?? []).slice(0, Math.max(FEWEST_LINES, settings.best ?? 0));
  const lines = shown.map((candidate) =>
    html(
      "li",
      {},
      html("strong", {}, worth(candidate)),
      ...(candidate.few_visits ? [html("small", {}, "few visits")] : []),
      ...candidate.pv.map((name, i) => button(name, () => onLine(candidate.pv, i + 1))),
    ),
  );
  byId("main-lines", HTMLElement).replaceChildren(...lines);
}

/**
 * The steps keep the order of their names, and the search only fills in their rows, so that none
 * moves under the pointer.
 * @param {Scene} scene
 * @param {Analysis | undefined} analysis
 * @param {boolean} isOpen The user may make a step.
 * @param {AnalysisHandlers} handlers
 */
export function showAnalysis(scene, analysis, isOpen, { onStep, onLine, onOnly }) {
  const { view, settings, analyst } = scene;
  showMainLines(scene, analysis, onLine);
  const table = byId("candidates", HTMLTableSectionElement);
  const names = view.legal
    .map(({ name }) => name)
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  /** @param {string} name */
  const onlyBox = (name) => {
    const box = html("input", { type: "checkbox", "aria-label": `Search only ${name}` });
    box.defaultChecked = settings.only?.includes(name) ?? false;
    box.addEventListener("change", () => onOnly(name));
    return box;
  };
  if (!analysis) {
    const rows = names.map((name) =>
      html(
        "tr",
        {},
        html(
          "td",
          {},
          button(name, () => onStep(name), {
            "data-key": name,
            "aria-disabled": !isOpen || (view.is_chance && scene.side !== "both"),
          }),
        ),
        html("td"),
        html("td"),
        html("td"),
        html("td", {}, ...(isOpen && analyst.searches && !view.is_chance ? [onlyBox(name)] : [])),
      ),
    );
    return replaceButtons(table, rows);
  }
  for (const found of analysis.steps) {
    const row = table.rows[names.indexOf(found.step)];
    row.classList.toggle("best", found.step === analysis.best);
    row.classList.toggle("rough", found.few_visits);
    const texts = [
      worth(found),
      found.wdl?.map((share) => Math.round(100 * share)).join(" / ") ?? "",
      String(found.visits || ""),
    ];
    texts.forEach((text, i) => (row.cells[i + 1].textContent = text));
  }
}
