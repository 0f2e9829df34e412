// Requests a scene's searches, and caches their results.

import { askAnalysis, askReview } from "./api.js";
import { lineOf } from "./scene.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./scene.js").Choice} Choice */
/** @typedef {import("./api.js").Wdl} Wdl */

/** The graph asks about every position of a game, so it asks less of each. */
const MOST_GRAPH_SIMULATIONS = 400;

/** The values are White's. @type {Map<string, Wdl>} */
const values = new Map();
/** The key holds the steps up to the judged one. @type {Map<string, import("./api.js").Verdict>} */
const verdicts = new Map();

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

/** Gives one for each step. @type {(scene: Scene) => (import("./api.js").Verdict | undefined)[]} */
export const verdictsOf = (scene) =>
  scene.lines[scene.settings.line].map((_, i) => verdicts.get(keyOf(scene, i + 1)));

/**
 * @param {Scene} scene
 * @param {AbortSignal} signal
 */
export async function analyse(
  scene,
  signal,
  count = scene.settings.at,
  sims = scene.settings.sims,
) {
  const analysis = await askAnalysis(
    lineOf(scene.settings, count),
    thinker(scene.analyst, sims),
    signal,
  );
  const { wdl, to_move } = analysis;
  if (wdl) values.set(keyOf(scene, count), to_move === "white" ? wdl : [wdl[2], wdl[1], wdl[0]]);
  return analysis;
}

/** @type {(scene: Scene, signal: AbortSignal) => Promise<import("./api.js").Analysis>} */
export const askComputer = ({ settings, player }, signal) =>
  askAnalysis(lineOf(settings, settings.at), thinker(player, settings.sims), signal);

/**
 * @param {Scene} scene
 * @param {AbortSignal} signal
 * @param {() => void} onValue
 */
export async function fillGraph(scene, signal, onValue) {
  for (const [count, value] of valuesOf(scene).entries()) {
    if (value) continue;
    await analyse(scene, signal, count, Math.min(scene.settings.sims, MOST_GRAPH_SIMULATIONS));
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
  for (const verdict of answer.review) verdicts.set(keyOf(scene, verdict.number), verdict);
  return answer;
}
