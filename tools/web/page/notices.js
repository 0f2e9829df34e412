// Messages stand below the board's buttons, where they neither cover anything nor move the board.

import { connection } from "./api.js";
import { button, byId, capitalised, html } from "./dom.js";

/** @type {Set<string>} */
const dismissed = new Set();
/** These messages outlast a scene. @type {Set<string>} */
const lasting = new Set();
/** @type {string[]} */
let current = [];

/** @type {(message: unknown) => string} */
const textOf = (message) =>
  capitalised(message instanceof Error ? message.message : String(message));

function draw() {
  const texts = [...new Set([...current, ...lasting])].filter((text) => !dismissed.has(text));
  const list = byId("notices", HTMLElement);
  if (texts.join() === list.dataset.shown) return;
  list.dataset.shown = texts.join();
  /** @type {(text: string) => void} */
  const dismiss = (text) => {
    dismissed.add(text);
    draw();
  };
  list.replaceChildren(
    ...texts.map((text) =>
      html(
        "p",
        {},
        html("span", {}, text),
        button("×", () => dismiss(text), { "aria-label": "Dismiss" }),
      ),
    ),
  );
}

/**
 * Replaces the last scene's messages. A dismissed one stays hidden for as long as it applies.
 * @param {(string | undefined)[]} messages
 */
export function showNotices(messages) {
  const before = current;
  current = messages.filter(Boolean).map(textOf);
  for (const text of before) if (!current.includes(text)) dismissed.delete(text);
  draw();
}

/** Shows a message until the next scene. @param {unknown} message */
export function announce(message) {
  current.push(textOf(message));
  draw();
}

/** Keeps them until the game or a player changes. @param {string[]} warnings */
export function keepWarnings(warnings) {
  for (const warning of warnings) lasting.add(textOf(warning));
  draw();
}

export function forgetWarnings() {
  lasting.clear();
}

/**
 * @param {string} id The place beside a field.
 * @param {unknown} [error] Leaving it out clears the message.
 */
export function showBeside(id, error) {
  const place = byId(id, HTMLElement);
  place.textContent = error === undefined ? "" : textOf(error);
  if (error !== undefined) place.scrollIntoView({ block: "nearest" });
}

connection.addEventListener("lost", () => (byId("offline", HTMLElement).hidden = false));
connection.addEventListener("back", () => (byId("offline", HTMLElement).hidden = true));
