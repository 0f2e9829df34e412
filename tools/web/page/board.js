import { drawAdvice } from "./advice.js";
import { svg } from "./dom.js";
import { gridGeometry, ringGeometry } from "./geometry.js";

/** @typedef {import("./api.js").Step} Step */
/** @typedef {import("./api.js").View} View */
/** @typedef {import("./geometry.js").Geometry} Geometry */

/** @type {Record<string, string>} */
const PIECE_NAMES = {
  ".": "empty",
  w: "white",
  b: "black",
  W: "two white",
  B: "two black",
  n: "neutral",
};

/**
 * @param {string} letter
 * @param {import("./geometry.js").Point} centre
 * @param {number} radius
 */
function drawPiece(letter, { x, y }, radius) {
  const colour = { w: "white", b: "black" }[letter.toLowerCase()] ?? "neutral";
  const offsets = "WB".includes(letter) ? [-7, 7] : [0];
  const discs = offsets.map((offset) =>
    svg("circle", { cx: x + offset, cy: y + offset, r: radius - Math.abs(offset) / 2 }),
  );
  return svg(
    "g",
    { class: `piece ${colour}` },
    ...discs,
    ...(letter in PIECE_NAMES ? [] : [svg("text", { x, y }, letter)]),
  );
}

/**
 * @param {Element} element
 * @param {string} from
 * @param {number} duration
 */
function glide(element, from, duration) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  element.animate([{ transform: from }, { transform: "none" }], {
    duration,
    easing: "ease-in-out",
  });
}

/** Draws a view, and turns the cells that the user picks into one of its legal steps. */
export class BoardPanel {
  #rows = svg("g");
  #frame = svg("g");
  #marks = svg("g");
  #advice = svg("g");
  /** @type {SVGPathElement[]} */
  #cells = [];
  /** @type {number[]} */
  #picked = [];
  #shape = "";
  #root;
  #onStep;
  #onChoices;
  /** @type {{view: View, geometry: Geometry, open: Step[]} | undefined} */
  #shown;

  /**
   * @param {SVGSVGElement} root
   * @param {(step: Step) => void} onStep
   * @param {(steps: Step[]) => void} onChoices Is given the steps that no further cell tells apart.
   */
  constructor(root, onStep, onChoices) {
    this.#root = root;
    this.#onStep = onStep;
    this.#onChoices = onChoices;
    root.addEventListener("keydown", (event) => this.#press(event));
  }

  /**
   * @param {View} view
   * @param {{isOpen: boolean, animates: boolean}} how
   */
  show(view, { isOpen, animates }) {
    const { board } = view;
    const falls = [...view.legal, ...view.played].some((step) => step.falls);
    const geometry = board.shape === "rings" ? ringGeometry(board) : gridGeometry(board, falls);
    this.#shown = { view, geometry, open: isOpen ? view.legal : [] };
    this.#picked = [];
    const shape = `${board.shape} ${board.rows} ${board.columns}`;
    if (shape !== this.#shape) this.#build(view, geometry);
    this.#shape = shape;
    this.#frame.replaceChildren(...geometry.frame());
    this.#advice.replaceChildren();
    this.#drawRows(view, geometry, animates);
    this.#drawMarks();
  }

  /** @param {import("./api.js").Analysis} analysis */
  advise(analysis) {
    if (this.#shown)
      this.#advice.replaceChildren(...drawAdvice(this.#shown.view, analysis, this.#shown.geometry));
  }

  focus() {
    this.#cells.find((cell) => cell.tabIndex === 0)?.focus({ preventScroll: true });
  }

  /**
   * The cells outlive a view, so that the keyboard stays on one.
   * @param {View} view
   * @param {Geometry} geometry
   */
  #build(view, geometry) {
    this.#cells = view.board.cells.map(({ name }, cell) => {
      const path = svg("path", {
        class: "cell",
        d: geometry.outline(cell),
        role: "button",
        "data-cell": name,
      });
      path.tabIndex = cell === 0 ? 0 : -1;
      path.addEventListener("click", () => this.#pick(cell));
      return path;
    });
    this.#root.setAttribute("viewBox", geometry.viewBox);
    this.#root.replaceChildren(this.#rows, this.#frame, this.#marks, this.#advice, ...this.#cells);
  }

  /**
   * Each row is a group with its pieces, so that a ring turns as one thing.
   * @param {View} view
   * @param {Geometry} geometry
   * @param {boolean} animates
   */
  #drawRows({ board, played }, geometry, animates) {
    const last = played.at(-1);
    const grounds = Array.from({ length: board.rows }, () => svg("g"));
    const pieces = grounds.map(() => svg("g"));
    const turned = grounds.map(() => 0);
    for (const { turn } of played) if (turn) turned[turn.ring] += turn.by;
    board.cells.forEach(({ piece, home }, cell) => {
      const [row, column] = [Math.floor(cell / board.columns), cell % board.columns];
      const unturned = (((column - turned[row]) % board.columns) + board.columns) % board.columns;
      const shade = home ? `home-${home}` : ["", "dark"][(row + unturned) % 2];
      grounds[row].append(svg("path", { class: `ground ${shade}`, d: geometry.outline(cell) }));
      if (last?.cells.includes(cell))
        grounds[row].append(svg("path", { class: "last", d: geometry.outline(cell) }));
      if (piece === ".") return;
      const drawn = pieces[row].appendChild(
        drawPiece(piece, geometry.centre(cell), geometry.pieceRadius),
      );
      if (!animates || last?.cells.at(-1) !== cell) return;
      const [from, to] = [last.falls ? column : last.cells[0], cell].map(geometry.centre);
      glide(drawn, `translate(${from.x - to.x}px, ${from.y - to.y}px)`, 250);
    });
    this.#rows.replaceChildren(...grounds, ...pieces);
    if (!animates || !last?.turn) return;
    for (const layer of [grounds, pieces]) {
      glide(layer[last.turn.ring], `rotate(${(-360 * last.turn.by) / board.columns}deg)`, 550);
    }
  }

