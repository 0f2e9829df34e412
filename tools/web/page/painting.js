// Draws the board, its pieces, and what the last turn did.

import { isRoll } from "./dice.js";
import { svg } from "./dom.js";
import { gridGeometry, ringGeometry } from "./geometry.js";
import { startOfLastTurn } from "./lines.js";

/** @typedef {import("./api.js").View} View */
/** @typedef {import("./geometry.js").Geometry} Geometry */

/**
 * @param {View} view
 * @param {boolean} isTurned
 */
export function geometryOf({ board, legal, played }, isTurned) {
  const falls = [...legal, ...played].some((step) => step.falls);
  return board.shape === "rings"
    ? ringGeometry(board, isTurned)
    : gridGeometry(board, falls, isTurned);
}

/** @type {(letter: string) => string} */
const colourOf = (letter) => ({ w: "white", b: "black" })[letter.toLowerCase()] ?? "neutral";

/**
 * @param {string} letter
 * @param {import("./geometry.js").Point} centre
 * @param {number} radius
 */
function drawPiece(letter, { x, y }, radius) {
  const offsets = "WB".includes(letter) ? [-7, 7] : [0];
  const discs = offsets.map((offset) =>
    svg("circle", { cx: x + offset, cy: y + offset, r: radius - Math.abs(offset) / 2 }),
  );
  const label = "wbWBn".includes(letter) ? [] : [svg("text", { x, y }, letter)];
  return svg("g", { class: `piece ${colourOf(letter)}` }, ...discs, ...label);
}

/** @type {(geometry: Geometry, cell: number, kind: string, radius: number) => SVGElement} */
export function ring(geometry, cell, kind, radius) {
  const { x, y } = geometry.centre(cell);
  return svg("circle", { class: kind, cx: x, cy: y, r: radius });
}

/**
 * Draws a square on each cell, which is the larger the surer its owner is.
 * @param {number[]} owners From -1 for White to 1 for Black.
 * @param {Geometry} geometry
 */
export const drawOwners = (owners, geometry) =>
  owners.flatMap((owner, cell) => {
    const { x, y } = geometry.centre(cell);
    const half = 17 * Math.abs(owner);
    const square = { x: x - half, y: y - half, width: 2 * half, height: 2 * half };
    return half < 3
      ? []
      : [svg("rect", { class: `owner ${owner > 0 ? "black" : "white"}`, ...square })];
  });

/** @type {(centre: import("./geometry.js").Point) => SVGElement} */
const drawRosette = ({ x, y }) =>
  svg(
    "g",
    { class: "rosette", transform: `translate(${x} ${y})` },
    ...[0, 45, 90, 135].map((degrees) =>
      svg("ellipse", { rx: 45, ry: 11, transform: `rotate(${degrees})` }),
    ),
  );

/**
 * Each row is a group, so that a ring turns as one thing.
 * @param {View} view
 * @param {Geometry} geometry
 */
function drawGrounds({ board, played }, geometry) {
  const grounds = Array.from({ length: board.rows }, () => svg("g", { class: board.surface }));
  const turned = grounds.map(() => 0);
  for (const { turn } of played) if (turn) turned[turn.ring] += turn.by;
  const moves = played.filter((step) => !isRoll(step));
  const lastTurn = moves.slice(startOfLastTurn(moves, () => true));
  const spin = lastTurn.at(-1)?.turn;
  /** @type {(column: number) => number} */
  const wrapped = (column) => ((column % board.columns) + board.columns) % board.columns;
  const touched = lastTurn.flatMap(({ cells }) => cells);
  board.cells.forEach(({ home, piece, marked }, cell) => {
    // Where pieces stand on lines, the wood goes on between them.
    if (piece === "#" && board.surface !== "lines") return;
    const [row, column] = [Math.floor(cell / board.columns), cell % board.columns];
    const shade = home ? `home-${home}` : ["", "dark"][(row + wrapped(column - turned[row])) % 2];
    grounds[row].append(svg("path", { class: `ground ${shade}`, d: geometry.outline(cell) }));
    // A mark goes round with its ring.
    const earlier = spin?.ring === row ? cell - column + wrapped(column - spin.by) : cell;
    if (touched.includes(earlier))
      grounds[row].append(svg("path", { class: "last", d: geometry.outline(cell) }));
    if (marked) grounds[row].append(drawRosette(geometry.centre(cell)));
    if (board.lines.length > 0 && piece !== "#")
      grounds[row].append(ring(geometry, cell, "point", 10));
  });
  return grounds;
}

/**
 * @param {View} view
 * @param {Geometry} geometry
 */
export function drawPosition(view, geometry) {
  const { board, losses, marked } = view;
  const grounds = drawGrounds(view, geometry);
  const rows = grounds.map(() => svg("g"));
  const pieces = board.cells.map(({ piece }, cell) =>
    piece === "." || piece === "#"
      ? undefined
      : rows[Math.floor(cell / board.columns)].appendChild(
          drawPiece(piece, geometry.centre(cell), geometry.pieceRadius),
        ),
  );
  // A piece that is gone leaves its outline, and one that was replaced a spot of its colour.
  const traces = losses.map(({ cell, piece }) =>
    pieces[cell]
      ? ring(geometry, cell, `replaced ${colourOf(piece)}`, 8)
      : ring(geometry, cell, `removed ${colourOf(piece)}`, geometry.pieceRadius - 6),
  );
  const marks = marked.map((cell) => ring(geometry, cell, "marked", geometry.pieceRadius + 4));
  return {
    grounds,
    rows,
    pieces,
    layers: [...grounds, ...geometry.frame(), ...rows, ...traces, ...marks],
  };
}
