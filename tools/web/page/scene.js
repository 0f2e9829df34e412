// A scene is the page's settings, with all that the server says about them.

import { askCatalogue, askCount, askPosition } from "./api.js";
import { isSameLine } from "./lines.js";
import { Shelf } from "./shelf.js";

/** @typedef {import("./api.js").Catalogue} Catalogue */
/** @typedef {import("./api.js").Player} Player */
/** @typedef {import("./link.js").Settings} Settings */

/** @typedef {Player & {checkpoint?: number}} Choice */

/**
 * @typedef {object} Scene
 * @property {Settings & {game: string}} settings Their lines end before any illegal step.
 * @property {Catalogue} catalogue
 * @property {import("./api.js").View} view
 * @property {import("./api.js").Step[][]} lines
 * @property {import("./api.js").Opened} [opened]
 * @property {import("./api.js").Count} [count] It is there at the end of a game of Go.
 * @property {string} side
 * @property {Choice} player
 * @property {Choice} analyst
 * @property {string[]} notices They say how the scene differs from the request.
 * @property {boolean} isCutShort
 */

/** @type {Shelf<import("./api.js").Opened>} */
export const openedGames = new Shelf("games", 20);

/** @type {(settings: Scene["settings"], count?: number) => import("./api.js").Line} */
export const lineOf = ({ game, position, lines, line }, count) => ({
  game,
  position,
  moves: lines[line].slice(0, count),
});

/** @type {(scene: Scene, side: string) => boolean} */
export const isUsers = (scene, side) => scene.side === "both" || scene.side === side;

/** Tells whether the board shows the end of `steps`. @type {(scene: Scene, steps: string[]) => boolean} */
export const isAtEndOf = ({ settings }, steps) =>
  isSameLine(lineOf(settings, settings.at).moves, steps);

/** Gives the side that has resigned in the position shown. @type {(scene: Scene) => string | undefined} */
export const resignedIn = (scene) =>
  isAtEndOf(scene, scene.settings.lines[0]) ? scene.settings.resigned : undefined;

/** Writes a choice as the settings have it. @type {(choice: Choice) => string} */
export const nameOf = ({ id, checkpoint }) =>
  checkpoint === undefined ? id : `${id} @${checkpoint}`;

/** @type {(choice: Choice) => string} */
export const labelOf = ({ label, checkpoint }) =>
  checkpoint === undefined ? label : `${label}, generation ${checkpoint}`;

/** @type {(players: Player[], wanted?: string) => Choice | undefined} */
function choose(players, wanted) {
  const [, run, number] = wanted?.match(/^(.*) @(\d+)$/s) ?? [];
  // If the run has deleted that checkpoint, the server says so and takes the best one.
  const owner = players.find(({ id, checkpoints }) => id === run && checkpoints.length > 0);
  return (
    players.find(({ id }) => id === wanted) ?? (owner && { ...owner, checkpoint: Number(number) })
  );
}

/**
 * A missing player stays in the settings, so that it returns with a variant that it can play.
 * @param {Settings} wanted
 * @param {Catalogue} catalogue
 */
export function playersOf(wanted, { players, game }) {
  /** @type {string[]} */
  const notices = [];
  /** @type {(listed: Player[], name: string | undefined, usual: Choice, job: string) => Choice} */
  const orElse = (listed, name, usual, job) => {
    const found = choose(listed, name);
    if (name && !found)
      notices.push(`“${name}” is not offered for ${game}, so ${labelOf(usual)} ${job}.`);
    return found ?? usual;
  };
  const player = orElse(players, wanted.player, players[0], "plays");
  const analysts = players.filter((each) => each.gives_values);
  const analyst = orElse(
    analysts,
    wanted.analyst,
    player.gives_values ? player : analysts[0],
    "analyses",
  );
  return { player, analyst, notices };
}

/**
 * @param {Settings} wanted
 * @param {Catalogue} [known] It is reused while the game is the same.
 * @returns {Promise<Scene>}
 */
export async function loadScene(wanted, known) {
  const goesOn = known && known.game === wanted.game && wanted.lines[0].length > 0;
  const catalogue = goesOn ? known : await askCatalogue(wanted.game);
  const { game } = catalogue;
  const ends = await Promise.all(
    wanted.lines.map((moves) => askPosition({ game, position: wanted.position, moves })),
  );
  const lines = ends.map(({ played }) => played);
  const at = Math.min(wanted.at, lines[wanted.line].length);
  const settings = {
    ...wanted,
    game,
    lines: lines.map((steps) => steps.map(({ name }) => name)),
    at,
  };
  const faults = ends.flatMap(({ fault }) => (fault ? [`The game is shown up to ${fault}.`] : []));
  const { player, analyst, notices } = playersOf(wanted, catalogue);
  const view = await askPosition(lineOf(settings, at));
  const isCounted = view.result && catalogue.has_dead_stones;
  const opened = openedGames.get(wanted.file ?? "");
  if (wanted.file && !opened)
    notices.push("This browser does not have the file's names and comments; open it again.");
  return {
    settings,
    catalogue,
    lines,
    player,
    analyst,
    view,
    opened,
    count: isCounted ? await askCount(lineOf(settings, at), settings.dead) : undefined,
    side: wanted.side ?? catalogue.first,
    notices: [...faults, ...notices],
    isCutShort: faults.length > 0,
  };
}