  /** @param {number[]} picked */
  #stepsAfter(picked) {
    return (this.#shown?.open ?? []).filter((step) =>
      picked.every((cell, i) => step.cells[i] === cell),
    );
  }

  #drawMarks() {
    if (!this.#shown) return;
    const { view, geometry } = this.#shown;
    const depth = this.#picked.length;
    const steps = this.#stepsAfter(this.#picked);
    const next = new Set(steps.flatMap((step) => step.cells.slice(depth, depth + 1)));
    /** @type {(cell: number, kind: string) => SVGElement} */
    const mark = (cell, kind) => {
      const { x, y } = geometry.centre(cell);
      return svg("circle", {
        class: kind,
        cx: x,
        cy: y,
        r: kind === "target" ? 13 : geometry.pieceRadius + 7,
      });
    };
    this.#marks.replaceChildren(
      ...this.#picked.map((cell) => mark(cell, "picked")),
      ...[...next].map((cell) =>
        mark(cell, depth === 0 && view.board.cells[cell].piece !== "." ? "movable" : "target"),
      ),
    );
    view.board.cells.forEach(({ name, piece }, cell) => {
      const state = this.#picked.includes(cell)
        ? ", picked"
        : next.has(cell)
          ? ", can be picked"
          : "";
      this.#cells[cell].classList.toggle("active", next.has(cell));
      this.#cells[cell].setAttribute(
        "aria-label",
        `${name}, ${PIECE_NAMES[piece] ?? piece}${state}`,
      );
    });
    this.#onChoices(steps.filter((step) => step.cells.length === depth));
  }

  /** @param {number} cell */
  #pick(cell) {
    if (!this.#shown) return;
    this.#moveFocus(cell);
    const { columns } = this.#shown.view.board;
    const falling = this.#shown.open.find(
      (step) => step.falls && step.cells[0] % columns === cell % columns,
    );
    if (falling) return this.#onStep(falling);
    const tries = this.#picked.includes(cell)
      ? [[...this.#picked, cell]]
      : [[...this.#picked, cell], [cell]];
    this.#picked = tries.find((picked) => this.#stepsAfter(picked).length > 0) ?? [];
    const steps = this.#stepsAfter(this.#picked);
    const isWhole =
      steps.length === 1 &&
      this.#picked.length > 0 &&
      steps[0].cells.length === this.#picked.length;
    if (isWhole) return this.#onStep(steps[0]);
    this.#drawMarks();
  }

  /** @param {number} cell */
  #moveFocus(cell) {
    this.#cells.forEach((path, each) => (path.tabIndex = each === cell ? 0 : -1));
    this.focus();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const cell = this.#cells.findIndex((path) => path === event.target);
    if (!this.#shown || cell < 0 || event.altKey || event.ctrlKey || event.metaKey) return;
    const { rows, columns } = this.#shown.view.board;
    const shift = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[
      event.key
    ];
    if (shift) {
      const row = (Math.floor(cell / columns) + shift[0] + rows) % rows;
      this.#moveFocus(row * columns + ((cell + shift[1] + columns) % columns));
    } else if (event.key === "Enter" || event.key === " ") {
      this.#pick(cell);
    } else if (event.key === "Escape") {
      this.#picked = [];
      this.#drawMarks();
    } else {
      return;
    }
    event.preventDefault();
  }
}
