/**
 * The library's functions that the page and the command call too. Those two have types, so the kinds of the arguments
 * are checked here, on the way in from outside.
 */

import * as counting from './analysis/census/census.ts';
import * as identifying from './analysis/census/identify.ts';
import { identifyCells as identifyCellsAlone } from './analysis/census/identify-cells.ts';
import { MAX_REACH } from './analysis/census/limits.ts';
import type { Census, Specimen } from './analysis/census/objects.ts';
import * as comparing from './analysis/comparison/compare.ts';
import type { CompareOptions, Comparison } from './analysis/comparison/comparison.ts';
import type { Settled, SettleOptions } from './analysis/settling/settled.ts';
import * as settling from './analysis/settling/until-settled.ts';
import type { SoupResult, SweepOptions } from './analysis/sweep/plan.ts';
import * as sweeping from './analysis/sweep/sweep.ts';
import {
  BOARD,
  checkItems,
  checkKind,
  checkOptions,
  checkShape,
  isGiven,
  POINT,
  type Shape,
  SIZE,
} from './core/arguments.ts';
import { type Bitmap, checkBitmap, checkWriteMode } from './core/bitmap.ts';
import type { Board } from './core/board.ts';
import { checkBoardSize, checkRegion, checkRule, checkWholeNumber } from './core/checks.ts';
import type { BoardSetup, Engine, EngineFactory } from './core/engine.ts';
import { checkSetup, checkSetupShape, regionToRead } from './core/engine-arguments.ts';
import type { Point, Rect, Size } from './core/geometry.ts';
import type { Rule } from './core/rule.ts';
import * as rules from './core/rules/parse.ts';
import { isSparse } from './core/sparse.ts';
import type { TaskOptions } from './core/task.ts';
import { openCpu } from './engines/cpu/open.ts';
import { type CpuOptions, checkThreads } from './engines/cpu/options.ts';
import * as gpus from './engines/gpu/open.ts';
import { openHashLife } from './engines/hashlife/open.ts';
import type { HashLifeOptions } from './engines/hashlife/options.ts';
import type { Pattern } from './formats/pattern.ts';
import * as placing from './formats/place.ts';

const ENGINE: Shape = { ...BOARD, step: 'function', read: 'function', write: 'function', clear: 'function' };
const PATTERN: Shape = { bounds: 'object', patches: 'function' };

/** Reads any two-state rule on the 3×3 neighbourhood: Life-like, Hensel, H, V, MAP or a preset's name. */
export function parseRule(text: string): Rule {
  checkKind('The rule', text, 'string');
  return rules.parseRule(text);
}

/** The fast CPU engine. Its options are part of the set-up, so that it stays an `EngineFactory`. */
export async function createCpuEngine(setup: BoardSetup & CpuOptions): Promise<Engine> {
  checkShape('The set-up', setup, SIZE, { threads: 'number', memoryLimit: 'number' });
  return openCpu({ threads: setup.threads ?? undefined, memoryLimit: setup.memoryLimit ?? undefined })(setup);
}

/** The engine that jumps, in a thread of its own. Like the CPU engine's, its options are part of the set-up. */
export async function createHashLifeEngine(setup: BoardSetup & HashLifeOptions): Promise<Engine> {
  checkShape('The set-up', setup, SIZE, { memoryLimit: 'number' });
  // A wrong rule might not survive the trip to the thread.
  checkSetup(setup, checkBoardSize);
  return openHashLife({ memoryLimit: setup.memoryLimit ?? undefined })(setup);
}

/** Works in a page or a worker. Where there is no WebGL2, as in Node, it rejects with a DeviceError. */
export async function openGpu(options: gpus.GpuOptions = {}): Promise<gpus.Gpu> {
  checkShape('The options', options, {}, { memoryLimit: 'number' });
  const gpu = await gpus.openGpu(options);
  return { ...gpu, createEngine: checkedFactory(gpu.createEngine) };
}

/** Where Golly would put the pattern; or in the middle, with a warning, where Golly would cut it. */
export function placePattern(pattern: Pattern, size: Size): placing.Placement {
  checkShape('The pattern', pattern, PATTERN);
  checkShape('The size', size, SIZE);
  return placing.placePattern(pattern, size);
}

/** Writes the pattern with the top left of its live cells' box at `at`, wrapping round the edges. */
export async function writePattern(
  engine: Engine,
  pattern: Pattern,
  at: Point,
  options: placing.WritePatternOptions = {},
): Promise<void> {
  checkShape('The engine', engine, ENGINE);
  checkShape('The pattern', pattern, PATTERN);
  checkPlace(at, engine);
  checkOptions(options);
  if (options.mode !== undefined) checkWriteMode(options.mode);
  return placing.writePattern(engine, pattern, at, options);
}

