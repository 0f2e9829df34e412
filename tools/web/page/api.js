// Calls the server, whose answers are described in docs/browser.md.

/** @typedef {"white" | "black"} Side */
/** @typedef {[number, number, number]} Wdl */

/**
 * @typedef {object} Step
 * @property {string} name
 * @property {Side} side
 * @property {number[]} cells The cells to pick, in order.
 * @property {boolean} [falls] A click anywhere in its column picks it.
 * @property {{ring: number, by: number}} [turn] It turns a ring by so many cells clockwise.
 */

/**
 * @typedef {object} Board
 * @property {"grid" | "rings"} shape
 * @property {"chequered" | "plain" | "lines"} surface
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
 * @property {{cell: number, piece: string}[]} losses What the last step removed or turned.
 * @property {number[]} marked Such as a winning line.
 * @property {string} standing
 * @property {string} task What the mover is to do, or how the game ended.
 * @property {string | null} fault Why the steps after `played` were left out.
 */

/**
 * @typedef {object} Candidate
 * @property {string} step
 * @property {number} visits
 * @property {Wdl | null} wdl
 * @property {string | null} proven
 * @property {number | null} steps_to_end
 * @property {string[]} pv
 * @property {number} [margin]
 */

/** @typedef {{model: string | null, warnings: string[]}} Provenance */

/**
 * Its `wdl` is for the side to move.
 * @typedef {Provenance & {to_move: Side, best: string | null, wdl: Wdl | null, steps: Candidate[]}} Analysis
 */

/** @typedef {{number: number, step: string, best: string, loss: number, mark: string}} Verdict */

/**
 * @typedef {object} Player
 * @property {string} id
 * @property {string} label
 * @property {boolean} searches
 * @property {boolean} gives_values
 * @property {number[]} checkpoints
 */

/**
 * @typedef {object} Catalogue
 * @property {string[]} games
 * @property {string} game
 * @property {string} summary
 * @property {{key: string, help: string, value: string, choices: string[] | null}[]} options
 * @property {string} rules
 * @property {{view: View, caption: string}} picture
 * @property {Side} first
 * @property {boolean} has_sgf
 * @property {Player[]} players
 * @property {string[]} reports
 * @property {string[]} warnings
 */

/** @typedef {{game: string, position?: string, moves: string[]}} Line */
/** @typedef {{player: string, checkpoint?: number, sims: number}} Thinker */

const RETRY_MILLISECONDS = 700;
/** A request that was cancelled, or that a proxy could not deliver, is tried again. */
const PASSING_FAILURES = [409, 502, 503, 504];
/** The server reads no more of a file, and only its first game is needed. */
const LONGEST_FILE = 250_000;
/** The server drops a client's search when its next one arrives. */
const CLIENT = String(Math.random());

/** Fires `lost` when the server stops answering, and `back` when it answers. */
export const connection = new EventTarget();

/** @type {(milliseconds: number) => Promise<void>} */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Asks until the server answers, or `signal` says to stop.
 * @param {string} route
 * @param {object} request
 * @param {AbortSignal} [signal]
 */
async function ask(route, request, signal) {
  const body = request instanceof Blob ? request : JSON.stringify(request);
  for (;;) {
    const reply = await fetch(`api/${route}`, { method: "POST", body, signal })
      .then(async (response) =>
        PASSING_FAILURES.includes(response.status)
          ? undefined
          : { ok: response.ok, answer: await response.json() },
      )
      .catch(() => undefined);
    signal?.throwIfAborted();
    connection.dispatchEvent(new Event(reply ? "back" : "lost"));
    if (reply?.ok) return reply.answer;
    if (reply) throw new Error(reply.answer.error);
    await pause(RETRY_MILLISECONDS);
  }
}

/** @type {(game?: string) => Promise<Catalogue>} */
export const askCatalogue = (game) => ask("catalogue", { game });

const MOST_VIEWS_KEPT = 500;
/** @type {Map<string, View>} */
const views = new Map();

/** @type {(line: Line) => Promise<View>} */
export async function askPosition(line) {
  const key = JSON.stringify(line);
  const view = views.get(key) ?? (await ask("position", { ...line, as_far_as_legal: true }));
  if (views.size >= MOST_VIEWS_KEPT) views.clear();
  views.set(key, view);
  return view;
}

/** @type {(line: Line, thinker: Thinker, signal: AbortSignal) => Promise<Analysis>} */
export const askAnalysis = (line, thinker, signal) =>
  ask("analysis", { ...line, ...thinker, client: CLIENT }, signal);

/** @type {(line: Line, thinker: Thinker, signal: AbortSignal) => Promise<Provenance & {review: Verdict[]}>} */
export const askReview = (line, thinker, signal) =>
  ask("review", { ...line, ...thinker, client: `${CLIENT} review` }, signal);

/** @type {(game: string, file: Blob) => Promise<Line>} */
export const askToOpen = (game, file) =>
  ask(`open?${new URLSearchParams({ game })}`, file.slice(0, LONGEST_FILE));

/** @type {(game: Line & {white: string, black: string}, format: string) => Promise<{name: string, text: string}>} */
export const askToSave = (game, format) => ask("save", { ...game, format });
