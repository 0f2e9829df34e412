import { drawAdvice } from "./advice.js";
import { svg } from "./dom.js";
import { drawOwners, drawPosition, geometryOf, ring } from "./painting.js";

/** @typedef {import("./api.js").Step} Step */
/** @typedef {import("./api.js").View} View */
/** @typedef {import("./geometry.js").Geometry} Geometry */

/**
 * @typedef {object} Handlers
 * @property {(cells: number[]) => void} onPick One cell for a click, two for a drag, none to let go.
 * @property {(steps: Step[]) => void} onChoices Is given the steps that no further cell tells apart.
 */

/** @type {Record<string, string>} */
const PIECE_NAMES = {
  ".": "empty",
  w: "white",
  b: "black",
  W: "two white",
  B: "two black",
  n: "neutral",
};
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** A drag of fewer pixels is a click. */
const SHORTEST_DRAG = 8;

/**
 * @param {Element | undefined} element
 * @param {string} from
 * @param {number} duration
 */
function glide(element, from, duration) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  element?.animate([{ transform: from }, { transform: "none" }], {
    duration,
    easing: "ease-in-out",
  });
}

/** Draws a view, and turns the cells that the user picks into one of its legal steps. */
export class BoardPanel {
  #position = svg("g");
  #marks = svg("g");
  #advice = svg("g");
  #held = svg("g");
  /** @type {SVGPathElement[]} */
  #cells = [];
  /** @type {number[]} */
  #picked = [];
  #shape = "";
  #root;
  #handlers;
  /** @type {{view: View, geometry: Geometry, open: Step[], isTurned: boolean, pieces: (SVGGElement | undefined)[]} | undefined} */
  #shown;
  /** @type {{cell: number, start: PointerEvent, isDrag: boolean} | undefined} */
  #press;
  #wasDragged = false;

