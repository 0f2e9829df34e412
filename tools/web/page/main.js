import { askAnalysis, askCatalogue, askPosition } from "./api.js";
import { BoardPanel } from "./board.js";
import { showCatalogue, showSettings, watchSettings } from "./controls.js";
import { byId } from "./dom.js";
import { linkTo, readLink } from "./link.js";
import {
  showCandidates,
  showChoices,
  showError,
  showGraph,
  showStatus,
  showSteps,
  showWdl,
} from "./panels.js";

/** @typedef {import("./api.js").Step} Step */
/** @typedef {import("./link.js").Settings} Settings */

/** Long enough to see the step before the computer's. */
const PAUSE_MILLISECONDS = 600;
const GRAPH_SIMULATIONS = 200;

/** @type {{settings: Settings, catalogue: import("./api.js").Catalogue, steps: Step[]} | undefined} */
let shown;
/** For White, by the line that led to them. @type {Map<string, import("./api.js").Wdl>} */
const values = new Map();
/** Each change overtakes the work for the one before. */
let work = new AbortController();

const board = new BoardPanel(byId("board", SVGSVGElement), play, (steps) =>
  showChoices(steps, play),
);

/** @type {(settings: Settings, count: number) => import("./api.js").Line} */
const lineOf = ({ game = "", position, moves }, count) => ({
  game,
  position,
  moves: moves.slice(0, count),
});

/** @type {(settings: Settings, count: number) => string} */
const keyOf = (settings, count) => JSON.stringify(lineOf(settings, count));

/** @type {(settings: Settings, side: string) => boolean} */
const isUsers = (settings, side) => settings.side === "both" || settings.side === side;

/** @param {Settings} settings */
function showValues(settings) {
  const line = [0, ...settings.moves].map((_, count) =>
    settings.hints ? values.get(keyOf(settings, count)) : undefined,
  );
  showGraph(line, settings.at);
  showWdl(line[settings.at] ?? line[settings.at - 1]);
}

/**
 * @param {Settings} settings
 * @param {number} count
 * @param {string} player
 * @param {number} sims
 */
async function analyse(settings, count, player, sims) {
  const analysis = await askAnalysis(lineOf(settings, count), player, sims);
  const { wdl, to_move } = analysis;
  if (wdl) values.set(keyOf(settings, count), to_move === "white" ? wdl : [wdl[2], wdl[1], wdl[0]]);
  return analysis;
}

/**
 * Shows the position, if the server takes it. Until then the page keeps what it has.
 * @param {Settings} wanted
 * @param {AbortSignal} signal
 */
async function showPosition(wanted, signal) {
  const isNewGame = !shown || wanted.moves.length === 0 || wanted.game !== shown.settings.game;
  const catalogue = isNewGame || !shown ? await askCatalogue(wanted.game) : shown.catalogue;
  const player = catalogue.players.find(({ id }) => id === wanted.player) ?? catalogue.players[0];
  const settings = { ...wanted, game: catalogue.game, player: player.id };
  const whole = await askPosition(lineOf(settings, settings.moves.length));
  const isLatest = settings.at === settings.moves.length;
  const view = isLatest ? whole : await askPosition(lineOf(settings, settings.at));
  signal.throwIfAborted();

  const animates = !isNewGame && settings.at - 1 === shown?.settings.at;
  shown = { settings, catalogue, steps: whole.played };
  const waitsFor = isUsers(settings, view.to_move) ? "user" : isLatest ? "computer" : "nobody";
  history.replaceState(null, "", linkTo(settings));
  byId("link", HTMLAnchorElement).href = linkTo(settings);
  byId("position", HTMLInputElement).placeholder = view.position;
  if (isNewGame) showCatalogue(catalogue, change);
  showError();
  showSettings(settings);
  board.show(view, { isOpen: waitsFor === "user", animates });
  showSteps(whole.played, settings.at, (at) => change({ at }));
  showValues(settings);
  showCandidates(view, undefined, waitsFor === "user" ? play : undefined);
  showStatus(view, waitsFor);
  // A player that only names a step has no values to show.
  const analyst = player.searches
    ? player
    : (catalogue.players.find(({ searches }) => searches) ?? player);
  byId("analyst", HTMLElement).textContent = settings.hints ? analyst.label : "";
  return { settings, view, waitsFor, player, analyst };
}

/**
 * @param {Settings} wanted
 * @param {AbortSignal} signal
 */
async function follow(wanted, signal) {
  const { settings, view, waitsFor, player, analyst } = await showPosition(wanted, signal);
  const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
  const analysis = settings.hints
    ? await analyse(settings, settings.at, analyst.id, settings.sims)
    : undefined;
  signal.throwIfAborted();
  if (analysis) {
    board.advise(analysis);
    showValues(settings);
    showCandidates(view, analysis, waitsFor === "user" ? play : undefined);
  }
  if (waitsFor === "computer" && !view.result) {
    const { best } =
      (analyst === player && analysis) ||
      (await analyse(settings, settings.at, player.id, settings.sims));
    await pause;
    signal.throwIfAborted();
    if (best) play({ name: best });
    return;
  }
  for (let count = 0; settings.hints && count <= settings.moves.length; ++count) {
    if (values.has(keyOf(settings, count))) continue;
    await analyse(settings, count, analyst.id, GRAPH_SIMULATIONS);
    signal.throwIfAborted();
    showValues(settings);
  }
}

/** @param {Partial<Settings>} changed */
function change(changed) {
  work.abort();
  work = new AbortController();
  const { signal } = work;
  follow({ ...(shown?.settings ?? readLink()), ...changed }, signal).catch(async (error) => {
    if (signal.aborted) return;
    // A link that is wrong still gets a page to go on from.
    if (!shown)
      await showPosition(
        { ...readLink(), game: undefined, position: undefined, moves: [], at: 0, side: "white" },
        signal,
      ).catch(() => {});
    showError(error);
  });
}

/** @param {{name: string}} step */
function play({ name }) {
  if (!shown) return;
  const { moves, at } = shown.settings;
  if (byId("choices", HTMLElement).contains(document.activeElement)) board.focus();
  change({ moves: [...moves.slice(0, at), name], at: at + 1 });
}

/** Takes back the user's last step, and whatever the computer answered. */
function undo() {
  if (!shown) return;
  const { settings, steps } = shown;
  const own = steps.slice(0, settings.at).findLastIndex((step) => isUsers(settings, step.side));
  change(
    own < 0
      ? { at: Math.max(0, settings.at - 1) }
      : { moves: settings.moves.slice(0, own), at: own },
  );
}

watchSettings(change);
byId("undo", HTMLElement).addEventListener("click", undo);
addEventListener("hashchange", () => change(readLink()));
change({});
