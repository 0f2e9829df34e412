// A scene is the page's settings, with all that the server says about them.

import { askCatalogue, askPosition } from "./api.js";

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
 * @property {string} side
 * @property {Choice} player
 * @property {Choice} analyst
 * @property {string[]} notices They say how the scene differs from the request.
 * @property {boolean} isCutShort
 */

/** @type {(settings: Scene["settings"], count?: number) => import("./api.js").Line} */
export const lineOf = ({ game, position, lines, line }, count) => ({
  game,
  position,
  moves: lines[line].slice(0, count),
});

/** @type {(scene: Scene, side: string) => boolean} */
export const isUsers = (scene, side) => scene.side === "both" || scene.side === side;

/** @type {(choice: Choice) => string} */
export const labelOf = ({ label, checkpoint }) =>
  checkpoint === undefined ? label : `${label}, generation ${checkpoint}`;

/** @type {(players: Player[], wanted?: string) => Choice | undefined} */
function choose(players, wanted) {
  const [, run, number] = wanted?.match(/^(.*) @(\d+)$/s) ?? [];
  const owner = players.find(
    ({ id, checkpoints }) => id === run && checkpoints.includes(Number(number)),
  );
  return (
    players.find(({ id }) => id === wanted) ?? (owner && { ...owner, checkpoint: Number(number) })
  );
}

/**
 * A missing player stays in the settings, so that it returns with a variant that it can play.
 * @param {Settings} wanted
 * @param {Catalogue} catalogue
 */
function playersOf(wanted, { players, game }) {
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
  return {
    settings,
    catalogue,
    lines,
    player,
    analyst,
    view: await askPosition(lineOf(settings, at)),
    side: wanted.side ?? catalogue.first,
    notices: [...faults, ...notices],
    isCutShort: faults.length > 0,
  };
}
