// Holds the game on the page. Actions change it one at a time, in order.

import { pause } from "./api.js";
import { BoardPanel } from "./board.js";
import { showCatalogue, showSettings } from "./controls.js";
import { showCourse } from "./course.js";
import { byId } from "./dom.js";
import { afterStep, oneLine } from "./lines.js";
import { linkTo } from "./link.js";
import { announce, showNotices } from "./notices.js";
import { showAnalysis, showChoices, showModel, showStatus } from "./panels.js";
import { isUsers, loadScene } from "./scene.js";
import { analyse, askComputer, fillGraph } from "./thinking.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./link.js").Settings} Settings */

/**
 * @typedef {object} Manner
 * @property {"push" | "replace" | "keep"} [address] `push` lets Back return to what was there.
 * @property {boolean} [computerMoves] By default the computer moves only at a line's end.
 * @property {boolean} [isLent] The computer makes this step, whoever is to move.
 * @property {string} [notice]
 */

/** The computer waits, so that the user sees the step before its own. */
const PAUSE_MILLISECONDS = 600;

/** @type {Scene | undefined} */
let shown;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** Each scene's searches end with it. */
let searches = new AbortController();

const board = new BoardPanel(byId("board", SVGSVGElement), {
  onPick: (cells) =>
    act(() => {
      const step = board.pick(cells);
      return step && play(step.name);
    }),
  onChoices: (steps) => showChoices(steps, playFromButton),
});

/**
 * Queues an action. Its failure is shown, and does not hold up the next.
 * @param {(scene: Scene) => unknown} action
 * @param {(error: unknown) => void} [onError]
 */
export function act(action, onError = announce) {
  queue = queue.then(() => shown && action(shown)).catch(onError);
}

/**
 * Queues an address's settings. If some are wrong, the rest are shown and the address stays.
 * @param {Settings} wanted
 */
export function follow(wanted) {
  /** @type {(part: Partial<Settings>) => (error: Error) => Promise<void>} */
  const without = (part) => (error) =>
    show(
      { ...wanted, ...oneLine(), position: undefined, ...part },
      { address: "keep", notice: error.message },
    );
  queue = queue
    .then(() => show(wanted, {}))
    .catch(without({}))
    .catch(without({ game: wanted.game?.split(":")[0] }))
    .catch(without({ game: undefined }))
    .catch(announce);
}

/**
 * Only an action may call this. If the server refuses the change, the page keeps what it has.
 * @type {(changed: Partial<Settings>, manner?: Manner) => Promise<void> | undefined}
 */
export const change = (changed, manner = {}) =>
  shown && show({ ...shown.settings, ...changed }, manner);

/** @type {(name: string, address?: Manner["address"]) => Promise<void> | undefined} */
const play = (name, address = "push") =>
  shown && change(afterStep(shown.settings, name), { address, computerMoves: true });

/** @param {string} name */
function playFromButton(name) {
  if (byId("choices", HTMLElement).contains(document.activeElement)) board.focus();
  act(() => board.isOpenTo(name) && play(name));
}

/** Shows the steps, the graph and the review as far as they are known. */
export function refreshCourse() {
  if (!shown) return;
  showCourse(shown, {
    onJump: (place) =>
      act(({ settings }) => (place.line ?? 0) < settings.lines.length && change(place)),
    onBetter: (at, name) =>
      act(({ settings }) =>
        change(afterStep({ ...settings, at }, name), { address: "push", computerMoves: false }),
      ),
  });
}

/**
 * @param {Scene} scene
 * @param {Manner} manner
 */
function waitsFor(scene, { computerMoves, isLent }) {
  const { view, settings } = scene;
  if (view.result) return "end";
  if (isLent) return "computer";
  if (isUsers(scene, view.to_move)) return "user";
  return (computerMoves ?? settings.at === settings.lines[settings.line].length)
    ? "computer"
    : "nobody";
}

/**
 * @param {Settings} wanted
 * @param {Manner} manner
 */
async function show(wanted, manner) {
  const scene = await loadScene(wanted, shown?.catalogue);
  const before = shown;
  shown = scene;
  searches.abort();
  searches = new AbortController();

  const { settings, view, catalogue } = scene;
  const address = scene.isCutShort ? "keep" : (manner.address ?? "replace");
  const link = linkTo(settings);
  if (address === "push" && link !== location.hash) history.pushState(null, "", link);
  if (address === "replace") history.replaceState(null, "", link);
  byId("link", HTMLAnchorElement).href = link;

  // A step of the computer's would overwrite an address that is kept.
  const turn = waitsFor(scene, address === "keep" ? { computerMoves: false } : manner);
  if (catalogue !== before?.catalogue) showCatalogue(catalogue, before?.catalogue);
  showSettings(scene, before);
  showNotices([manner.notice, ...scene.notices, ...catalogue.warnings]);
  const falls = [...view.legal, ...view.played].some((step) => step.falls);
  const facesBlack = scene.side === "black" && catalogue.first === "white" && !falls;
  board.show(view, {
    isOpen: turn !== "computer",
    isTurned: facesBlack !== Boolean(settings.turned),
    animates: settings.game === before?.settings.game && settings.at - 1 === before.settings.at,
  });
  showStatus(scene, turn);
  showAnalysis(view, undefined, turn === "computer" ? undefined : playFromButton);
  refreshCourse();

  const { signal } = searches;
  think(scene, turn === "computer", signal).catch((error) => {
    if (signal.aborted) return;
    announce(error);
    if (turn === "computer")
      act(() => signal.aborted || change({}, { computerMoves: false, notice: error.message }));
  });
}

/**
 * @param {Scene} scene
 * @param {boolean} computerMoves
 * @param {AbortSignal} signal
 */
async function think(scene, computerMoves, signal) {
  const { settings, view, player, analyst } = scene;
  const paused = pause(PAUSE_MILLISECONDS);
  const analysis = settings.hints ? await analyse(scene, signal) : undefined;
  if (analysis) {
    board.advise(analysis);
    showAnalysis(view, analysis, computerMoves ? undefined : playFromButton);
    showModel("analyst", analyst, analysis);
    if (analyst === player) showModel("player", player, analysis);
    refreshCourse();
  }
  if (!computerMoves) return settings.hints && fillGraph(scene, signal, refreshCourse);
  const answer = (analyst === player && analysis) || (await askComputer(scene, signal));
  showModel("player", player, answer);
  await paused;
  act(() => !signal.aborted && answer.best && play(answer.best, "replace"));
}