/**
 * Runs a copy of `board` on the engine that `createEngine` makes and on the CPU, and compares every cell.
 * The board is left as it is, and must not change meanwhile.
 */
export async function compareEngines(board: Board, options: CompareOptions): Promise<Comparison> {
  checkShape('The board', board, BOARD);
  checkBoardSize(board);
  checkRule(board.rule);
  checkShape('The options', options, { generations: 'number', createEngine: 'function' });
  checkOptions(options, { wholeBoardLimit: 'number', threads: 'number' });
  if (isGiven(options.fault)) checkShape('The fault', options.fault, { generation: 'number', ...POINT });
  return comparing.compareEngines(board, { ...options, createEngine: checkedFactory(options.createEngine) });
}

/**
 * Advances the board to the first generation that comes again, and says which that is. If the board has not come round
 * once within `generations`, it is left there, and the result is null.
 */
export async function runUntilSettled(engine: Engine, options: SettleOptions): Promise<Settled | null> {
  checkShape('The engine', engine, ENGINE);
  checkShape('The options', options, { generations: 'number' });
  checkOptions(options, { createEngine: 'function' });
  const createEngine = isGiven(options.createEngine) ? checkedFactory(options.createEngine) : copiesFor(engine);
  return settling.runUntilSettled(engine, { ...options, createEngine });
}

/** Counts the still lifes, oscillators and spaceships. The board is left as it is, and must not change meanwhile. */
export async function takeCensus(engine: Engine, options?: counting.CensusOptions): Promise<Census> {
  checkShape('The engine', engine, ENGINE);
  return counting.takeCensus(engine, checkedCensusOptions(options));
}

/** The census of some cells, alone on an empty plane. */
export async function identifyCells(cells: Bitmap, rule: Rule, options?: counting.CensusOptions): Promise<Census> {
  checkBitmap(cells);
  checkRule(rule);
  return identifyCellsAlone(cells, rule, checkedCensusOptions(options));
}

/** The objects whose `at` lies in a region, which may wrap round the edges. */
export async function findObjects(engine: Engine, region: Rect, options?: TaskOptions): Promise<Specimen[]> {
  checkShape('The engine', engine, ENGINE);
  checkOptions(options);
  return identifying.findObjects(engine, regionToRead(region, engine), options);
}

/** The object that has the live cell nearest to a place, if that is at most `reach` cells away along both axes. */
export async function objectNear(
  engine: Engine,
  at: Point,
  reach: number,
  options?: TaskOptions,
): Promise<Specimen | null> {
  checkShape('The engine', engine, ENGINE);
  checkPlace(at, engine);
  checkKind('The reach', reach, 'number');
  checkWholeNumber('The reach', reach, 0, MAX_REACH);
  checkOptions(options);
  return identifying.objectNear(engine, at, reach, options);
}

/** Runs a soup for each density and seed until it settles, on all cores, and gives the results in that order. */
export async function* sweep(options: SweepOptions): AsyncGenerator<SoupResult> {
  checkShape('The options', options, { ...SIZE, densities: 'array', seeds: 'object', generations: 'number' });
  checkOptions(options, { census: 'boolean', createEngine: 'function', threads: 'number', memoryLimit: 'number' });
  checkItems('The densities', options.densities, 'number');
  checkShape('The seeds', options.seeds, { first: 'number', last: 'number' });
  const { rule, threads, memoryLimit, createEngine } = options;
  if (isGiven(rule)) checkRule(rule);
  yield* sweeping.sweep({
    ...options,
    rule: rule ?? undefined,
    threads: threads ?? undefined,
    memoryLimit: memoryLimit ?? undefined,
    createEngine: isGiven(createEngine) ? checkedFactory(createEngine) : undefined,
  });
}

/** The CPU engine may have no room for a sparse board. */
function copiesFor(engine: Engine): EngineFactory {
  return isSparse(engine) ? openHashLife() : openCpu();
}

function checkPlace(at: Point, board: Size): void {
  checkShape('The place', at, POINT);
  checkRegion({ x: at.x, y: at.y, width: 0, height: 0 }, board);
}

function checkedCensusOptions(options: counting.CensusOptions = {}): counting.CensusOptions {
  checkOptions(options, { threads: 'number', specimens: 'number' });
  const [threads, specimens] = [options.threads ?? undefined, options.specimens ?? undefined];
  checkThreads(threads);
  if (specimens !== undefined) checkWholeNumber('The number of specimens', specimens);
  return { ...options, threads, specimens };
}

function checkedFactory(createEngine: EngineFactory): EngineFactory {
  return async (setup) => {
    checkSetupShape(setup);
    const engine = await createEngine(setup);
    checkShape("createEngine's result", engine, ENGINE);
    return engine;
  };
}
