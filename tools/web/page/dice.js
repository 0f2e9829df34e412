// Rolls the dice, and shows them and the counters beside the board.

import { byId, capitalised, html, svg } from "./dom.js";

/** @typedef {import("./api.js").Step} Step */

/** Each face lists its pips as places in a square of nine. */
const FACES = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
/** More pieces than this are shown as a number. */
const MOST_DISCS = 12;

/** @type {(step: Step) => boolean} */
export const isRoll = (step) => step.probability !== undefined;

/** The roll is drawn only now, so that nothing can foretell it. @param {Step[]} outcomes */
export function roll(outcomes) {
  let left = crypto.getRandomValues(new Uint32Array(1))[0] / 2 ** 32;
  const drawn = outcomes.find(({ probability = 0 }) => (left -= probability) < 0);
  return (drawn ?? outcomes[outcomes.length - 1]).name;
}

/** An outcome named like `r4` or `r6-2` gets pips, and any other its name. @param {Step} step */
function drawRoll({ name, side }) {
  const faces = /^\D*[0-6](\W[0-6])*$/.test(name) ? (name.match(/\d/g) ?? []) : [];
  const dice = faces.map((face) =>
    svg(
      "svg",
      { class: `die ${side}`, viewBox: "-1 -1 4 4" },
      ...FACES[Number(face)].map((pip) =>
        svg("circle", { cx: pip % 3, cy: Math.floor(pip / 3), r: 0.36 }),
      ),
    ),
  );
  const label = `${capitalised(side)} rolled ${name}`;
  return html(
    "span",
    { class: "roll", role: "img", "aria-label": label, title: label },
    ...(dice.length > 0 ? dice : [name]),
  );
}

/** @param {import("./api.js").View["counters"][number]} counter */
function drawCounter({ name, values }) {
  const shown = values.map((value, i) => {
    if (values.length !== 2) return html("b", {}, String(value));
    const side = ["white", "black"][i];
    const count = name === "hand" && value <= MOST_DISCS ? value : 1;
    const discs = Array.from({ length: count }, () => html("i", { class: side }));
    return html("b", { "aria-label": `${side} ${value}` }, ...discs, String(value));
  });
  return html("span", {}, capitalised(name), ...shown);
}

/** Shows the counters, and each side's last roll. @param {import("./scene.js").Scene} scene */
export function showTray({ view, catalogue }) {
  const rolls = ["white", "black"].flatMap(
    (side) => view.played.findLast((step) => isRoll(step) && step.side === side) ?? [],
  );
  const last = view.played.findLast(isRoll);
  const dice = rolls.map((step) => {
    const drawn = drawRoll(step);
    drawn.classList.toggle("earlier", step !== last);
    return drawn;
  });
  const tray = byId("tray", HTMLElement);
  tray.hidden = view.counters.length === 0 && !catalogue.has_chance;
  tray.replaceChildren(...view.counters.map(drawCounter), html("span", { id: "dice" }, ...dice));
}
