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
function howToMove({ legal, played }) {
  const steps = [...legal, ...played];
  const ways = [
    steps.some(({ cells, falls }) => cells.length === 1 && !falls) &&
      "click a cell to place a piece",
    steps.some(({ falls }) => falls) && "click a column",
    steps.some(({ cells }) => cells.length > 1)
      ? "drag a ringed piece, or click it and then a dot"
      : "",
  ];
  return `To move, ${ways.filter(Boolean).join("; ") || "use the board"}. Other steps get a button below the board.`;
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
  byId("rules", HTMLElement).replaceChildren(
    html("h2", {}, `How to play ${capitalised(game.split(":")[0])}`),
    ...(rules.trim() || `${capitalised(summary)}.`).split(/\n\n+/).map(block),
    html("figure", {}, drawn, html("figcaption", {}, caption || "The start.")),
    html(
      "p",
      { class: "faint" },
      `${howToMove(view)} Blue arrows and discs are the steps that the analyst likes, with the share of its search that each got.`,
    ),
  );
}