  /**
   * @param {SVGSVGElement} root
   * @param {Handlers} handlers
   */
  constructor(root, handlers) {
    this.#root = root;
    this.#handlers = handlers;
    root.addEventListener("keydown", (event) => this.#type(event));
    root.addEventListener("pointerdown", (event) => {
      const cell = this.#cellOf(event.target);
      this.#press =
        cell >= 0 && event.button === 0 ? { cell, start: event, isDrag: false } : undefined;
    });
    addEventListener("pointermove", (event) => this.#drag(event));
    addEventListener("pointerup", (event) =>
      this.#drop(document.elementFromPoint(event.clientX, event.clientY)),
    );
    addEventListener("pointercancel", () => this.#drop(null));
  }

  /**
   * @param {View} view
   * @param {{isOpen: boolean, isTurned: boolean, animates: boolean, count?: import("./api.js").Count}} how
   */
  show(view, { isOpen, isTurned, animates, count }) {
    const geometry = geometryOf(view, isTurned);
    const shape = `${view.game} ${isTurned}`;
    if (shape !== this.#shape) this.#build(view, geometry);
    this.#shape = shape;
    const drawn = drawPosition(view, geometry);
    this.#shown = {
      view,
      geometry,
      open: isOpen ? view.legal : [],
      isTurned,
      pieces: drawn.pieces,
    };
    this.#picked = [];
    this.#position.replaceChildren(...drawn.layers);
    this.#advice.replaceChildren();
    this.#held.replaceChildren();
    this.#root.classList.toggle(
      "drags",
      [...view.legal, ...view.played.slice(-1)].some(({ cells }) => cells.length > 1),
    );
    this.#drawMarks();
    if (count) this.#drawCount(view, count, drawn.pieces, geometry);
    if (animates) this.#animate(view, geometry, drawn);
    this.#wasDragged = false;
  }

  /**
   * @param {import("./api.js").Analysis} analysis
   * @param {boolean} showsOwners
   */
  advise(analysis, showsOwners) {
    if (!this.#shown) return;
    const { view, geometry } = this.#shown;
    const sign = analysis.to_move === "black" ? 1 : -1;
    const owners = (showsOwners && analysis.ownership?.flat()) || [];
    this.#advice.replaceChildren(
      ...drawOwners(
        owners.map((owner) => sign * owner),
        geometry,
      ),
      ...(analysis.steps.length > 0 ? drawAdvice(view, analysis, geometry) : []),
    );
  }

  /** Says why the rules refuse what `onPick` was given, if there is more to say than the marks do. @param {number[]} cells */
  refusalOf(cells) {
    if (!this.#shown?.open.length) return undefined;
    const { refusals } = this.#shown.view;
    return refusals[[...this.#picked, ...cells].join()] ?? refusals[cells.join()];
  }

  focus() {
    this.#cells.find((cell) => cell.tabIndex === 0)?.focus({ preventScroll: true });
  }

  /** @param {string} name */
  isOpenTo(name) {
    return this.#shown?.open.some((step) => step.name === name);
  }

  /**
   * Takes what `onPick` was given, and returns the step that it completes.
   * @param {number[]} cells
   */
  pick(cells) {
    if (!this.#shown) return undefined;
    const { columns } = this.#shown.view.board;
    const falling = this.#shown.open.find(
      (step) => step.falls && step.cells[0] % columns === cells[0] % columns,
    );
    if (falling) return falling;
    const longer = cells.length === 1 ? [[...this.#picked, ...cells]] : [];
    const afresh = cells.length === 1 && this.#picked.includes(cells[0]) ? [] : [cells];
    this.#picked =
      [...longer, ...afresh].find((picked) => this.#stepsAfter(picked).length > 0) ?? [];
    const steps = this.#stepsAfter(this.#picked);
    const isWhole =
      steps.length === 1 &&
      this.#picked.length > 0 &&
      steps[0].cells.length === this.#picked.length;
    this.#wasDragged = isWhole && cells.length > 1;
    if (isWhole) return steps[0];
    this.#drawMarks();
    return undefined;
  }

  /**
   * The cells outlive a view, so that one keeps the keyboard's focus.
   * @param {View} view
   * @param {Geometry} geometry
   */
  #build(view, geometry) {
    this.#cells = view.board.cells.map(({ name, piece }, cell) => {
      const path = svg("path", {
        class: piece === "#" ? "cell absent" : "cell",
        d: geometry.outline(cell),
        role: "button",
        "data-cell": name,
      });
      path.tabIndex = cell === view.board.cells.findIndex((each) => each.piece !== "#") ? 0 : -1;
      path.addEventListener("click", () => {
        this.#setTabStop(cell);
        // Without the focus here, the arrow keys still walk through the game.
        path.blur();
        this.#handlers.onPick([cell]);
      });
      return path;
    });
    this.#root.setAttribute("viewBox", geometry.viewBox);
    this.#root.replaceChildren(
      this.#position,
      this.#marks,
      this.#advice,
      this.#held,
      ...this.#cells,
    );
  }

  /**
   * @param {View} view
   * @param {Geometry} geometry
   * @param {ReturnType<typeof drawPosition>} drawn
   */
  #animate({ board, played }, geometry, { grounds, rows, pieces }) {
    const { cells, falls, turn } = played[played.length - 1];
    if (turn) {
      for (const layer of [grounds, rows])
        glide(layer[turn.ring], `rotate(${(-360 * turn.by) / board.columns}deg)`, 550);
    } else if (cells.length > 0 && !this.#wasDragged) {
      const end = cells[cells.length - 1];
      const [from, to] = [falls ? end % board.columns : cells[0], end].map(geometry.centre);
      glide(pieces[end], `translate(${from.x - to.x}px, ${from.y - to.y}px)`, 250);
    }
  }

  /**
   * @param {View} view
   * @param {import("./api.js").Count} count
   * @param {(SVGGElement | undefined)[]} pieces
   * @param {Geometry} geometry
   */
  #drawCount({ board }, { dead, owners }, pieces, geometry) {
    const area = board.cells.map(({ name, piece }, cell) => {
      const isDead = dead.includes(name);
      pieces[cell]?.classList.toggle("dead", isDead);
      this.#cells[cell].classList.toggle("active", piece !== ".");
      if (isDead) this.#cells[cell].ariaLabel += ", dead";
      return piece === "." || isDead ? ({ b: 1, w: -1 }[owners[cell]] ?? 0) : 0;
    });
    this.#marks.append(...drawOwners(area, geometry));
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
    const around = geometry.pieceRadius + 7;
    // Where nearly every point is open, dots would only hide the board.
    const dotted = view.board.surface === "lines" && view.board.lines.length === 0 ? [] : [...next];
    this.#marks.replaceChildren(
      ...this.#picked.map((cell) => ring(geometry, cell, "picked", around)),
      ...dotted.map((cell) =>
        depth === 0 && view.board.cells[cell].piece !== "."
          ? ring(geometry, cell, "movable", around)
          : ring(geometry, cell, "target", 13),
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
    this.#handlers.onChoices(steps.filter((step) => step.cells.length === depth));
  }

  /** @param {EventTarget | null} target */
  #cellOf(target) {
    return this.#cells.findIndex((path) => path === target);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (!this.#press) return;
    const { cell, start, isDrag } = this.#press;
    const piece = this.#shown?.pieces[cell];
    const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
    // Any piece can be dragged, as the step that lets it move may still be on its way.
    const drags = this.#root.classList.contains("drags");
    if (!piece || !drags || (!isDrag && Math.hypot(x, y) < SHORTEST_DRAG)) return;
    if (!this.#held.hasChildNodes()) {
      this.#press.isDrag = true;
      this.#picked = [cell];
      this.#drawMarks();
      this.#held.replaceChildren(piece.cloneNode(true));
      piece.classList.add("lifted");
    }
    const scale = this.#root.getScreenCTM()?.a ?? 1;
    this.#held.setAttribute("transform", `translate(${x / scale} ${y / scale})`);
  }

  /** @param {Element | null} target */
  #drop(target) {
    const press = this.#press;
    this.#press = undefined;
    if (!press?.isDrag) return;
    this.#held.replaceChildren();
    this.#shown?.pieces[press.cell]?.classList.remove("lifted");
    const cell = this.#cellOf(target);
    // A piece that is dropped on its own cell counts as clicked.
    this.#handlers.onPick(cell < 0 || cell === press.cell ? [] : [press.cell, cell]);
  }

  /** @param {number} cell */
  #setTabStop(cell) {
    this.#cells.forEach((path, each) => (path.tabIndex = each === cell ? 0 : -1));
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    const cell = this.#cellOf(event.target);
    if (!this.#shown || cell < 0 || event.altKey || event.ctrlKey || event.metaKey) return;
    const { rows, columns, shape, cells } = this.#shown.view.board;
    if (event.key in ARROWS) {
      const sign = this.#shown.isTurned && shape === "grid" ? -1 : 1;
      const [down, right] = ARROWS[event.key].map((shift) => sign * shift);
      let next = cell;
      do {
        const row = (Math.floor(next / columns) + down + rows) % rows;
        next = row * columns + ((next + right + columns) % columns);
      } while (cells[next].piece === "#");
      this.#setTabStop(next);
      this.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      this.#handlers.onPick([cell]);
    } else if (event.key === "Escape") {
      this.#handlers.onPick([]);
    } else {
      return;
    }
    event.preventDefault();
  }
}
