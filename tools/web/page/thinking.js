// Requests a scene's searches, and caches their results.

import { askAnalysis, askReview } from "./api.js";
import { isRoll } from "./dice.js";
import { sharedSteps } from "./lines.js";
import { lineOf, nameOf } from "./scene.js";
import { Shelf } from "./shelf.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./scene.js").Choice} Choice */
/** @typedef {import("./api.js").Wdl} Wdl */

/** The graph asks about every position of a game, so it asks less of each. */
const MOST_GRAPH_SIMULATIONS = 400;
/** The computer resigns when its expected score has been below this for some steps of its own. */
const HOPELESS_SCORE = 0.02;
const HOPELESS_STEPS = 3;

/** The values are White's. @type {Map<string, Wdl>} */
const values = new Map();
/** @type {Shelf<{key: string, moves: string[], review: import("./api.js").Verdict[]}>} */
const reviews = new Shelf("reviews", 20);
/** Holds the positions in which the computer has seen no hope. @type {Set<string>} */
const hopeless = new Set();

/** @type {(choice: Choice, sims: number) => import("./api.js").Thinker} */
const thinker = ({ id, checkpoint }, sims) => ({ player: id, checkpoint, sims });

/** Each analyst and budget has its own entries. @type {(scene: Scene, count: number) => string} */
const keyOf = ({ settings, analyst }, count) =>
  JSON.stringify([lineOf(settings, count), thinker(analyst, settings.sims)]);

/** Gives a value at the start and after each step. @type {(scene: Scene) => (Wdl | undefined)[]} */
export const valuesOf = (scene) =>
  [0, ...scene.lines[scene.settings.line]].map((_, count) =>
    scene.settings.hints ? values.get(keyOf(scene, count)) : undefined,
  );

/**
 * Gives the verdicts on as many of the followed line's first steps as have been reviewed.
 * @param {Scene} scene
 */
export function verdictsOf(scene) {
  const { moves } = lineOf(scene.settings);
  const known = reviews.values().filter(({ key }) => key === keyOf(scene, 0));
  return known
    .map((each) => each.review.slice(0, sharedSteps(each.moves, moves)))
    .reduce((longest, review) => (review.length >= longest.length ? review : longest), []);
}

/**
 * Searches the position on the board, or for the graph the one after `graphStep` steps.
 * @param {Scene} scene
 * @param {AbortSignal} signal
 * @param {number} [graphStep]
 */
export async function analyse(scene, signal, graphStep) {
  const { at, sims, ms, best, only } = scene.settings;
  const count = graphStep ?? at;
  const focus = scene.analyst.searches && { lines: best, only, ...(ms && { ms, sims: undefined }) };
  const analysis = await askAnalysis(
    lineOf(scene.settings, count),
    graphStep === undefined
      ? { ...thinker(scene.analyst, sims), ...focus }
      : thinker(scene.analyst, Math.min(sims, MOST_GRAPH_SIMULATIONS)),
    signal,
  );
  const { wdl, to_move } = analysis;
  // The best of some chosen steps does not say what the position is worth.
  if (wdl && !(only && graphStep === undefined))
    values.set(keyOf(scene, count), to_move === "white" ? wdl : [wdl[2], wdl[1], wdl[0]]);
  return analysis;
}

/** @type {(scene: Scene, signal: AbortSignal) => Promise<import("./api.js").Analysis>} */
export const askComputer = ({ settings, player }, signal) =>
  askAnalysis(
    lineOf(settings, settings.at),
    { ...thinker(player, settings.sims), plays: true },
    signal,
  );

/**
 * Notes the computer's own value of the position, and tells whether it has long seen no hope.
 * @param {Scene} scene
 * @param {import("./api.js").Analysis} answer
 */
export function isHopeless({ settings, view, player }, { wdl }) {
  /** @type {(count: number) => string} */
  const key = (count) => JSON.stringify([lineOf(settings, count), nameOf(player)]);
  if (!wdl || wdl[0] + wdl[1] / 2 >= HOPELESS_SCORE) return false;
  hopeless.add(key(settings.at));
  const own = view.played.flatMap((step, count) =>
    step.side === view.to_move && !isRoll(step) ? [count] : [],
  );
  const earlier = own.slice(1 - HOPELESS_STEPS).filter((count) => hopeless.has(key(count)));
  return earlier.length === HOPELESS_STEPS - 1;
}

/**
 * @param {Scene} scene
 * @param {AbortSignal} signal
 * @param {() => void} onValue
 */
export async function fillGraph(scene, signal, onValue) {
  for (const [count, value] of valuesOf(scene).entries()) {
    if (value) continue;
    await analyse(scene, signal, count);
    onValue();
  }
}

/**
 * @param {Scene} scene
 * @param {AbortSignal} signal
 */
export async function review(scene, signal) {
  const answer = await askReview(
    lineOf(scene.settings),
    thinker(scene.analyst, scene.settings.sims),
    signal,
  );
  const { moves } = lineOf(scene.settings);
  reviews.put(keyOf(scene, moves.length), { key: keyOf(scene, 0), moves, review: answer.review });
  return answer;
}
