// Opens and saves games.

import { askCount, askPosition, askToOpen, askToSave } from "./api.js";
import { byId, html, onClick } from "./dom.js";
import { isSameLine, newGame } from "./lines.js";
import { showBeside } from "./notices.js";
import { isUsers, labelOf, openedGames } from "./scene.js";
import { act, change } from "./table.js";

/** @typedef {import("./scene.js").Scene} Scene */

export const STUDY = "You now play both sides. To face the computer, choose a side under Players.";

/** The other games of a file are read from it when they are chosen. @type {Map<string, Blob>} */
const files = new Map();

/** @type {(id: string) => string} */
const typed = (id) => byId(id, HTMLInputElement).value.trim();

/**
 * @param {Blob} file
 * @param {string} [number]
 */
function open(file, number) {
  showBeside("open-error");
  act(
    async ({ settings }) => {
      const isFile = file instanceof File;
      const opened = await askToOpen(file, {
        game: settings.game,
        number,
        name: isFile ? file.name : undefined,
        encoding: isFile ? typed("encoding") : "UTF-8",
        position: isFile ? undefined : typed("position"),
      });
      const key = Math.random().toString(36).slice(2);
      openedGames.put(key, opened);
      files.set(key, file);
      const { game, position, lines, moves, dead, warnings } = opened;
      await change(
        { ...newGame(), game, position, lines, at: moves.length, dead, file: key, side: "both" },
        { address: "push", notice: [...warnings, STUDY].join("\n") },
      );
    },
    (error) => {
      const cause = error instanceof Error ? error.message : String(error);
      byId("files", HTMLDetailsElement).open = true;
      showBeside("open-error", cause.replace("with --encoding", "under “Character set”"));
    },
  );
}

/**
 * Gives the dead stones by which the main line is to be counted, unless a recorded result stands.
 * @param {Scene} scene
 * @param {import("./api.js").Line} main
 */
async function deadStonesToSave({ settings, catalogue, opened }, main) {
  if (!catalogue.has_dead_stones || !(await askPosition(main)).result) return undefined;
  const corrected = settings.line === 0 ? settings.dead : undefined;
  const isAsRecorded =
    opened &&
    isSameLine(opened.moves, main.moves) &&
    (!corrected || corrected.join() === opened.dead?.join());
  const hasOwnResult = opened?.about.some(([label]) => label === "Result");
  return isAsRecorded && hasOwnResult ? undefined : (await askCount(main, corrected)).dead;
}

/**
 * @param {Scene} scene
 * @param {string} format
 */
async function save(scene, format) {
  const { game, position, lines, resigned } = scene.settings;
  const [white, black] = /** @type {const} */ (["white", "black"]).map(
    (side) => scene.settings[side] ?? (isUsers(scene, side) ? "Human" : labelOf(scene.player)),
  );
  const main = { game, position, moves: lines[0] };
  const { name, text } = await askToSave({
    ...main,
    branches: lines.slice(1),
    record: scene.opened && { ...scene.opened, games: undefined },
    dead: await deadStonesToSave(scene, main),
    white,
    black,
    resigned,
    format,
  });
  const link = html("a", { href: URL.createObjectURL(new Blob([text])), download: name });
  link.click();
  URL.revokeObjectURL(link.href);
}

export function watchFiles() {
  onClick("open", () => open(new Blob([byId("pasted", HTMLTextAreaElement).value])));
  for (const format of ["jsonl", "sgf"])
    onClick(`save-${format}`, () => act((scene) => save(scene, format)));

  /** @type {File | undefined} */
  let chosen;
  const chooser = byId("file", HTMLInputElement);
  chooser.addEventListener("change", () => {
    chosen = chooser.files?.[0];
    if (chosen) open(chosen);
    chooser.value = "";
  });
  byId("encoding", HTMLElement).addEventListener("change", () => chosen && open(chosen));

  const list = byId("number", HTMLSelectElement);
  list.addEventListener("change", () => {
    const number = list.value;
    act(({ settings }) => {
      const file = files.get(settings.file ?? "");
      if (!file) throw new Error("To see another of its games, open the file again.");
      open(file, number);
    });
  });
}
