// Connects each control to its action.

import { pause } from "./api.js";
import { chosenOptions, watchSettings, withoutOptions } from "./controls.js";
import { byId, onClick } from "./dom.js";
import { STUDY, watchFiles } from "./files.js";
import { cutTo, newGame, promoted, sharedSteps } from "./lines.js";
import { readLink } from "./link.js";
import { announce, showBeside } from "./notices.js";
import { undoneTo } from "./panels.js";
import { nameOf, resignedIn } from "./scene.js";
import { act, actOnce, change, follow, refreshCourse, refreshPlayers, resign } from "./table.js";
import { review } from "./thinking.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./link.js").Settings} Settings */

/** Runs and their checkpoints come and go while one trains. */
const MILLISECONDS_BETWEEN_LISTS = 5000;

/** Keeps what each game's tab last showed. @type {Map<string, Settings>} */
const leftBehind = new Map();
let reviewing = new AbortController();

/** @param {string} game */
function openTab(game) {
  act(({ settings }) => {
    if (game === withoutOptions(settings.game)) return;
    leftBehind.set(withoutOptions(settings.game), settings);
    const fresh = { ...newGame(), game, position: undefined, side: undefined, turned: false };
    return change(leftBehind.get(game) ?? fresh, { address: "push" });
  });
}

/**
 * Takes back a resignation, or else the user's last turn. Only a line's last steps are dropped, and
 * never those of an opened file.
 * @param {Scene} scene
 */
function undo(scene) {
  const { settings, side, opened } = scene;
  if (resignedIn(scene))
    return change({ resigned: undefined }, { address: "push", computerMoves: false });
  const at = undoneTo(scene);
  if (at === undefined) return;
  const steps = settings.lines[settings.line];
  if (settings.at < steps.length || side === "neither") return change({ at });
  const recorded = (opened?.lines ?? []).map((line) => sharedSteps(steps, line));
  return change({ ...cutTo(settings, Math.max(at, ...recorded)), at }, { address: "push" });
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
        { ...newGame(), game, position, ...(isStudy && { side: "both" }) },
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

/**
 * The second click of a double-click, or a held key, would act on the position after the first.
 * @param {MouseEvent | KeyboardEvent} event
 */
function dropRepeat(event) {
  const isRepeat =
    event instanceof MouseEvent
      ? event.detail > 1
      : event.repeat && ["Enter", " "].includes(event.key);
  if (!isRepeat || !(event.target instanceof Element && event.target.closest(".makes-steps")))
    return;
  event.stopPropagation();
  event.preventDefault();
}

async function watchRuns() {
  for (;;) {
    await pause(MILLISECONDS_BETWEEN_LISTS);
    if (!document.hidden) await refreshPlayers().catch(announce);
  }
}

for (const [id, , walk] of WALKS)
  onClick(id, () => act(({ settings }) => change({ at: walk(settings.at) })));
onClick("undo", () => act(undo));
onClick("restart", () => act(() => change(newGame(), { address: "push" })));
onClick("turn", () => act(({ settings }) => change({ turned: !settings.turned })));
onClick("lend", () => actOnce(() => change({}, { isLent: true })));
onClick("resign", () =>
  actOnce((scene) => resign(scene.side === "both" ? scene.view.to_move : scene.side)),
);
onClick("promote", () => act(({ settings }) => change(promoted(settings), { address: "push" })));
onClick("review", () => act(startReview));
onClick("copy", () => {
  const field = byId("current", HTMLInputElement);
  field.select();
  // Without a secure address there is no clipboard, but the text is selected.
  navigator.clipboard?.writeText(field.value).catch(announce);
});

watchFiles();
byId("setup", HTMLFormElement).addEventListener("submit", startFromSetup);
watchSettings({
  onGame: openTab,
  // An analyst that merely follows the computer must not change with it.
  onChange: (changed, computerMoves) =>
    act(({ analyst, settings }) =>
      change(
        { analyst: settings.analyst ?? (changed.player && nameOf(analyst)), ...changed },
        { computerMoves },
      ),
    ),
});
addEventListener("click", dropRepeat, { capture: true });
addEventListener("keydown", dropRepeat, { capture: true });
// On a phone, open rules would push the players far from the board.
const wide = matchMedia("(width >= 50rem)");
const foldRules = () => (byId("rules-section", HTMLDetailsElement).open = wide.matches);
wide.addEventListener("change", foldRules);
foldRules();
watchRuns();
addEventListener("keydown", walkByKey);
addEventListener("popstate", () => follow(readLink()));
follow(readLink());
