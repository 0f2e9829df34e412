// Holds the game on the page. Actions change it one at a time, in order.

import { showAbout } from "./about.js";
import { askCatalogue, askCount, pause } from "./api.js";
import { BoardPanel } from "./board.js";
import { showCatalogue, showSettings } from "./controls.js";
import { showCourse } from "./course.js";
import { roll, showTray } from "./dice.js";
import { byId } from "./dom.js";
import { afterStep, afterSteps, isSameLine, newGame, promoted } from "./lines.js";
import { linkTo } from "./link.js";
import { announce, showNotices } from "./notices.js";
import { ROLL, showAnalysis, showChoices, showModel, showRefusal, showStatus } from "./panels.js";
import { showLegend } from "./rules.js";
import { isUsers, labelOf, lineOf, loadScene, nameOf, playersOf, resignedIn } from "./scene.js";
import { analyse, askComputer, fillGraph, isHopeless } from "./thinking.js";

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

/** These count the steps that have appeared on the board. */
const stepsShown = { all: 0, computer: 0 };

const board = new BoardPanel(byId("board", SVGSVGElement), {
  // A drag names its piece, so it can follow one's own step before that has appeared.
  onPick: (cells) => actOnce((scene) => pick(scene, cells), cells.length > 1 ? "computer" : "all"),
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
      { ...wanted, ...newGame(), position: undefined, ...part },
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
 * Queues an action that is meant for the position on the board. It is dropped if a step appears
 * before its turn comes.
 * @param {(scene: Scene) => unknown} action
 * @param {keyof stepsShown} [whose]
 */
export function actOnce(action, whose = "all") {
  const before = stepsShown[whose];
  act((scene) => stepsShown[whose] === before && action(scene));
}

/**
 * Only an action may call this. If the server refuses the change, the page keeps what it has.
 * @param {Partial<Settings>} changed
 * @param {Manner} manner
 */
export async function change(changed, manner = {}) {
  if (!shown) return;
  const [before, after] = [shown.settings, { ...shown.settings, ...changed }];
  const isOtherLine = !isSameLine(before.lines[before.line], after.lines[after.line]);
  const outdated = {
    ...(isOtherLine && { dead: undefined }),
    ...((isOtherLine || after.at !== before.at || after.game !== before.game) && {
      only: undefined,
    }),
    ...(!isSameLine(before.lines[0], after.lines[0]) && { resigned: undefined }),
  };
  await show({ ...before, ...outdated, ...changed }, manner);
}

/**
 * @param {Scene} scene
 * @param {string} name
 * @param {boolean} isComputers
 */
async function play(scene, name, isComputers) {
  const lines = afterStep(scene.settings, name);
  const mover = scene.view.to_move;
  const player = isUsers(scene, mover) ? "Human" : labelOf(scene.player);
  const names = lines.line === 0 && { [mover]: scene.settings[mover] ?? player };
  await change(
    { ...lines, ...names },
    { address: isComputers ? "replace" : "push", computerMoves: true },
  );
  ++stepsShown.all;
  if (isComputers) ++stepsShown.computer;
}

/**
 * @param {Scene} scene
 * @param {number[]} cells
 */
async function pick(scene, cells) {
  const { settings, view, count } = scene;
  if (count && cells.length === 1 && view.board.cells[cells[0]].piece !== ".") {
    const line = lineOf(settings, settings.at);
    const { dead } = await askCount(line, count.dead, view.board.cells[cells[0]].name);
    return change({ dead });
  }
  const refusal = board.refusalOf(cells);
  const step = board.pick(cells);
  if (step) await play(scene, step.name, false);
  else if (refusal) showRefusal(refusal);
}

/** @param {string} name */
function playFromButton(name) {
  if (byId("choices", HTMLElement).contains(document.activeElement)) board.focus();
  actOnce((scene) => {
    const { is_chance, legal } = scene.view;
    const step = is_chance && name === ROLL ? roll(legal) : name;
    // Only someone who plays both sides may choose a roll.
    const isAllowed = !is_chance || name === ROLL || scene.side === "both";
    return isAllowed && board.isOpenTo(step) && play(scene, step, false);
  });
}

/** Ends the followed line, and makes it the main one. @param {string} side */
export const resign = (side) =>
  shown && change({ ...promoted(shown.settings), resigned: side }, { address: "push" });

/** Lists new runs and checkpoints. The players stay who they are, and no search is disturbed. */
export async function refreshPlayers() {
  const catalogue = shown && (await askCatalogue(shown.catalogue.game));
  act((scene) => {
    if (catalogue?.game !== scene.catalogue.game) return;
    const settings = { ...scene.settings };
    if (catalogue.players[0].id !== scene.catalogue.players[0].id) {
      settings.player ??= nameOf(scene.player);
      settings.analyst ??= nameOf(scene.analyst);
    }
    const { player, analyst } = playersOf(settings, catalogue);
    shown = { ...scene, settings, catalogue, player, analyst };
    showCatalogue(catalogue, scene.catalogue);
    showSettings(shown, scene);
  });
}

/** @type {import("./panels.js").AnalysisHandlers} */
const analysisHandlers = {
  onStep: playFromButton,
  onLine: (steps, count) =>
    actOnce(async ({ settings }) => {
      await change(afterSteps(settings, steps, count), { address: "push", computerMoves: false });
      ++stepsShown.all;
    }),
  onOnly: (name) =>
    actOnce(({ settings: { only = [] } }) => {
      const others = only.filter((each) => each !== name);
      const chosen = others.length < only.length ? others : [...only, name];
      return change({ only: chosen.length > 0 ? chosen : undefined }, { computerMoves: false });
    }),
};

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
  if (view.result || resignedIn(scene)) return "end";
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
  const facesBlack = scene.side === "black" && catalogue.first === "white";
  byId("turn", HTMLButtonElement).disabled = falls;
  board.show(view, {
    isOpen: turn === "user" || turn === "nobody",
    isTurned: !falls && facesBlack !== Boolean(settings.turned),
    count: scene.count,
    animates: settings.game === before?.settings.game && settings.at - 1 === before.settings.at,
  });
  showStatus(scene, turn);
  showAnalysis(scene, undefined, turn === "user" || turn === "nobody", analysisHandlers);
  showTray(scene);
  showLegend(scene);
  showAbout(scene);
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
  const isSame = nameOf(analyst) === nameOf(player);
  const paused = pause(PAUSE_MILLISECONDS);
  if (computerMoves && view.is_chance) {
    await paused;
    return act((now) => !signal.aborted && play(now, roll(view.legal), true));
  }
  const analysis = settings.hints && !scene.count ? await analyse(scene, signal) : undefined;
  if (analysis) {
    board.advise(analysis, Boolean(settings.owners));
    showAnalysis(scene, analysis, !computerMoves, analysisHandlers);
    showModel("analyst", analyst, analysis);
    if (isSame) showModel("player", player, analysis);
    refreshCourse();
  }
  if (!computerMoves) return settings.hints && fillGraph(scene, signal, refreshCourse);
  const isPlain =
    !settings.best && !settings.ms && !settings.only && view.played.at(-1)?.name !== "pass";
  const answer = (isSame && isPlain && analysis) || (await askComputer(scene, signal));
  showModel("player", player, answer);
  await paused;
  const givesUp = isHopeless(scene, answer) && settings.resigns && !isUsers(scene, view.to_move);
  act((now) => {
    if (signal.aborted || !answer.reply) return;
    return givesUp && answer.reply !== "pass"
      ? resign(view.to_move)
      : play(now, answer.reply, true);
  });
}
