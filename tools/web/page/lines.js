// Edits a game's main line and side lines.

/** @typedef {import("./link.js").Settings} Settings */
/** @typedef {Pick<Settings, "lines" | "line" | "at">} Lines */

/** @type {(moves?: string[]) => Lines} */
export const oneLine = (moves = []) => ({ lines: [moves], line: 0, at: moves.length });

/** Forgets all that belonged to the last game. @type {() => Lines & Partial<Settings>} */
export const newGame = () => ({
  ...oneLine(),
  file: undefined,
  white: undefined,
  black: undefined,
  resigned: undefined,
  dead: undefined,
});

/** @type {(a: string[], b: string[]) => number} */
export function sharedSteps(a, b) {
  const first = a.findIndex((step, i) => step !== b[i]);
  return first < 0 ? a.length : first;
}

/** @type {(steps: string[], start: string[]) => boolean} */
export const startsWith = (steps, start) => sharedSteps(start, steps) === start.length;

/** @type {(a: string[], b: string[]) => boolean} */
export const isSameLine = (a, b) => a.length === b.length && startsWith(a, b);

/**
 * A step that no line has yet extends the one that ends here, or else begins a side line.
 * @type {(from: Lines, step: string) => Lines}
 */
export function afterStep({ lines, line, at }, step) {
  const steps = [...lines[line].slice(0, at), step];
  const known = startsWith(lines[line], steps)
    ? line
    : lines.findIndex((each) => startsWith(each, steps));
  if (known >= 0) return { lines, line: known, at: at + 1 };
  if (at === lines[line].length) return { lines: lines.with(line, steps), line, at: at + 1 };
  return { lines: [...lines, steps], line: lines.length, at: at + 1 };
}

/**
 * Adds steps after the first `from.at`, and shows `shown` of them.
 * @type {(from: Lines, steps: string[], shown: number) => Lines}
 */
export const afterSteps = (from, steps, shown) => ({
  ...steps.reduce(afterStep, from),
  at: from.at + shown,
});

/**
 * Drops the followed line's later steps. A side line with none of its own left goes.
 * @type {(from: Lines, count: number) => Lines}
 */
export function cutTo({ lines, line }, count) {
  const steps = lines[line].slice(0, count);
  const others = lines.toSpliced(line, 1);
  const holder = line === 0 ? -1 : others.findIndex((each) => startsWith(each, steps));
  return holder < 0
    ? { lines: lines.with(line, steps), line, at: count }
    : { lines: others, line: holder, at: count };
}

/** @type {(from: Lines) => Lines} */
export const promoted = ({ lines, line, at }) => ({
  lines: [lines[line], ...lines.toSpliced(line, 1)],
  line: 0,
  at,
});

/**
 * Counts the steps before the last turn of a side that `counts`, or gives 0.
 * @type {(steps: import("./api.js").Step[], counts: (side: string) => boolean) => number}
 */
export function startOfLastTurn(steps, counts) {
  const last = steps.findLastIndex(({ side }) => counts(side));
  return steps.findLastIndex(({ side }, i) => i < last && side !== steps[last].side) + 1;
}
