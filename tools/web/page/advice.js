// Draws the search's best steps over the board.

import { percent, svg } from "./dom.js";
import { polar } from "./geometry.js";

/** @typedef {import("./geometry.js").Point} Point */

const MOST_SHOWN = 4;
const SMALLEST_SHARE = 0.05;

/** @type {(from: Point, to: Point, part: number) => Point} */
const between = (from, to, part) => ({
  x: from.x + (to.x - from.x) * part,
  y: from.y + (to.y - from.y) * part,
});

/**
 * @param {Point[]} points
 * @param {number} width
 */
function arrow(points, width) {
  const [before, tip] = points.slice(-2);
  const length = Math.hypot(tip.x - before.x, tip.y - before.y);
  const base = between(tip, before, (14 + width) / length);
  const degrees = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI;
  const reach = 7 + width * 0.8;
  return [
    svg("polyline", {
      class: "shaft",
      points: [...points.slice(0, -1), base].map(({ x, y }) => `${x},${y}`).join(" "),
      "stroke-width": width,
    }),
    svg("path", {
      class: "head",
      d: `M0 ${-reach}L${14 + width} 0L0 ${reach}z`,
      transform: `translate(${base.x} ${base.y}) rotate(${degrees})`,
    }),
  ];
}

/**
 * @param {import("./api.js").Step} step
 * @param {import("./geometry.js").Geometry} geometry
 * @param {number} columns
 */
function pointsOf(step, geometry, columns) {
  if (!step.turn) return step.cells.map(geometry.centre);
  const { ring, by } = step.turn;
  const { x, y } = geometry.centre(ring * columns);
  const turns = [0.01, 0.03, 0.05, 0.07, 0.09, 0.14];
  return turns.map((turn) => polar(Math.hypot(x, y), by * turn, 1));
}

/**
 * @param {import("./api.js").View} view
 * @param {import("./api.js").Analysis} analysis
 * @param {import("./geometry.js").Geometry} geometry
 */
export function drawAdvice(view, analysis, geometry) {
  if (view.is_chance) return [];
  const visits = analysis.steps.reduce((sum, step) => sum + step.visits, 0);
  // A proven win ends the search, so its visits say nothing.
  const isClear = visits === 0 || analysis.steps[0].proven === "win";
  const shapes = analysis.steps.slice(0, isClear ? 1 : MOST_SHOWN).flatMap((candidate, rank) => {
    const share = isClear ? 1 : candidate.visits / visits;
    const step = view.legal.find(({ name }) => name === candidate.step);
    const points = step ? pointsOf(step, geometry, view.board.columns) : [];
    if (points.length === 0 || (rank > 0 && share < SMALLEST_SHARE)) return [];
    const marks =
      points.length > 1
        ? arrow(points, 6 + 12 * share)
        : [
            svg("circle", { cx: points[0].x, cy: points[0].y, r: 34 }),
            svg("text", points[0], percent(share)),
          ];
    return [svg("g", { class: rank === 0 ? "advice" : "advice lesser" }, ...marks)];
  });
  return shapes.reverse();
}
