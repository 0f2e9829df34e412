// Shows a game's steps, the graph and the review.

import { button, byId, capitalised, html, percent, replaceButtons, svg } from "./dom.js";
import { sharedSteps } from "./lines.js";
import { valuesOf, verdictsOf } from "./thinking.js";

/** @typedef {import("./api.js").Wdl} Wdl */
/** @typedef {import("./api.js").Verdict} Verdict */
/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {(place: {line?: number, at: number}) => void} OnJump */

const FEWEST_GRAPH_STEPS = 10;

/** @param {Wdl | undefined} forWhite */
function showWdl(forWhite) {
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
 * @param {Verdict[]} mistakes
 * @param {number} at
 * @param {OnJump} onJump
 */
function showGraph(values, mistakes, at, onJump) {
  const width = Math.max(FEWEST_GRAPH_STEPS, values.length - 1);
  const points = values.flatMap((wdl, step) => (wdl ? [[step, wdl[2] + wdl[1] / 2]] : []));
  const lastY = points.at(-1)?.[1] ?? 0.5;
  const outline = [[0, 1], [0, points[0]?.[1] ?? 0.5], ...points, [width, lastY], [width, 1]];
  const graph = byId("graph", SVGSVGElement);
  graph.setAttribute("viewBox", `0 0 ${width} 1`);
  graph.replaceChildren(
    svg("polygon", { class: "score", points: outline.join(" ") }),
    svg("path", { class: "even", d: `M0 0.5H${width}` }),
    ...mistakes.map(({ number }) => svg("path", { class: "mistake", d: `M${number} 0V1` })),
    svg("path", { class: "now", d: `M${at} 0V1` }),
  );
  graph.onclick = ({ offsetX }) =>
    onJump({ at: Math.round((width * offsetX) / graph.clientWidth) });
}

/**
 * Makes a row for the main line, and one for each side line from where it parts.
 * @param {Scene} scene
 * @param {Verdict[]} mistakes
 * @param {OnJump} onJump
 */
function showSteps({ settings, lines, opened }, mistakes, onJump) {
  const followed = settings.lines[settings.line];
  const rows = lines.map((steps, line) => {
    const names = settings.lines[line];
    const first = Math.max(
      0,
      ...settings.lines.slice(0, line).map((other) => sharedSteps(names, other)),
    );
    const shared = sharedSteps(names, followed);
    const commented = (opened?.comments ?? [])
      .filter(
        (each) => each.at > first && sharedSteps(opened?.lines[each.line] ?? [], names) >= each.at,
      )
      .map((each) => each.at);
    const items = steps.slice(first).map(({ name, side }, i) => {
      const at = first + i + 1;
      const mark = (at <= shared && mistakes.find(({ number }) => number === at)?.mark) || "";
      const attributes = {
        class: commented.includes(at) ? `${side} commented` : side,
        "data-key": `${line} ${at}`,
        "data-number": at,
        "data-mark": mark,
        "aria-current": at === settings.at && at <= shared,
      };
      return html(
        "li",
        { value: at },
        button(name, () => onJump({ line, at }), attributes),
      );
    });
    return html("ol", { class: line === 0 ? "main" : "side-line" }, ...items);
  });
  const list = byId("steps", HTMLElement);
  replaceButtons(list, rows);
  const current = list.querySelector('[aria-current="true"]');
  const place = `${settings.line} ${settings.at}`;
  if (current instanceof HTMLElement && list.dataset.place !== place && !list.matches(":hover")) {
    list.scrollTop = current.offsetTop - list.clientHeight / 2;
  }
  list.dataset.place = place;
  byId("promote", HTMLButtonElement).disabled = settings.line === 0;
}

/**
 * @param {Scene} scene
 * @param {{onJump: OnJump, onBetter: (at: number, name: string) => void}} handlers
 */
export function showCourse(scene, { onJump, onBetter }) {
  const { at } = scene.settings;
  const values = valuesOf(scene);
  // A search counts the dead stones as alive, so it may name the other winner.
  const winner = scene.count?.result?.winner;
  if (scene.count)
    values[at] = [Number(winner === "white"), Number(!winner), Number(winner === "black")];
  const verdicts = verdictsOf(scene);
  const mistakes = verdicts.filter(({ mark }) => mark);
  showWdl(values[at] ?? values[at - 1]);
  showGraph(values, mistakes, at, onJump);
  showSteps(scene, mistakes, onJump);
  const items = mistakes.map(({ number, step, mark, loss, best }) =>
    html(
      "li",
      {},
      button(`${number}. ${step} ${mark}`, () => onJump({ at: number })),
      ` lost ${percent(loss)}; better was `,
      button(best, () => onBetter(number - 1, best)),
    ),
  );
  replaceButtons(byId("mistakes", HTMLElement), items);
  const [judged, all] = [verdicts.length, scene.lines[scene.settings.line].length];
  const coverage =
    judged === all
      ? `All ${all} steps are reviewed.`
      : `Only the first ${judged} of ${all} steps are reviewed.`;
  const lucks = ["white", "black"].map((side) => {
    const own = verdicts.filter((verdict) => verdict.side === side);
    const [luck, loss] = own.reduce(
      ([a, b], each) => [a + (each.luck ?? 0), b + each.loss],
      [0, 0],
    );
    return ` ${capitalised(side)}'s rolls ${luck < 0 ? "cost" : "gave"} ${percent(Math.abs(luck))} of the score, and its steps lost ${percent(loss)}.`;
  });
  byId("luck", HTMLElement).textContent = scene.catalogue.has_chance ? lucks.join("") : "";
  byId("coverage", HTMLElement).textContent =
    judged === 0 ? "" : coverage + (items.length === 0 ? " None of them lost much." : "");
}
