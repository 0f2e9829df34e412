// All that the page shows follows from these settings, which live in its address.

/**
 * @typedef {object} Settings
 * @property {string} [game]
 * @property {string} [position] Where the game began, if not at the start.
 * @property {string[][]} lines The main line, then the side lines, each from the first step.
 * @property {number} line Which of them is followed.
 * @property {number} at How many of its steps are on the board.
 * @property {string} [side] Whom the user plays: white, black, both or neither. By default, who moves first.
 * @property {string} [player] A listed id, and for one checkpoint of a run ` @` and its number.
 * @property {string} [analyst] It is written like `player`.
 * @property {number} sims
 * @property {boolean} hints
 * @property {boolean} [turned] The board is the other way round than usual.
 */

const USUAL_SIMULATIONS = 1000;
const MOST_SIMULATIONS = 200_000;

/** @returns {Settings} */
export function readLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  /** @type {(key: string, usual: number, most: number) => number} */
  const number = (key, usual, most) => {
    const given = Number.parseInt(link.get(key) ?? "", 10);
    return given >= 0 ? Math.min(given, most) : usual;
  };
  const lines = [link.get("moves") ?? "", ...link.getAll("branch")].map((text) =>
    text.split(/[\s,]+/).filter(Boolean),
  );
  const line = number("line", 0, lines.length - 1);
  return {
    game: link.get("game") ?? undefined,
    position: link.get("position") ?? undefined,
    lines,
    line,
    // The default is past the end, since one word of a transcript holds many steps.
    at: number("at", Infinity, Infinity),
    side: ["white", "black", "both", "neither"].find((side) => side === link.get("side")),
    player: link.get("player") ?? undefined,
    analyst: link.get("analyst") ?? undefined,
    sims: number("sims", USUAL_SIMULATIONS, MOST_SIMULATIONS) || USUAL_SIMULATIONS,
    hints: link.get("hints") !== "false",
    turned: link.get("turned") === "true",
  };
}

/** @param {Settings} settings */
export function linkTo({ lines, line, at, turned, ...rest }) {
  const fields = [
    ...Object.entries({ ...rest, turned: turned || undefined, moves: lines[0].join(" ") }),
    ...lines.slice(1).map((steps) => ["branch", steps.join(" ")]),
    ["line", line || undefined],
    ["at", at < lines[line].length ? at : undefined],
  ];
  const given = fields.filter(([, value]) => value !== undefined && value !== "");
  return `#${new URLSearchParams(given.map((field) => field.map(String)))}`;
}
