// Shows a game's rules.

import { byId, capitalised, html, svg } from "./dom.js";
import { drawPosition, geometryOf } from "./painting.js";

/** @type {(text: string) => (Node | string)[]} */
const inline = (text) =>
  text.split("**").map((piece, i) => (i % 2 === 1 ? html("strong", {}, piece) : piece));

/** @param {string} text */
function block(text) {
  if (!text.startsWith("- ")) return html("p", {}, ...inline(text));
  const items = text.split(/^- /m).slice(1);
  return html("ul", {}, ...items.map((item) => html("li", {}, ...inline(item))));
}

/** @param {import("./api.js").View} view */
function howToMove({ legal, is_chance }) {
  if (is_chance) return "Press Roll to throw the dice.";
  const ways = [
    legal.some(({ cells, falls }) => cells.length === 1 && !falls) && "click a cell",
    legal.some(({ falls }) => falls) && "click a column",
    legal.some(({ cells }) => cells.length > 1) &&
      "drag a ringed piece, or click it and then a dot",
    legal.some(({ cells }) => cells.length === 0) && "use a button below the board",
  ];
  return `To move, ${ways.filter(Boolean).join(", or ")}.`;
}

/** @param {import("./api.js").Catalogue} catalogue */
export function showRules({ game, summary, rules, picture: { view, caption } }) {
  const geometry = geometryOf(view, false);
  const drawn = svg(
    "svg",
    {
      class: "board",
      viewBox: geometry.viewBox,
      role: "img",
      "aria-label": caption || "The start",
    },
    ...drawPosition(view, geometry).layers,
  );
  byId("rules-title", HTMLElement).textContent = `How to play ${capitalised(game.split(":")[0])}`;
  byId("rules", HTMLElement).replaceChildren(
    ...(rules.trim() || `${capitalised(summary)}.`).split(/\n\n+/).map(block),
    ...(view.board.cells.some(({ piece }) => piece !== "#")
      ? [html("figure", {}, drawn, html("figcaption", {}, caption || "The start."))]
      : []),
  );
}

/**
 * Says how to move in the position on the board, and what its marks mean.
 * @param {import("./scene.js").Scene} scene
 */
export function showLegend({ view, settings, count }) {
  const { legal, losses, board } = view;
  /** @type {(loss: {cell: number}) => boolean} */
  const isGone = ({ cell }) => board.cells[cell].piece === ".";
  const sentences = [
    legal.length > 0 && howToMove(view),
    count && "Squares show each side's area. Faded stones are dead; click a group to change that.",
    !count && losses.some(isGone) && "A dashed outline is a piece that has just been removed.",
    !losses.every(isGone) && "A spot shows the colour of a piece that was turned or captured.",
    legal.length > 0 && !view.is_chance && settings.hints && "Blue marks are the analyst's steps.",
  ];
  byId("legend", HTMLElement).textContent = sentences.filter(Boolean).join(" ");
}
