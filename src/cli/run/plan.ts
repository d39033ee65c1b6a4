import { tmpdir } from 'node:os';
import { checkCensusRule } from '../../analysis/census/limits.ts';
import { Bitmap } from '../../core/bitmap.ts';
import { checkBoardSize, checkRegion, checkWholeNumber } from '../../core/checks.ts';
import type { Engine, EngineFactory } from '../../core/engine.ts';
import { DeviceError, isDeviceRefusal } from '../../core/errors.ts';
import { checkLeastMemory } from '../browser/gpu.ts';
import { sweepLeftovers } from '../files/leftovers.ts';
import { withProgress } from '../terminal.ts';
import { asksForGpu, type RunCommand, type RunOptions } from './options.ts';
import { checkOutputOptions, type OutputPlan, planOutputs } from './outputs.ts';
import { planStartingBoard, type StartingBoard } from './starting-board.ts';
import { checkPlaneRegion } from './wake-watch.ts';

/** What `run`, `census` or `compare` is to do, with every option checked. */
export interface RunPlan {
  readonly command: RunCommand;
  readonly file: string | undefined;
  readonly start: StartingBoard;
  /** With `--until-settled`, these two are the cap. */
  readonly generations: number;
  readonly lastGeneration: number;
  readonly outputs: OutputPlan;
  readonly options: RunOptions;
  /** Whether to name HashLife if the engine refuses the board. */
  readonly offersHashLife: boolean;
}

/** Finds every mistake that can be found without an engine, the quickest first, so that no browser starts in vain. */
export async function planRun(
  file: string | undefined,
  options: RunOptions,
  asked: RunCommand | 'compare' = 'run',
): Promise<RunPlan> {
  const command = asked === 'compare' ? 'run' : asked;
  checkOutputOptions(options, command);
  sweepLeftovers(tmpdir());
  const start = await planStartingBoard(file, options);
  checkBoardSize(start);
  if (command === 'census') checkCensusRule(start.rule);
  if (options.onPlane) checkRegion(options.onPlane, start);
  // A comparison needs a dense copy on any engine.
  const offersHashLife = start.suitsHashLife && asked !== 'compare' && options.engine !== 'hashlife';
  if (asksForGpu(options)) await withOffer(offersHashLife, async () => checkLeastMemory(start, options.memory));
  checkWholeNumber('--generations', options.generations, 0, Number.MAX_SAFE_INTEGER - start.generation);
  const { generations } = options;
  return {
    command,
    file,
    start,
    generations,
    lastGeneration: start.generation + generations,
    outputs: await planOutputs(start, options),
    options,
    offersHashLife,
  };
}

export async function createBoard(
  { start, generations, options, offersHashLife }: RunPlan,
  createEngine: EngineFactory,
): Promise<Engine> {
  const engine = await withOffer(offersHashLife, () => createEngine(start));
  if (engine.kind === 'gpu' && generations > 0) await warmUp(createEngine, start);
  await withProgress('Filling the board', (task) => start.fill(engine, task));
  if (options.onPlane) await checkPlaneRegion(engine, options.onPlane);
  return engine;
}

function withOffer<Result>(offersHashLife: boolean, makeRoom: () => Promise<Result>): Promise<Result> {
  return makeRoom().catch((error: Error) => {
    if (!offersHashLife || !isDeviceRefusal(error)) throw error;
    throw new DeviceError(`${error.message} Try --engine hashlife, in which empty space takes no memory.`);
  });
}

/**
 * Compiles the shaders on a tiny board, so that `seconds` counts stepping alone. To need the same shaders as the real
 * board, it has the same size modulo 32, and runs long enough for long passes, short ones and a refresh of the seams.
 */
async function warmUp(createEngine: EngineFactory, { width, height, rule }: StartingBoard): Promise<void> {
  const engine = await createEngine({ width: 32 + (width % 32), height: 32 + (height % 32), rule });
  await engine.write({ x: 0, y: 0 }, Bitmap.fromRows(['.O.', '..O', 'OOO']));
  await engine.step(21);
  engine.dispose();
}
