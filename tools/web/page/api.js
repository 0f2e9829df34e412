// What the server answers: see docs/browser.md.

/** @typedef {"white" | "black"} Side */
/** @typedef {[number, number, number]} Wdl */

/**
 * @typedef {object} Step
 * @property {string} name
 * @property {Side} side
 * @property {number[]} cells The cells to pick, in order.
 * @property {boolean} [falls] Any cell of its column stands for it.
 * @property {{ring: number, by: number}} [turn] It turns a ring by so many cells clockwise.
 */

/**
 * @typedef {object} Board
 * @property {"grid" | "rings"} shape
 * @property {number} rows
 * @property {number} columns
 * @property {{name: string, piece: string, home: Side | null}[]} cells
 */

/**
 * @typedef {object} View
 * @property {string} game
 * @property {string} position
 * @property {Side} to_move
 * @property {string} phase
 * @property {{winner: Side | null, reason: string} | null} result
 * @property {Board} board
 * @property {Step[]} legal
 * @property {Step[]} played
 */

/**
 * @typedef {object} Analysis
 * @property {Side} to_move
 * @property {string | null} best
 * @property {Wdl | null} wdl For the side to move.
 * @property {{step: string, visits: number, wdl: Wdl | null, proven: string | null}[]} steps
 */

/**
 * @typedef {object} Catalogue
 * @property {string[]} games
 * @property {string} game
 * @property {string} summary
 * @property {{key: string, help: string, value: string, choices: string[] | null}[]} options
 * @property {string} rules
 * @property {{id: string, label: string, searches: boolean}[]} players
 * @property {string[]} reports
 */

/** @typedef {{game: string, position?: string, moves: string[]}} Line */

/**
 * @param {string} route
 * @param {object} request
 */
async function ask(route, request) {
  const response = await fetch(`api/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
  }).catch(() => {
    throw new Error("The server does not answer. Is `orbital serve` still running?");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** @type {(game?: string) => Promise<Catalogue>} */
export const askCatalogue = (game) => ask("catalogue", { game });

/** @type {(line: Line) => Promise<View>} */
export const askPosition = (line) => ask("position", line);

/** @type {(line: Line, player: string, sims: number) => Promise<Analysis>} */
export const askAnalysis = (line, player, sims) => ask("analysis", { ...line, player, sims });
