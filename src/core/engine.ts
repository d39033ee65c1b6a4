import { checkOptions } from './arguments.ts';
import type { Bitmap, WriteMode } from './bitmap.ts';
import type { Board } from './board.ts';
import type { Point, Rect, Size } from './geometry.ts';
import type { Rule } from './rule.ts';
import type { Soup } from './soup.ts';
import type { TaskOptions } from './task.ts';

/** An empty board. The defaults are Conway's rule and generation 0. */
export interface BoardSetup extends Size {
  readonly rule?: Rule;
  readonly generation?: number;
}

/** The set-up of a board, an engine or a checkpoint, as plain data without the rest. */
export function setupOf<Setup extends BoardSetup>(from: Setup): Pick<Setup, keyof BoardSetup> {
  const { width, height, rule, generation } = from;
  return { width, height, rule, generation };
}

/** In cell updates on a GPU, where a generation takes about 2¹⁸ cells' time however small the board. */
export function costOfGeneration({ width, height }: Size): number {
  return Math.max(width * height, 2 ** 18);
}

/** What one generation did. */
export interface Turnover {
  readonly population: number;
  readonly births: number;
  readonly deaths: number;
}

export interface StepOptions extends TaskOptions {
  /**
   * Asks for every generation to be counted, and is given the counts in order, many at a time. By the time the step
   * ends or is cancelled, it has had exactly one for each generation that the board advanced.
   */
  readonly onTurnovers?: (turnovers: readonly Turnover[]) => void;
}

export interface FillOptions extends TaskOptions {
  /** The whole board if left out. */
  readonly region?: Rect;
}

/**
 * Holds one torus and advances it. It neither draws nor knows files.
 * Calls take effect one at a time, in the order they were made. Regions may start anywhere and wrap round the edges.
 */
export interface Engine extends Board {
  readonly kind: 'cpu' | 'gpu';
  /** The WebGL renderer string, with a caveat if it names only a class of card; null on the CPU. */
  readonly renderer: string | null;
  /** The top left of each separately stored part of the board, (0, 0) first. Comparisons put windows there. */
  readonly seams: readonly Point[];

  setRule(rule: Rule): Promise<void>;
  /** Renumbers the current generation; the cells stay. */
  setGeneration(generation: number): Promise<void>;

  /** Resolves when the work is done, not just queued. If cancelled, it stops between two generations. */
  step(generations?: number, options?: StepOptions): Promise<void>;
  /** Advances one generation and counts what changed. */
  stepAndCount(options?: TaskOptions): Promise<Turnover>;

  population(options?: TaskOptions): Promise<number>;
  /** 16 hexadecimal digits that depend only on which cells are alive. */
  hash(options?: TaskOptions): Promise<string>;

  read(region: Rect): Promise<Bitmap>;
  write(at: Point, cells: Bitmap, mode?: WriteMode): Promise<void>;
  /** If cancelled, part of the region may have been cleared. */
  clear(options?: FillOptions): Promise<void>;
  /** A region gets the cells that the whole board's soup has there. If cancelled, part of it may have been filled. */
  randomize(soup: Soup, options?: FillOptions): Promise<void>;

  /** Frees the board. Calls that are under way or made later reject. */
  dispose(): void;
}

export type EngineFactory<Made extends Engine = Engine> = (setup: BoardSetup) => Promise<Made>;

/** `Engine.stepAndCount`, for any engine whose `step` counts. */
export async function stepAndCount(engine: Pick<Engine, 'step'>, options?: TaskOptions): Promise<Turnover> {
  checkOptions(options);
  const counted: Turnover[] = [];
  await engine.step(1, { ...options, onTurnovers: (turnovers) => counted.push(...turnovers) });
  return counted[0] as Turnover;
}
