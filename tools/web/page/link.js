// All that the page shows follows from these settings, which live in its address.

/**
 * @typedef {object} Settings
 * @property {string} [game]
 * @property {string} [position] Where the game began, if not at the start.
 * @property {string[]} moves
 * @property {number} at How many of the steps are on the board.
 * @property {string} side Whom the user plays: white, black, both or neither.
 * @property {string} [player]
 * @property {number} sims
 * @property {boolean} hints
 */

/** @returns {Settings} */
export function readLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  const moves = (link.get("moves") ?? "").split(/[\s,]+/).filter(Boolean);
  const at = Number.parseInt(link.get("at") ?? "", 10);
  return {
    game: link.get("game") ?? undefined,
    position: link.get("position") ?? undefined,
    moves,
    at: at >= 0 ? Math.min(at, moves.length) : moves.length,
    side: ["black", "both", "neither"].find((side) => side === link.get("side")) ?? "white",
    player: link.get("player") ?? undefined,
    sims: Number.parseInt(link.get("sims") ?? "", 10) || 1000,
    hints: link.get("hints") !== "false",
  };
}

/** @param {Settings} settings */
export function linkTo({ moves, at, ...rest }) {
  const fields = { ...rest, moves: moves.join(" "), at: at < moves.length ? at : undefined };
  const given = Object.entries(fields).filter(([, value]) => value !== undefined && value !== "");
  return `#${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}`;
}
