// As much Markdown as the manual's pages about the games use.

import { html } from "./dom.js";

/**
 * Links lead to other pages of the manual, so only their text is kept.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
function inline(text) {
  const pieces = text.replace(/\[([^\]]*)\]\([^)]*\)/g, "$1").split(/(\*\*.*?\*\*|`.*?`)/s);
  return pieces.map((piece) => {
    if (piece.startsWith("**")) return html("strong", {}, ...inline(piece.slice(2, -2)));
    return piece.startsWith("`") ? html("code", {}, piece.slice(1, -1)) : piece;
  });
}

/** @param {string} text */
function table(text) {
  const [head, , ...body] = text.split("\n").map((line) => line.split("|").slice(1, -1));
  /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
  const row = (tag, cells) =>
    html("tr", {}, ...cells.map((cell) => html(tag, {}, ...inline(cell.trim()))));
  return html("table", {}, row("th", head), ...body.map((cells) => row("td", cells)));
}

/** @param {string} text */
function block(text) {
  if (text.startsWith("#")) return html("h2", {}, text.replace(/^#+ /, ""));
  if (text.startsWith("|")) return table(text);
  if (!text.startsWith("- ")) return html("p", {}, ...inline(text));
  const items = text.split(/^- /m).slice(1);
  return html("ul", {}, ...items.map((item) => html("li", {}, ...inline(item))));
}

/**
 * The part of a game's page that a player needs: up to the end of its "Rules", without the diagrams.
 * The opening paragraph, about the game's sources, goes last.
 * @param {string} page
 */
export function rulesOf(page) {
  const end = page.indexOf("\n## ", page.indexOf("\n## Rules") + 1);
  const rules = page.slice(0, end < 0 ? undefined : end).replace(/^```[^`]*```$/gm, "");
  const [title, sources, ...rest] = rules.trim().split(/\n\n+/).map(block);
  return [title, ...rest, sources];
}
