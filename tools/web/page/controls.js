// The parts of the page that choose a game and its players.

import { button, byId, capitalised, html, replaceButtons } from "./dom.js";
import { rulesOf } from "./markdown.js";

/** @typedef {import("./link.js").Settings} Settings */
/** @typedef {(change: Partial<Settings>) => void} OnChange */

/** @type {(id: string) => HTMLSelectElement} */
const select = (id) => byId(id, HTMLSelectElement);

/** @type {(game: string) => string} */
const withoutOptions = (game) => game.split(":")[0];

/** @type {(game: string, position?: string) => Partial<Settings>} */
const newGame = (game, position) => ({ game, position, moves: [], at: 0 });

/** @param {import("./api.js").Catalogue["options"][number]} option */
function optionField({ key, help, value, choices }) {
  const field = choices
    ? html("select", { name: key }, ...choices.map((choice) => html("option", {}, choice)))
    : html("input", { name: key, spellcheck: false, autocomplete: "off" });
  field.value = value;
  return html("label", { title: help }, key, field);
}

/**
 * @param {import("./api.js").Catalogue} catalogue
 * @param {OnChange} onChange
 */
export function showCatalogue(
  { games, game, summary, options, rules, players, reports },
  onChange,
) {
  const name = withoutOptions(game);
  document.title = `${capitalised(name)} · Orbital`;
  replaceButtons(
    byId("games", HTMLElement),
    games.map((each) =>
      button(each, () => onChange(newGame(each)), {
        "data-key": each,
        "aria-current": each === name,
      }),
    ),
  );
  select("player").replaceChildren(
    ...players.map(({ id, label }) => html("option", { value: id }, label)),
  );
  byId("options", HTMLElement).replaceChildren(...options.map(optionField));
  const [title, ...text] = rules ? rulesOf(rules) : [html("h2", {}, capitalised(name))];
  byId("rules", HTMLElement).replaceChildren(
    title,
    html("p", {}, html("em", {}, capitalised(summary))),
    ...text,
  );
  const links = reports.map((run) =>
    html("a", { href: `report?${new URLSearchParams({ run })}` }, run),
  );
  byId("reports", HTMLElement).replaceChildren(
    ...(links.length > 0 ? links : ["None yet: orbital train writes one for each run."]).map(
      (item) => html("li", {}, item),
    ),
  );
  const form = byId("setup", HTMLFormElement);
  form.onsubmit = (event) => {
    event.preventDefault();
    const chosen = [...new FormData(form)]
      .map(([key, value]) => `${key}=${String(value)}`)
      .join(",");
    onChange(
      newGame(
        chosen ? `${name}:${chosen}` : name,
        byId("position", HTMLInputElement).value.trim() || undefined,
      ),
    );
  };
}

/** @param {Settings} settings */
export function showSettings({ side, player, sims, hints }) {
  select("side").value = side;
  select("player").value = player ?? "";
  if (![...select("sims").options].some(({ value }) => value === String(sims))) {
    select("sims").append(html("option", {}, String(sims)));
  }
  select("sims").value = String(sims);
  byId("hints", HTMLInputElement).checked = hints;
}

/** @param {OnChange} onChange */
export function watchSettings(onChange) {
  const hints = byId("hints", HTMLInputElement);
  select("side").addEventListener("change", () => onChange({ side: select("side").value }));
  select("player").addEventListener("change", () => onChange({ player: select("player").value }));
  select("sims").addEventListener("change", () => onChange({ sims: Number(select("sims").value) }));
  hints.addEventListener("change", () => onChange({ hints: hints.checked }));
  byId("restart", HTMLElement).addEventListener("click", () => onChange({ moves: [], at: 0 }));
}
