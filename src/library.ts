/**
 * The library's functions that the page and the command call too. Those two have types, so the kinds of the arguments
 * are checked here, on the way in from outside.
 */
import * as comparing from './analysis/comparison/compare.ts';
import type { CompareOptions, Comparison } from './analysis/comparison/comparison.ts';
import { BOARD, checkKind, checkOptions, checkShape, isGiven, POINT, type Shape, SIZE } from './core/arguments.ts';
import { checkWriteMode } from './core/bitmap.ts';
import type { Board } from './core/board.ts';
import { checkBoardSize, checkRegion, checkRule } from './core/checks.ts';
import type { BoardSetup, Engine, EngineFactory } from './core/engine.ts';
import { checkSetupShape } from './core/engine-arguments.ts';
import type { Point, Size } from './core/geometry.ts';
import type { Rule } from './core/rule.ts';
import * as rules from './core/rules/parse.ts';
import { openCpu } from './engines/cpu/open.ts';
import type { CpuOptions } from './engines/cpu/options.ts';
import * as gpus from './engines/gpu/open.ts';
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
  checkShape('The place', at, POINT);
  checkRegion({ x: at.x, y: at.y, width: 0, height: 0 }, engine);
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

function checkedFactory(createEngine: EngineFactory): EngineFactory {
  return async (setup) => {
    checkSetupShape(setup);
    const engine = await createEngine(setup);
    checkShape("createEngine's result", engine, ENGINE);
    return engine;
  };
}
