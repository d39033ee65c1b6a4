import { MAX_SIDE } from '../../core/checks.ts';
import type { BoardSetup, Engine } from '../../core/engine.ts';
import { DeviceError, InputError } from '../../core/errors.ts';
import { isSameSize, type Rect, type Size } from '../../core/geometry.ts';
import { CONWAY } from '../../core/rule.ts';
import { DEFAULT_DENSITY } from '../../core/soup.ts';
import type { TaskOptions } from '../../core/task.ts';
import { formatCount, formatSize } from '../../core/text.ts';
import { checkSoupFitsHashLife } from '../../engines/hashlife/soup-room.ts';
import { joinAcrossEdges } from '../../formats/join.ts';
import type { Bookmark, Description, Pattern } from '../../formats/pattern.ts';
import { placePattern, placeWithRoom, roomyBoard, writePattern } from '../../formats/place.ts';
import { readInput } from '../files/input.ts';
import { report } from '../terminal.ts';
import type { RunOptions } from './options.ts';

export const DEFAULT_SEED = 1;
const DEFAULT_SOUP_SIZE = { width: 1024, height: 1024 };
/** A file with more live cells may well be a soup, unless it is a tree. */
const MOST_CELLS_FOR_HASHLIFE = 2 ** 27;

/** The board that a run starts from, checked but not yet made. */
export interface StartingBoard extends Required<BoardSetup> {
  readonly description?: Description;
  readonly bookmarks?: readonly Bookmark[];
  /** Known in advance only for a file. */
  readonly population?: number;
  /** Where a pattern lies that is meant for the infinite plane, and so must not come round the torus unnoticed. */
  readonly planeRegion?: Rect;
  /** Whether HashLife is likely to hold it, however large the torus. */
  readonly suitsHashLife: boolean;
  /** Puts the cells on an empty board. */
  fill(engine: Engine, task: TaskOptions): Promise<void>;
}

export async function planStartingBoard(file: string | undefined, options: RunOptions): Promise<StartingBoard> {
  const { random, seed } = options;
  const size = chosenSize(options);
  const isSoup = random !== undefined || seed !== undefined;
  if (file !== undefined && isSoup) throw new InputError('Start from a file or from --random and --seed, not both.');
  if (file !== undefined) return planFromFile(file, size, options);
  if (!isSoup && !size) throw new InputError('Give a file, --random for a soup, or --size for an empty board.');

  const soup = { density: random ?? DEFAULT_DENSITY, seed: seed ?? DEFAULT_SEED };
  const board = size ?? DEFAULT_SOUP_SIZE;
  if (isSoup && options.engine === 'hashlife') checkSoupFitsHashLife(board, soup.density, options.memory);
  return {
    ...board,
    suitsHashLife: !isSoup,
    rule: options.rule?.rule ?? CONWAY,
    generation: 0,
    planeRegion: options.onPlane,
    async fill(engine: Engine, task: TaskOptions): Promise<void> {
      if (isSoup) await engine.randomize(soup, task);
    },
  };
}

/** A rule may name a torus, as in `B3/S23:T30,20`. */
export function chosenSize({ size, rule }: Pick<RunOptions, 'size' | 'rule'>): Size | undefined {
  const torus = rule?.torus ?? undefined;
  if (size && torus && !isSameSize(size, torus)) {
    throw new InputError(`--size says ${formatSize(size)}, but --rule says ${formatSize(torus)}.`);
  }
  return size ?? torus;
}

async function planFromFile(file: string, size: Size | undefined, options: RunOptions): Promise<StartingBoard> {
  const pattern = await readInput(file, options.rule?.rule);
  const given = size ?? pattern.torus;
  if (!given) checkFitsSomeBoard(pattern);
  const { board, area, warnings } = given
    ? { board: given, ...placePattern(pattern, given) }
    : placeWithRoom(pattern, options.generations);
  for (const warning of [...pattern.warnings, ...warnings]) report('warning', warning);
  if (size && pattern.torus && (await joinAcrossEdges(pattern, size)) !== pattern) {
    report(
      'warning',
      `The pattern lies across the edge of its ${formatSize(pattern.torus)} board, and --size tears it apart.`,
    );
  }
  const { rule, generation, description, bookmarks, population } = pattern;
  const fill = (engine: Engine, task: TaskOptions): Promise<void> => writePattern(engine, pattern, area, task);
  const planeRegion = options.onPlane ?? (!given && mayOutgrowItsRoom(pattern, options.generations) ? area : undefined);
  const suitsHashLife = pattern.tree !== undefined || population <= MOST_CELLS_FOR_HASHLIFE;
  return { ...board, rule, generation, description, bookmarks, population, planeRegion, suitsHashLife, fill };
}

function checkFitsSomeBoard({ bounds }: Pattern): void {
  if (Math.max(bounds.width, bounds.height) <= MAX_SIDE) return;
  throw new DeviceError(
    `The pattern is ${formatSize(bounds)}, past the limit of ${formatCount(MAX_SIDE)} cells a side, which holds for every engine.`,
  );
}

/** The room covers the whole run unless it has reached its limit, so shorter runs are spared the cost of watching. */
function mayOutgrowItsRoom(pattern: Pattern, generations: number): boolean {
  const [board, largest] = [roomyBoard(pattern, generations), roomyBoard(pattern, Number.POSITIVE_INFINITY)];
  return generations > 0 && (board.width === largest.width || board.height === largest.height);
}
