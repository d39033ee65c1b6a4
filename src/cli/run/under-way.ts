import type { Engine, EngineFactory } from '../../core/engine.ts';
import type { HeadlessPage } from '../browser/page.ts';
import type { interruptible } from '../signals.ts';
import { report } from '../terminal.ts';
import { CsvLog } from './csv.ts';
import type { RunPlan } from './plan.ts';
import { Recorder } from './recorder.ts';
import { WakeWatch } from './wake-watch.ts';

/** A run that is under way. */
export interface Run {
  readonly plan: RunPlan;
  readonly engine: Engine;
  readonly recorder: Recorder;
  readonly wake: WakeWatch | undefined;
}

export interface Surroundings {
  /** What made the engine. */
  readonly createEngine: EngineFactory;
  /** Only a WebM needs it. */
  readonly page?: HeadlessPage;
  /** Runs the part that has work to keep, and gives it the signal to stop. By default that is Ctrl+C. */
  readonly untilStopped?: typeof interruptible;
}

/** Does what must come after the board is filled and before it advances. There is no work to lose yet. */
export async function startRun(engine: Engine, plan: RunPlan): Promise<Run> {
  const { start, outputs, lastGeneration } = plan;
  const recorder = new Recorder(engine, outputs.csv && (await CsvLog.open(outputs.csv, engine)));
  const wake = start.planeRegion && (await WakeWatch.start(engine, start.planeRegion, lastGeneration));
  // The input may be one of these copies, so they could not be renamed sooner.
  padEarlierCopies(plan, plan.options.untilSettled ? start.generation : Number.POSITIVE_INFINITY);
  return { plan, engine, recorder, wake };
}

export function padEarlierCopies({ outputs }: RunPlan, upToGeneration: number): void {
  for (const [{ name }, series] of outputs.copies?.series ?? []) {
    if (series.padEarlierNumbers(upToGeneration) === 0) continue;
    report('notice', `The earlier numbered copies of ${name} got more leading zeros, to sort with this run's.`);
  }
}
