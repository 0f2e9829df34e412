// Calls the server, whose answers are described in docs/browser.md.

/** @typedef {"white" | "black"} Side */
/** @typedef {[number, number, number]} Wdl */

/**
 * @typedef {object} Step
 * @property {string} name
 * @property {Side} side
 * @property {number[]} cells The cells to pick, in order.
 * @property {number} [probability] Only a step of chance has it.
 * @property {boolean} [falls] A click anywhere in its column picks it.
 * @property {{ring: number, by: number}} [turn] It turns a ring by so many cells clockwise.
 */

/**
 * @typedef {object} Board
 * @property {"grid" | "rings"} shape
 * @property {"chequered" | "plain" | "lines"} surface
 * @property {number} rows
 * @property {number} columns
 * @property {{name: string, piece: string, home: Side | null, marked?: true}[]} cells One whose piece is `#` is not there.
 * @property {[number, number][]} lines Each joins two cells.
 */

/**
 * @typedef {object} View
 * @property {string} game
 * @property {string} position
 * @property {Side} to_move
 * @property {string} phase
 * @property {boolean} is_chance
 * @property {{name: string, values: number[]}[]} counters
 * @property {{winner: Side | null, reason: string} | null} result
 * @property {Board} board
 * @property {Step[]} legal
 * @property {Step[]} played
 * @property {{cell: number, piece: string}[]} losses What the last step removed or turned.
 * @property {number[]} marked Such as a winning line.
 * @property {Record<string, string>} refusals Says why picking these cells makes no step.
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
 * @property {boolean} few_visits
 * @property {number} [margin]
 */

/** @typedef {{model: string | null, warnings: string[]}} Provenance */

/**
 * Its values are for the side to move.
 * @typedef {object} Search
 * @property {Side} to_move
 * @property {string | null} best
 * @property {string | null} reply The step to play against a person.
 * @property {Wdl | null} wdl
 * @property {Candidate[]} steps
 * @property {number[][]} [ownership]
 */

/** @typedef {Provenance & Search} Analysis */

/**
 * A board of Go is counted without its dead stones.
 * @typedef {object} Count
 * @property {string[]} dead
 * @property {View["result"]} result
 * @property {string} owners Has `w`, `b` or `.` for each cell.
 * @property {string} standing
 * @property {string} task
 */

/**
 * An opened game is its whole record, with these additions.
 * @typedef {object} Additions
 * @property {View["result"]} result
 * @property {string[][]} lines
 * @property {{line: number, at: number, text: string}[]} comments
 * @property {[string, string][]} about
 * @property {string[]} [dead]
 * @property {number} number
 * @property {string[]} games Has a title for each game of the file.
 * @property {string[]} warnings
 */

/** @typedef {Line & Additions} Opened */

/** @typedef {{number: number, side: Side, step: string, best: string, loss: number, mark: string, luck?: number}} Verdict */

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
 * @property {boolean} has_chance
 * @property {boolean} has_dead_stones
 * @property {boolean} has_ownership
 * @property {Player[]} players
 * @property {string[]} reports
 * @property {string[]} warnings
 */

/** @typedef {{game: string, position?: string, moves: string[]}} Line */
/** @typedef {{player: string, checkpoint?: number, sims?: number, ms?: number}} Thinker */
/** @typedef {{lines?: number, only?: string[], plays?: true}} Focus */

const RETRY_MILLISECONDS = 700;
/** A request that was cancelled, or that a proxy could not deliver, is tried again. */
const PASSING_FAILURES = [409, 502, 503, 504];
/** The server would break off a larger request, which looks like a lost connection. */
const MOST_MEGABYTES = 16;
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
  if (new Blob([body]).size > MOST_MEGABYTES * 2 ** 20)
    throw new Error(`the page takes at most ${MOST_MEGABYTES} MB; the command line takes more`);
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

/** @type {(line: Line, thinker: Thinker & Focus, signal: AbortSignal) => Promise<Analysis>} */
export const askAnalysis = (line, thinker, signal) =>
  ask("analysis", { ...line, ...thinker, client: CLIENT }, signal);

/** @type {(line: Line, thinker: Thinker, signal: AbortSignal) => Promise<Provenance & {review: Verdict[]}>} */
export const askReview = (line, thinker, signal) =>
  ask("review", { ...line, ...thinker, client: `${CLIENT} review` }, signal);

/** @type {(line: Line, dead?: string[], toggle?: string) => Promise<Count>} */
export const askCount = (line, dead, toggle) => ask("count", { ...line, dead, toggle });

/** @type {(file: Blob, options: Record<string, string | undefined>) => Promise<Opened>} */
export function askToOpen(file, options) {
  const given = Object.entries(options).flatMap(([key, value]) => (value ? [[key, value]] : []));
  return ask(`open?${new URLSearchParams(given)}`, file);
}

/** @type {(game: Line & Record<string, unknown>) => Promise<{name: string, text: string}>} */
export const askToSave = (game) => ask("save", game);
