// Connects each control to its action.

import { askToOpen, askToSave } from "./api.js";
import { chosenOptions, watchSettings, withoutOptions } from "./controls.js";
import { byId, html, onClick } from "./dom.js";
import { cutTo, oneLine, promoted, startOfLastTurn } from "./lines.js";
import { readLink } from "./link.js";
import { announce, showBeside } from "./notices.js";
import { isUsers, labelOf, lineOf } from "./scene.js";
import { act, change, follow, refreshCourse } from "./table.js";
import { review } from "./thinking.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./link.js").Settings} Settings */

const STUDY = "You now play both sides. To face the computer, choose a side under Players.";

/** Keeps what each game's tab last showed. @type {Map<string, Partial<Settings>>} */
const leftBehind = new Map();
let reviewing = new AbortController();

/** @param {string} game */
function openTab(game) {
  act(({ settings: { game: current, position, lines, line, at } }) => {
    if (game === withoutOptions(current)) return;
    leftBehind.set(withoutOptions(current), { game: current, position, lines, line, at });
    return change(leftBehind.get(game) ?? { game, position: undefined, ...oneLine() }, {
      address: "push",
    });
  });
}

/**
 * Goes back to the start of the user's last turn. Only a line's last steps are dropped.
 * @param {Scene} scene
 */
function undo(scene) {
  const { settings, view, side } = scene;
  const at = startOfLastTurn(view.played, (mover) => side === "neither" || isUsers(scene, mover));
  const drops = settings.at === settings.lines[settings.line].length && side !== "neither";
  return drops ? change(cutTo(settings, at), { address: "push" }) : change({ at });
}

/** @param {Scene} scene */
function startReview(scene) {
  const button = byId("review", HTMLElement);
  reviewing.abort();
  reviewing = new AbortController();
  const { signal } = reviewing;
  button.ariaBusy = "true";
  review(scene, signal)
    .then(
      ({ warnings }) => warnings.forEach(announce),
      (error) => signal.aborted || announce(error),
    )
    .finally(() => {
      button.ariaBusy = String(signal.aborted);
      refreshCourse();
    });
}

/** @param {Blob} file */
function open(file) {
  showBeside("open-error");
  act(
    async ({ settings }) => {
      const { game, position, moves } = await askToOpen(settings.game, file);
      return change(
        { game, position, ...oneLine(moves), side: "both" },
        { address: "push", notice: STUDY },
      );
    },
    (error) => showBeside("open-error", error),
  );
}

/**
 * @param {Scene} scene
 * @param {string} format
 */
async function save(scene, format) {
  const [white, black] = ["white", "black"].map((side) =>
    isUsers(scene, side) ? "Human" : labelOf(scene.player),
  );
  const { name, text } = await askToSave({ ...lineOf(scene.settings), white, black }, format);
  const link = html("a", { href: URL.createObjectURL(new Blob([text])), download: name });
  link.click();
  URL.revokeObjectURL(link.href);
}

/** @param {SubmitEvent} event */
function startFromSetup(event) {
  event.preventDefault();
  const options = chosenOptions();
  const position = byId("position", HTMLInputElement).value.trim() || undefined;
  showBeside("setup-error");
  act(
    ({ settings, side }) => {
      const game = `${withoutOptions(settings.game)}:${options}`;
      const isStudy = position !== undefined && side !== "both";
      return change(
        { game, position, ...oneLine(), ...(isStudy && { side: "both" }) },
        { address: "push", notice: isStudy ? STUDY : undefined },
      );
    },
    (error) => showBeside("setup-error", error),
  );
}

/** The buttons that walk through a game, with their keys. @type {[string, string, (at: number) => number][]} */
const WALKS = [
  ["first", "Home", () => 0],
  ["previous", "ArrowLeft", (at) => Math.max(0, at - 1)],
  ["next", "ArrowRight", (at) => at + 1],
  ["last", "End", () => Infinity],
];

/** @param {KeyboardEvent} event */
function walkByKey(event) {
  const isTyping =
    event.target instanceof Element && event.target.matches("input, select, textarea");
  const [id] = WALKS.find(([, key]) => key === event.key) ?? [];
  if (!id || isTyping || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey)
    return;
  event.preventDefault();
  byId(id, HTMLElement).click();
}

for (const [id, , walk] of WALKS)
  onClick(id, () => act(({ settings }) => change({ at: walk(settings.at) })));
onClick("undo", () => act(undo));
onClick("restart", () => act(() => change(oneLine(), { address: "push" })));
onClick("turn", () => act(({ settings }) => change({ turned: !settings.turned })));
onClick("lend", () => act(() => change({}, { isLent: true })));
onClick("promote", () => act(({ settings }) => change(promoted(settings), { address: "push" })));
onClick("review", () => act(startReview));
onClick("open", () => open(new Blob([byId("pasted", HTMLTextAreaElement).value])));
for (const format of ["jsonl", "sgf"])
  onClick(`save-${format}`, () => act((scene) => save(scene, format)));
onClick("copy", () => {
  const field = byId("current", HTMLInputElement);
  field.select();
  // Without a secure address there is no clipboard, but the text is selected.
  navigator.clipboard?.writeText(field.value).catch(announce);
});

const chooser = byId("file", HTMLInputElement);
chooser.addEventListener("change", () => {
  for (const file of chooser.files ?? []) open(file);
  chooser.value = "";
});
byId("setup", HTMLFormElement).addEventListener("submit", startFromSetup);
watchSettings({
  onGame: openTab,
  onChange: (changed, computerMoves) => act(() => change(changed, { computerMoves })),
});
addEventListener("keydown", walkByKey);
addEventListener("popstate", () => follow(readLink()));
follow(readLink());
