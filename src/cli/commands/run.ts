import { describeRate, describeSpeed } from '../../analysis/comparison/describe.ts';
import type { Settled } from '../../analysis/settling/settled.ts';
import type { Engine } from '../../core/engine.ts';
import { formatCount, formatSize } from '../../core/text.ts';
import { chooseEngine, describeEngine, type EngineUsed } from '../engines.ts';
import { exitCodeFor } from '../failure.ts';
import { execute, type Outcome } from '../run/execute.ts';
import type { RunOptions } from '../run/options.ts';
import { needsBrowser } from '../run/outputs.ts';
import { createBoard, planRun, type RunPlan } from '../run/plan.ts';
import { describeSettled } from '../run/until-settled.ts';
import { warnAboutSettling } from '../run/warnings.ts';
import { printJsonWithWarnings, printTable, withProgress } from '../terminal.ts';

/** Scripts depend on these fields. */
export interface RunResult extends Pick<Engine, 'width' | 'height' | 'generation'>, EngineUsed {
  readonly rule: string;
  readonly population: number;
  readonly hash: string;
  readonly seconds: number;
  /** Only with `--until-settled`. */
  readonly settled?: Settled | null;
}

export async function run(file: string | undefined, options: RunOptions): Promise<void> {
  const { result, outcome } = await carryOut(await planRun(file, options));
  if (options.json) printJsonWithWarnings(result);
  else printTable(describeRun(result, outcome));
}

/** Does all of a run but print its result. */
export async function carryOut(plan: RunPlan): Promise<{ result: RunResult; outcome: Outcome }> {
  const { start, options, outputs } = plan;
  const { createEngine, used, page } = await chooseEngine(start, options, needsBrowser(outputs));
  const engine = await createBoard(plan, createEngine);
  const outcome = await execute(engine, plan, { createEngine, page });
  const result: RunResult = {
    width: engine.width,
    height: engine.height,
    rule: engine.rule.name,
    generation: engine.generation,
    population: await withProgress('Counting', (task) => engine.population(task)),
    hash: await withProgress('Hashing', (task) => engine.hash(task)),
    ...used,
    seconds: outcome.seconds,
    settled: outcome.settled,
  };
  await warnAboutSettling(engine, plan, outcome);
  if (outcome.failure) process.exitCode = exitCodeFor(outcome.failure);
  page?.close();
  return { result, outcome };
}

export function describeRun(result: RunResult, { generations }: Outcome): Record<string, string | null> {
  const { width, height, seconds, settled } = result;
  // A jump updates next to none of the cells that it passes.
  const speed =
    result.engine === 'hashlife'
      ? describeRate(generations / seconds, 'generations')
      : describeSpeed({ cellUpdatesPerSecond: (width * height * generations) / seconds });
  return {
    Board: formatSize(result),
    Rule: result.rule,
    Generation: formatCount(result.generation),
    Settled: settled === undefined ? null : describeSettled(settled),
    Population: formatCount(result.population),
    Hash: result.hash,
    Engine: describeEngine(result),
    Stepping: generations > 0 ? `${seconds.toFixed(3)} s, ${speed}` : null,
  };
}
