import type { Engine } from '../../core/engine.ts';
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

/** Does what must come after the board is filled and before it advances. There is no work to lose yet. */
export async function startRun(engine: Engine, plan: RunPlan): Promise<Run> {
  const { start, outputs, lastGeneration } = plan;
  const recorder = new Recorder(engine, outputs.csv && (await CsvLog.open(outputs.csv, engine)));
  const wake = start.planeRegion && (await WakeWatch.start(engine, start.planeRegion, lastGeneration));
  // The input may be one of these copies, so they could not be renamed sooner.
  for (const [{ name }, series] of outputs.copies?.series ?? []) {
    if (series.padEarlierNumbers() === 0) continue;
    report('notice', `The earlier numbered copies of ${name} got more leading zeros, to sort with this run's.`);
  }
  return { plan, engine, recorder, wake };
}
