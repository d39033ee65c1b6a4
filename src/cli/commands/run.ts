import { describeSpeed } from '../../analysis/comparison/describe.ts';
import type { Engine, EngineFactory } from '../../core/engine.ts';
import { DeviceError } from '../../core/errors.ts';
import type { Size } from '../../core/geometry.ts';
import { formatCount, formatSize } from '../../core/text.ts';
import { NO_KERNELS } from '../../engines/cpu/engine.ts';
import { runsKernels } from '../../engines/cpu/kernel.ts';
import { openCpu } from '../../engines/cpu/open.ts';
import { createReferenceEngine, MAX_REFERENCE_CELLS } from '../../engines/reference/engine.ts';
import { openHeadlessGpu } from '../browser/gpu.ts';
import { type HeadlessPage, openHeadlessPage } from '../browser/page.ts';
import { exitCodeFor } from '../failure.ts';
import { execute } from '../run/execute.ts';
import { asksForGpu, type RunOptions } from '../run/options.ts';
import { createBoard, planRun, type RunPlan } from '../run/plan.ts';
import { printJsonWithWarnings, printTable, report, withProgress } from '../terminal.ts';

/** Scripts depend on these fields. */
export interface RunResult extends Pick<Engine, 'width' | 'height' | 'generation' | 'renderer'> {
  readonly rule: string;
  readonly population: number;
  readonly hash: string;
  readonly engine: Engine['kind'] | 'reference';
  readonly seconds: number;
}

export async function run(file: string | undefined, options: RunOptions): Promise<void> {
  const plan = await planRun(file, options);
  const { createEngine, page } = await chooseEngine(plan, options);
  const engine = await createBoard(plan, createEngine);
  const { seconds, failure } = await execute(engine, plan, { page });
  const result: RunResult = {
    width: engine.width,
    height: engine.height,
    rule: engine.rule.name,
    generation: engine.generation,
    population: await withProgress('Counting', (task) => engine.population(task)),
    hash: await withProgress('Hashing', (task) => engine.hash(task)),
    engine: options.engine === 'reference' ? 'reference' : engine.kind,
    renderer: engine.renderer,
    seconds,
  };
  if (options.json) printJsonWithWarnings(result);
  else printResult(result, options.generations);
  if (failure) process.exitCode = exitCodeFor(failure);
  page?.close();
}

async function chooseEngine(
  { start, outputs }: RunPlan,
  options: RunOptions,
): Promise<{ createEngine: EngineFactory; page?: HeadlessPage }> {
  const needsBrowser = outputs.animation?.plan.format === 'webm';
  if (!asksForGpu(options)) {
    return { createEngine: cpuEngineFor(start, options), page: needsBrowser ? await openHeadlessPage() : undefined };
  }
  try {
    return await openHeadlessGpu(options.memory);
  } catch (error) {
    if (options.engine === 'gpu' || needsBrowser || !(error instanceof DeviceError)) throw error;
    report('notice', `Using the CPU engine. ${error.message}`);
    return { createEngine: cpuEngineFor(start, options) };
  }
}

function cpuEngineFor({ width, height }: Size, { engine, threads, memory }: RunOptions): EngineFactory {
  if (engine === 'reference') return createReferenceEngine;
  if (!runsKernels()) report('notice', `Using the reference engine, which is much slower. ${NO_KERNELS}`);
  // Scripts may give a small --memory that is meant for the GPU, so it never refuses a board that the reference holds.
  return openCpu({ threads, memoryLimit: width * height > MAX_REFERENCE_CELLS ? memory : undefined });
}

function printResult(result: RunResult, generations: number): void {
  const { width, height, seconds } = result;
  const speed = describeSpeed({ cellUpdatesPerSecond: (width * height * generations) / seconds });
  printTable({
    Board: formatSize(result),
    Rule: result.rule,
    Generation: formatCount(result.generation),
    Population: formatCount(result.population),
    Hash: result.hash,
    Engine: { gpu: `GPU, ${result.renderer}`, cpu: 'CPU', reference: 'CPU reference' }[result.engine],
    Stepping: generations > 0 ? `${seconds.toFixed(3)} s, ${speed}` : null,
  });
}
