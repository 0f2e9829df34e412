// Lays out a board's cells. A cell is about 100 units wide.

import { svg } from "./dom.js";

/** @typedef {{x: number, y: number}} Point */

/**
 * @typedef {object} Geometry
 * @property {string} viewBox
 * @property {(cell: number) => Point} centre
 * @property {(cell: number) => string} outline As an SVG path.
 * @property {number} pieceRadius
 * @property {() => SVGElement[]} frame The edges and labels, which never move.
 */

const CELL = 100;
const MARGIN = 34;
const RING_WIDTH = 84;
/** The innermost cells must be wide enough for a piece. */
const NARROWEST_CELL = 72;

/** @type {(at: Point, text: string, kind?: string) => SVGElement} */
const label = (at, text, kind = "label") =>
  svg("text", { class: kind, ...at, "font-size": 26, "aria-hidden": true }, text);

/** @type {(count: number) => number[]} */
const upTo = (count) => [...Array(count).keys()];

/**
 * @param {import("./api.js").Board} board
 * @param {boolean} numbersColumns
 * @param {boolean} isTurned
 * @returns {Geometry}
 */
export function gridGeometry(
  { rows, columns, cells, surface, lines: joined },
  numbersColumns,
  isTurned,
) {
  const [width, height] = [columns * CELL, rows * CELL];
  /** @type {Geometry["centre"]} */
  const centre = (cell) => {
    const place = isTurned ? cells.length - 1 - cell : cell;
    return { x: ((place % columns) + 0.5) * CELL, y: (Math.floor(place / columns) + 0.5) * CELL };
  };
  const isWhole = cells.every(({ piece }) => piece !== "#");
  const grid = [
    ...upTo(rows).map((row) => `M${CELL / 2} ${(row + 0.5) * CELL}h${width - CELL}`),
    ...upTo(columns).map((column) => `M${(column + 0.5) * CELL} ${CELL / 2}v${height - CELL}`),
  ];
  const own = joined.map(
    (ends) => `M${ends.map((cell) => `${centre(cell).x} ${centre(cell).y}`).join("L")}`,
  );
  const lines = own.length > 0 || surface !== "lines" ? own : grid;
  // A large board is drawn smaller, but its labels must stay legible.
  const margin = Math.max(MARGIN, width / 18);
  /** @type {(at: Point, text: string) => SVGElement} */
  const edgeLabel = (at, text) =>
    svg("text", { class: "label", ...at, "font-size": 0.62 * margin, "aria-hidden": true }, text);
  return {
    viewBox: `${-margin} -4 ${width + margin + 4} ${height + margin + 4}`,
    centre,
    outline: (cell) =>
      `M${centre(cell).x - CELL / 2} ${centre(cell).y - CELL / 2}h${CELL}v${CELL}h${-CELL}z`,
    pieceRadius: surface === "lines" ? 46 : 38,
    frame: () => [
      ...(isWhole || surface === "lines" ? [svg("rect", { class: "edge", width, height })] : []),
      ...(lines.length > 0 ? [svg("path", { class: "edge", d: lines.join("") })] : []),
      ...upTo(columns).map((column) =>
        edgeLabel(
          { x: centre(column).x, y: height + 0.55 * margin },
          numbersColumns ? String(column + 1) : cells[column].name[0],
        ),
      ),
      ...upTo(numbersColumns ? 0 : rows).map((row) =>
        edgeLabel(
          { x: -0.55 * margin, y: centre(row * columns).y },
          cells[row * columns].name.slice(1),
        ),
      ),
    ],
  };
}

/**
 * The angle runs clockwise from the top, in sectors.
 * @type {(radius: number, sector: number, sectors: number) => Point}
 */
export function polar(radius, sector, sectors) {
  const angle = (2 * Math.PI * sector) / sectors;
  return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
}

/**
 * Row 0 is the outermost ring.
 * @param {import("./api.js").Board} board
 * @param {boolean} isTurned
 * @returns {Geometry}
 */
export function ringGeometry({ rows, columns, cells }, isTurned) {
  const start = isTurned ? columns / 2 : 0;
  const hub = Math.max(70, (NARROWEST_CELL * columns) / (2 * Math.PI) - RING_WIDTH / 2);
  const rim = hub + rows * RING_WIDTH;
  /** @type {(cell: number) => number} */
  const outside = (cell) => rim - Math.floor(cell / columns) * RING_WIDTH;
  /** @type {(radius: number, sector: number) => string} */
  const at = (radius, sector) => Object.values(polar(radius, start + sector, columns)).join(" ");
  return {
    viewBox: [-1, -1, 2, 2].map((side) => side * (rim + MARGIN)).join(" "),
    centre: (cell) => polar(outside(cell) - RING_WIDTH / 2, start + cell + 0.5, columns),
    outline(cell) {
      const [outer, inner] = [outside(cell), outside(cell) - RING_WIDTH];
      return (
        `M${at(outer, cell)}A${outer} ${outer} 0 0 1 ${at(outer, cell + 1)}` +
        `L${at(inner, cell + 1)}A${inner} ${inner} 0 0 0 ${at(inner, cell)}z`
      );
    },
    pieceRadius: 28,
    frame: () => [
      ...upTo(rows + 1).map((ring) => svg("circle", { class: "edge", r: rim - ring * RING_WIDTH })),
      svg("circle", { class: "hub", r: hub / 2 }),
      ...upTo(columns).map((sector) =>
        label(polar(rim + 19, start + sector + 0.5, columns), String(sector + 1)),
      ),
      ...upTo(rows).map((ring) =>
        label(
          { x: -12, y: 16 - outside(ring * columns) },
          cells[ring * columns].name[0],
          "track-label",
        ),
      ),
    ],
  };
}
