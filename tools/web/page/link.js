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
 * @property {string} [file] The key of the opened game, which this browser keeps.
 * @property {string} [white] Who has made White's steps in the main line.
 * @property {string} [black]
 * @property {string} [resigned] The side that resigned at the end of the main line.
 * @property {string[]} [dead] Go's dead stones, if they have been corrected or recorded.
 * @property {boolean} resigns The computer may resign.
 * @property {number} [best] The analyst searches so many lines about equally.
 * @property {number} [ms] The analyst thinks this long, whatever the simulations.
 * @property {string[]} [only] The analyst searches only these steps.
 * @property {boolean} [owners] The analyst shows who will own each cell.
 */

const USUAL_SIMULATIONS = 1000;
const MOST_SIMULATIONS = 200_000;
const MOST_LINES = 512;
const MOST_MILLISECONDS = 10_000;

/** @returns {Settings} */
export function readLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  /** @type {(key: string, usual: number, most: number) => number} */
  const number = (key, usual, most) => {
    const given = Number.parseInt(link.get(key) ?? "", 10);
    return given >= 0 ? Math.min(given, most) : usual;
  };
  /** @type {(text: string) => string[]} */
  const words = (text) => text.split(/[\s,]+/).filter(Boolean);
  /** @type {(key: string) => string[] | undefined} */
  const list = (key) => (link.has(key) ? words(link.get(key) ?? "") : undefined);
  const lines = [link.get("moves") ?? "", ...link.getAll("branch")].map(words);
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
    file: link.get("file") ?? undefined,
    white: link.get("white") ?? undefined,
    black: link.get("black") ?? undefined,
    resigned: ["white", "black"].find((side) => side === link.get("resigned")),
    dead: list("dead"),
    resigns: link.get("resigns") !== "false",
    best: number("best", 0, MOST_LINES) || undefined,
    ms: number("ms", 0, MOST_MILLISECONDS) || undefined,
    only: list("only"),
    owners: link.get("owners") === "true",
  };
}

/** @param {Settings} settings */
export function linkTo({ lines, line, at, turned, owners, resigns, dead, only, ...rest }) {
  const fields = [
    ...Object.entries({
      ...rest,
      turned: turned || undefined,
      owners: owners || undefined,
      resigns: resigns ? undefined : false,
      // An empty list says that every stone lives.
      dead: dead && (dead.join(" ") || " "),
      only: only?.join(" "),
      moves: lines[0].join(" "),
    }),
    ...lines.slice(1).map((steps) => ["branch", steps.join(" ")]),
    ["line", line || undefined],
    ["at", at < lines[line].length ? at : undefined],
  ];
  const given = fields.filter(([, value]) => value !== undefined && value !== "");
  return `#${new URLSearchParams(given.map((field) => field.map(String)))}`;
}
