// These controls choose a game and its players.

import { byId, capitalised, html, replaceButtons } from "./dom.js";
import { forgetWarnings, showBeside } from "./notices.js";
import { showRules } from "./rules.js";

/** @typedef {import("./api.js").Catalogue} Catalogue */
/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./link.js").Settings} Settings */

const ROLES = /** @type {const} */ (["player", "analyst"]);
const FLAGS = /** @type {const} */ (["hints", "owners", "resigns"]);
const FOCUSES = /** @type {const} */ (["best", "ms"]);

/** @type {(id: string) => HTMLSelectElement} */
const select = (id) => byId(id, HTMLSelectElement);

/** @type {(game: string) => string} */
export const withoutOptions = (game) => game.split(":")[0];

/** Gives the options as they are written after a game's name. */
export const chosenOptions = () =>
  [...new FormData(byId("setup", HTMLFormElement))]
    // A decimal comma would pass for the end of the option.
    .map(([key, value]) => `${key}=${String(value).replace(/^\s*(-?\d+),(\d+)\s*$/, "$1.$2")}`)
    .join(",");

/** @param {Catalogue["options"][number]} option */
function optionField({ key, help, value, choices }) {
  const field = choices
    ? html("select", { name: key }, ...choices.map((choice) => html("option", {}, choice)))
    : html("input", { name: key, spellcheck: false, autocomplete: "off" });
  field.value = value;
  return html("label", { title: help }, key, field);
}

/**
 * A list is left alone unless its choices change, since it may be open.
 * @param {string} id
 * @param {[string, string][]} choices Each is a value and its label.
 * @param {string} value
 */
export function offer(id, choices, value) {
  const list = select(id);
  if (list.dataset.choices !== JSON.stringify(choices)) {
    list.dataset.choices = JSON.stringify(choices);
    list.replaceChildren(...choices.map(([each, label]) => html("option", { value: each }, label)));
  }
  list.value = value;
}

/**
 * What the user has typed stays until the game changes.
 * @param {Catalogue} catalogue
 * @param {Catalogue} [before]
 */
export function showCatalogue(catalogue, before) {
  const { games, game, options, reports, has_sgf } = catalogue;
  const links = reports.map((run) =>
    html("a", { href: `report?${new URLSearchParams({ run })}` }, run),
  );
  replaceButtons(
    byId("reports", HTMLElement),
    (links.length > 0 ? links : ["None yet: orbital train writes one for each run."]).map((item) =>
      html("li", {}, item),
    ),
  );
  if (game === before?.game) return;
  const name = withoutOptions(game);
  document.title = `${capitalised(game)} · Orbital`;
  byId("variant", HTMLElement).textContent = capitalised(
    game.replace(":", " · ").replaceAll(",", " · "),
  );
  replaceButtons(
    byId("games", HTMLElement),
    games.map((each) =>
      html("button", { type: "button", "data-key": each, "aria-current": each === name }, each),
    ),
  );
  byId("options", HTMLElement).replaceChildren(...options.map(optionField));
  byId("save-sgf", HTMLElement).hidden = !has_sgf;
  byId("owners-field", HTMLElement).hidden = !catalogue.has_ownership;
  showRules(catalogue);
}

/**
 * @param {Scene} scene
 * @param {Scene} [before]
 */
export function showSettings(scene, before) {
  const { settings, catalogue, view } = scene;
  // The list is left alone while the user moves through it by keyboard.
  if (!select("side").dataset.isBrowsed) select("side").value = scene.side;
  for (const role of ROLES) {
    const { id, checkpoint, checkpoints } = scene[role];
    const listed = catalogue.players.filter((each) => role === "player" || each.gives_values);
    offer(
      role,
      listed.map((each) => [each.id, each.label]),
      id,
    );
    offer(
      `${role}-checkpoint`,
      [
        ["", "best"],
        ...[...new Set([...checkpoints, ...(checkpoint === undefined ? [] : [checkpoint])])]
          .map(String)
          .map((each) => /** @type {[string, string]} */ ([each, each])),
      ],
      String(checkpoint ?? ""),
    );
    select(`${role}-checkpoint`).disabled = checkpoints.length === 0;
    if (
      settings.game === before?.settings.game &&
      id === before[role].id &&
      checkpoint === before[role].checkpoint
    )
      continue;
    byId(`${role}-model`, HTMLElement).textContent = "";
    forgetWarnings();
  }
  const efforts = [...new Set([10, 100, 1000, 10_000, 100_000, settings.sims])].sort(
    (a, b) => a - b,
  );
  offer(
    "sims",
    efforts.map((each) => [String(each), String(each)]),
    String(settings.sims),
  );
  for (const flag of FLAGS) byId(flag, HTMLInputElement).checked = Boolean(settings[flag]);
  for (const focus of FOCUSES) {
    select(focus).value = String(settings[focus] ?? "");
    select(focus).disabled = !scene.analyst.searches;
  }
  byId("current", HTMLInputElement).value = view.position;
  if (settings.game === before?.settings.game && settings.position === before.settings.position)
    return;
  byId("position", HTMLInputElement).value = settings.position ?? "";
  showBeside("setup-error");
}

/** @typedef {(changed: Partial<Settings>, computerMoves?: boolean) => void} OnChange */

/**
 * Arrow keys pass over sides that the user does not want, so the computer waits until they are done.
 * @param {OnChange} onChange
 */
function watchSide(onChange) {
  const side = select("side");
  const settle = () => {
    if (!side.dataset.isBrowsed) return;
    delete side.dataset.isBrowsed;
    onChange({ side: side.value });
  };
  side.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") settle();
    else if (key !== "Tab" && key !== " ") side.dataset.isBrowsed = "true";
  });
  side.addEventListener("change", () =>
    onChange({ side: side.value }, side.dataset.isBrowsed ? false : undefined),
  );
  side.addEventListener("pointerdown", () => delete side.dataset.isBrowsed);
  side.addEventListener("blur", settle);
}

/** @param {{onChange: OnChange, onGame: (game: string) => void}} handlers */
export function watchSettings({ onChange, onGame }) {
  byId("games", HTMLElement).addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement && target.dataset.key) onGame(target.dataset.key);
  });
  watchSide(onChange);
  for (const role of ROLES) {
    const [player, checkpoint] = [select(role), select(`${role}-checkpoint`)];
    player.addEventListener("change", () => onChange({ [role]: player.value }));
    checkpoint.addEventListener("change", () =>
      onChange({ [role]: player.value + (checkpoint.value && ` @${checkpoint.value}`) }),
    );
  }
  for (const key of ["sims", ...FOCUSES])
    select(key).addEventListener("change", () =>
      onChange({ [key]: Number(select(key).value) || undefined }),
    );
  for (const flag of FLAGS) {
    const box = byId(flag, HTMLInputElement);
    box.addEventListener("change", () => onChange({ [flag]: box.checked }));
  }
}
