// Where a board's cells lie. A cell is about 100 units wide.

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
  svg("text", { class: kind, ...at, "aria-hidden": true }, text);

/** @type {(count: number) => number[]} */
const upTo = (count) => [...Array(count).keys()];

/**
 * @param {import("./api.js").Board} board
 * @param {boolean} numbersColumns
 * @returns {Geometry}
 */
export function gridGeometry({ rows, columns, cells }, numbersColumns) {
  const [width, height] = [columns * CELL, rows * CELL];
  /** @type {Geometry["centre"]} */
  const centre = (cell) => ({
    x: ((cell % columns) + 0.5) * CELL,
    y: (Math.floor(cell / columns) + 0.5) * CELL,
  });
  return {
    viewBox: `${-MARGIN} -4 ${width + MARGIN + 4} ${height + MARGIN + 4}`,
    centre,
    outline: (cell) =>
      `M${centre(cell).x - CELL / 2} ${centre(cell).y - CELL / 2}h${CELL}v${CELL}h${-CELL}z`,
    pieceRadius: 36,
    frame: () => [
      svg("rect", { class: "edge", width, height }),
      ...upTo(columns).map((column) =>
        label(
          { x: centre(column).x, y: height + 20 },
          numbersColumns ? String(column + 1) : cells[column].name[0],
        ),
      ),
      ...upTo(numbersColumns ? 0 : rows).map((row) =>
        label({ x: -18, y: centre(row * columns).y }, String(rows - row)),
      ),
    ],
  };
}

/**
 * Clockwise from the top, in sectors.
 * @type {(radius: number, sector: number, sectors: number) => Point}
 */
export function polar(radius, sector, sectors) {
  const angle = (2 * Math.PI * sector) / sectors;
  return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
}

/**
 * Row 0 is the outermost ring.
 * @param {import("./api.js").Board} board
 * @returns {Geometry}
 */
export function ringGeometry({ rows, columns, cells }) {
  const hub = Math.max(70, (NARROWEST_CELL * columns) / (2 * Math.PI) - RING_WIDTH / 2);
  const rim = hub + rows * RING_WIDTH;
  /** @type {(cell: number) => number} */
  const outside = (cell) => rim - Math.floor(cell / columns) * RING_WIDTH;
  /** @type {(radius: number, sector: number) => string} */
  const at = (radius, sector) => Object.values(polar(radius, sector, columns)).join(" ");
  return {
    viewBox: [-1, -1, 2, 2].map((side) => side * (rim + MARGIN)).join(" "),
    centre: (cell) => polar(outside(cell) - RING_WIDTH / 2, cell + 0.5, columns),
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
        label(polar(rim + 18, sector + 0.5, columns), String(sector + 1)),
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
