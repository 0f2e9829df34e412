// The parts of the page around the board that show a game's course.

import { button, byId, capitalised, html, percent, replaceButtons, svg } from "./dom.js";

/** @typedef {import("./api.js").Step} Step */
/** @typedef {import("./api.js").View} View */
/** @typedef {import("./api.js").Wdl} Wdl */

/** @type {(text: string) => string} */
const inWords = (text) => text.replaceAll(/[_:]/g, " ");

/**
 * @param {View} view
 * @param {"user" | "computer" | "nobody"} waitsFor
 */
export function showStatus({ result, to_move, phase }, waitsFor) {
  const turn = `${capitalised(to_move)} to move${phase === "move" ? "" : ` (${inWords(phase)})`}`;
  const prompt = {
    user: "Your step.",
    computer: "Thinking…",
    nobody: "The computer played on from here.",
  }[waitsFor];
  const ending = result?.winner ? `${capitalised(result.winner)} wins` : "A draw";
  const status = byId("status", HTMLElement);
  status.textContent = result ? `${ending} (${inWords(result.reason)}).` : `${turn}. ${prompt}`;
  status.dataset.waitsFor = result ? "end" : waitsFor;
}

/**
 * @param {Step[]} steps
 * @param {(step: Step) => void} onStep
 */
export function showChoices(steps, onStep) {
  /** @type {(step: Step) => string} */
  const label = ({ name, turn }) =>
    turn ? (turn.by > 0 ? "↻ Clockwise" : "↺ Anticlockwise") : name;
  const buttons = steps.map((step) =>
    button(label(step), () => onStep(step), { "data-key": step.name }),
  );
  replaceButtons(byId("choices", HTMLElement), buttons);
}

/** @param {Wdl | undefined} forWhite */
export function showWdl(forWhite) {
  const bar = byId("wdl", HTMLElement);
  const names = ["White", "Draw", "Black"];
  const labels = forWhite?.map((share, i) => `${names[i]} ${percent(share)}`);
  bar.setAttribute("aria-label", labels?.join(", ") ?? "No value is shown");
  bar.querySelectorAll("span").forEach((part, i) => {
    const share = forWhite?.[i] ?? Number(i === 1);
    part.style.flexGrow = String(100 * share);
    part.textContent = !labels || share < 0.1 ? "" : share < 0.25 ? percent(share) : labels[i];
  });
}

/**
 * @param {(Wdl | undefined)[]} values For White, before the first step and after each.
 * @param {number} at
 */
export function showGraph(values, at) {
  const width = Math.max(10, values.length - 1);
  const points = values.flatMap((wdl, step) => (wdl ? [[step, wdl[2] + wdl[1] / 2]] : []));
  const lastY = points.at(-1)?.[1] ?? 0.5;
  const outline = [[0, 1], [0, points[0]?.[1] ?? 0.5], ...points, [width, lastY], [width, 1]];
  const graph = byId("graph", SVGSVGElement);
  graph.setAttribute("viewBox", `0 0 ${width} 1`);
  graph.setAttribute("preserveAspectRatio", "none");
  graph.replaceChildren(
    svg("polygon", { class: "score", points: outline.join(" ") }),
    svg("path", { class: "even", d: `M0 0.5H${width}` }),
    svg("path", { class: "now", d: `M${at} 0V1` }),
  );
}

/**
 * @param {Step[]} steps
 * @param {number} at
 * @param {(at: number) => void} onJump
 */
export function showSteps(steps, at, onJump) {
  const items = [{ name: "start", side: "" }, ...steps].map(({ name, side }, count) =>
    html(
      "li",
      {},
      button(name, () => onJump(count), {
        class: side,
        "data-key": count,
        "aria-current": count === at,
      }),
    ),
  );
  const list = byId("steps", HTMLElement);
  replaceButtons(list, items);
  list.scrollTop = items[at].offsetTop - list.clientHeight / 2;
}

/**
 * @param {View} view
 * @param {import("./api.js").Analysis | undefined} analysis
 * @param {((step: Step) => void) | undefined} onStep Nothing while it is not the user's turn.
 */
export function showCandidates({ legal }, analysis, onStep) {
  const order = analysis?.steps.map(({ step }) => step) ?? legal.map(({ name }) => name).sort();
  const headings = analysis ? ["step", "visits", "win", "draw", "loss"] : [];
  const rows = order.map((name, rank) => {
    const step = legal.find((each) => each.name === name);
    const play = button(name, () => step && onStep?.(step), {
      "data-key": name,
      "aria-disabled": !onStep,
    });
    const found = analysis?.steps[rank];
    const values = found?.proven
      ? [html("td", { colspan: 3 }, `proven ${found.proven}`)]
      : (found?.wdl ?? []).map((share) => html("td", {}, percent(share)));
    return html(
      "tr",
      {},
      html("td", {}, play),
      ...(found ? [html("td", {}, String(found.visits)), ...values] : []),
    );
  });
  const head = html("tr", {}, ...headings.map((heading) => html("th", {}, heading)));
  replaceButtons(byId("candidates", HTMLElement), rows.length > 0 ? [head, ...rows] : []);
}

/** @param {unknown} [error] Nothing clears it. */
export function showError(error) {
  const alert = byId("error", HTMLElement);
  alert.hidden = error === undefined;
  alert.textContent = error instanceof Error ? capitalised(error.message) : "";
}
