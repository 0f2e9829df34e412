// Shows what an opened file says about its game.

import { offer } from "./controls.js";
import { byId, capitalised, html } from "./dom.js";
import { isAtEndOf } from "./scene.js";

/** @param {import("./scene.js").Scene} scene */
export function showAbout(scene) {
  const { about = [], comments = [], games = [], lines = [], number } = scene.opened ?? {};
  byId("about", HTMLElement).hidden = about.length + comments.length === 0 && games.length < 2;
  byId("facts", HTMLElement).replaceChildren(
    ...about.flatMap(([label, text]) => [
      html("dt", {}, label),
      html("dd", {}, label === "Result" ? capitalised(text) : text),
    ]),
  );
  byId("game-list", HTMLElement).hidden = games.length < 2;
  byId("game-count", HTMLElement).textContent = `Game ${number} of the file's ${games.length}`;
  offer(
    "number",
    games.map((title, i) => [String(i + 1), `${i + 1}. ${title}`]),
    String(number),
  );
  const comment = byId("comment", HTMLElement);
  comment.hidden = comments.length === 0;
  comment.textContent =
    comments.find(({ line, at }) => isAtEndOf(scene, lines[line].slice(0, at)))?.text ?? "";
}
