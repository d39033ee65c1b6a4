/** Counts the cells in view into samples, on a grid that is fixed to the board, so that panning does not shimmer. */
import { cutAtEdges, type Rect, type Size, wrap } from '../../core/geometry.ts';
import { ACTIVITY_LEVEL, type CellKind, type CpuBoard } from '../../engines/cpu/board-cells.ts';
import { cellsUnder, OVERVIEW_LEVEL, type SampleWindow, sizeInSamples } from '../samples.ts';
import type { Overview } from './overview.ts';
import type { Counts, Pyramid } from './pyramid.ts';

/** The share of a sample in which every cell counts. It is the same as in shaders/view/samples.glsl. */
export const WHOLE_SHARE = 32_768;

/** Some cells of a spaceship are alive again four generations on, and without this reach they could pass for ash. */
const ACTIVITY_REACH = 2;

/** For each sample of a window, row by row, the share of its cells that are of each kind. */
export interface Samples {
  readonly live: Uint16Array;
  /** The live cells that the colouring picks out: those just born, or those that are active. */
  readonly marked?: Uint16Array;
  readonly died?: Uint16Array;
}

interface Gathering {
  readonly engine: CpuBoard;
  readonly overview: Overview;
  readonly window: SampleWindow;
  /** Counts births and deaths too, if the engine still holds the generation before and the level is below the overview's. */
  readonly withChanges: boolean;
  readonly withActivity: boolean;
}

/** All counts are asked for at once, so that they are of one generation even while a step is under way. */
export async function gather({ engine, overview, window, withChanges, withActivity }: Gathering): Promise<Samples> {
  if (window.level >= OVERVIEW_LEVEL) {
    const sharesIn = (pyramid: Pyramid): Promise<Uint16Array> =>
      sharesOf(engine, window, async () => pyramid.level(window.level));
    const active = withActivity ? overview.active : null;
    const [live, marked] = await Promise.all([sharesIn(overview.live), active ? sharesIn(active) : undefined]);
    return { live, marked };
  }
  const hasChanges = withChanges && engine.cells.holdsGenerationBefore;
  const [live, born, died, isActive] = await Promise.all([
    countShares(engine, 'live', window),
    hasChanges ? countShares(engine, 'born', window) : undefined,
    hasChanges ? countShares(engine, 'died', window) : undefined,
    withActivity ? findActivity(engine, window) : undefined,
  ]);
  const marked = isActive ? live.map((share, index) => (share && isActive(index) ? share : 0)) : born;
  return { live, marked, died };
}

function countShares(engine: CpuBoard, kind: CellKind, window: SampleWindow): Promise<Uint16Array> {
  return sharesOf(engine, window, async (rect) => ({
    rect,
    values: await engine.cells.count(
      { kind, area: cellsUnder(rect, window.level, engine), level: window.level },
      engine.rule,
    ),
  }));
}

/** Puts a window together from its parts on the board. `countsFor` gives counts that cover at least such a part. */
async function sharesOf(
  board: Size,
  window: SampleWindow,
  countsFor: (part: Rect) => Promise<Counts>,
): Promise<Uint16Array> {
  const shares = new Uint16Array(window.width * window.height);
  const side = 2 ** window.level;
  const pieces = [...cutAtEdges(window, sizeInSamples(board, window.level))];
  const copies = pieces.map(async ({ onBoard, offset }) => {
    const { rect, values } = await countsFor(onBoard);
    const last = onBoard.width - 1;
    const lastWidth = Math.min(side, board.width - (onBoard.x + last) * side);
    for (let row = 0; row < onBoard.height; row++) {
      const from = (onBoard.y + row - rect.y) * rect.width + onBoard.x - rect.x;
      const to = (offset.y + row) * window.width + offset.x;
      const perColumn = WHOLE_SHARE / Math.min(side, board.height - (onBoard.y + row) * side);
      const perCell = perColumn / side;
      for (let column = 0; column < last; column++) shares[to + column] = toShare(values[from + column] ?? 0, perCell);
      shares[to + last] = toShare(values[from + last] ?? 0, perColumn / lastWidth);
    }
  });
  await Promise.all(copies);
  return shares;
}

/** Nothing rounds to zero, so that no life is ever lost from sight. */
function toShare(count: number, perCell: number): number {
  return Math.max(count * perCell + 0.5, Math.min(count, 1));
}

/** Gives a test of whether there is activity under a window's sample, or close by. */
async function findActivity(engine: CpuBoard, window: SampleWindow): Promise<(index: number) => boolean> {
  const columns = squaresAlong(engine.width, window.level, window.x, window.width);
  const rows = squaresAlong(engine.height, window.level, window.y, window.height);
  const squares = { level: ACTIVITY_LEVEL, x: columns.first, y: rows.first, width: columns.count, height: rows.count };
  const changing = await countShares(engine, 'changing', squares);
  const isActiveIn = (row = 0, column: number): boolean =>
    changing[row * squares.width + (columns.before[column] ?? 0)] !== 0 ||
    changing[row * squares.width + (columns.after[column] ?? 0)] !== 0;
  return (index) => {
    const row = Math.floor(index / window.width);
    const column = index - row * window.width;
    return isActiveIn(rows.before[row], column) || isActiveIn(rows.after[row], column);
  };
}

/** Along one axis, the squares that a window's samples reach, and for each sample the two at its ends. */
interface Squares {
  readonly first: number;
  readonly count: number;
  /** Counted from `first`. */
  readonly before: readonly number[];
  readonly after: readonly number[];
}

function squaresAlong(cells: number, level: number, firstSample: number, samples: number): Squares {
  const [side, squareSide] = [2 ** level, 2 ** ACTIVITY_LEVEL];
  const reach = level < ACTIVITY_LEVEL ? ACTIVITY_REACH : 0;
  const starts = Array.from(
    { length: samples },
    (_, index) => wrap(firstSample + index, Math.ceil(cells / side)) * side,
  );
  const squareOf = (cell: number): number => Math.floor(wrap(cell, cells) / squareSide);
  const first = squareOf((starts[0] ?? 0) - reach);
  const fromFirst = (cell: number): number => wrap(squareOf(cell) - first, Math.ceil(cells / squareSide));
  const before = starts.map((start) => fromFirst(start - reach));
  const after = starts.map((start) => fromFirst(Math.min(start + side, cells) - 1 + reach));
  return { first, count: Math.max(...before, ...after) + 1, before, after };
}
