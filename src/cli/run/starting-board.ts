import type { BoardSetup, Engine } from '../../core/engine.ts';
import { InputError } from '../../core/errors.ts';
import { isSameSize, type Rect, type Size } from '../../core/geometry.ts';
import { CONWAY } from '../../core/rule.ts';
import { DEFAULT_DENSITY } from '../../core/soup.ts';
import type { TaskOptions } from '../../core/task.ts';
import { formatSize } from '../../core/text.ts';
import { joinAcrossEdges } from '../../formats/join.ts';
import type { Bookmark, Description, Pattern } from '../../formats/pattern.ts';
import { placePattern, placeWithRoom, roomyBoard, writePattern } from '../../formats/place.ts';
import { readInput } from '../files/input.ts';
import { report } from '../terminal.ts';
import type { RunOptions } from './options.ts';

export const DEFAULT_SEED = 1;
const DEFAULT_SOUP_SIZE = { width: 1024, height: 1024 };

/** The board that a run starts from, checked but not yet made. */
export interface StartingBoard extends Required<BoardSetup> {
  readonly description?: Description;
  readonly bookmarks?: readonly Bookmark[];
  /** Known in advance only for a file. */
  readonly population?: number;
  /** Where a pattern lies that is meant for the infinite plane, and so must not come round the torus unnoticed. */
  readonly planeRegion?: Rect;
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
  return {
    ...(size ?? DEFAULT_SOUP_SIZE),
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
  return { ...board, rule, generation, description, bookmarks, population, planeRegion, fill };
}

/** The room covers the whole run unless it has reached its limit, so shorter runs are spared the cost of watching. */
function mayOutgrowItsRoom(pattern: Pattern, generations: number): boolean {
  const [board, largest] = [roomyBoard(pattern, generations), roomyBoard(pattern, Number.POSITIVE_INFINITY)];
  return generations > 0 && (board.width === largest.width || board.height === largest.height);
}
