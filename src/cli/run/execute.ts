import { Readable } from 'node:stream';
import { takeCensus } from '../../analysis/census/census.ts';
import type { Census } from '../../analysis/census/objects.ts';
import type { Settled } from '../../analysis/settling/settled.ts';
import type { Engine } from '../../core/engine.ts';
import type { TorusLifeError } from '../../core/errors.ts';
import { formatCount } from '../../core/text.ts';
import { censusCsv } from '../../formats/census-csv.ts';
import { interruptible } from '../signals.ts';
import { withProgress } from '../terminal.ts';
import { film } from './film.ts';
import { type Encode, hasFiles } from './outputs.ts';
import type { RunPlan } from './plan.ts';
import { salvageFailedFiles, salvageUnfinishedRun } from './salvage.ts';
import { RecordingStepper } from './stepper.ts';
import { type Run, type Surroundings, startRun } from './under-way.ts';
import { advanceUntilSettled } from './until-settled.ts';

export interface Outcome extends Pick<RecordingStepper, 'seconds' | 'generations'> {
  /** Only with `--until-settled`. */
  readonly settled: Settled | null | undefined;
  /** Only for `census`. */
  readonly census: Census | undefined;
  /** Why a file is missing, if one is. It has been reported. */
  readonly failure: TorusLifeError | undefined;
}

/** Advances the engine and writes all outputs. However that ends, what can be kept of the work is kept. */
export async function execute(engine: Engine, plan: RunPlan, surroundings: Surroundings): Promise<Outcome> {
  const { untilStopped = interruptible } = surroundings;
  const run = await startRun(engine, plan);
  const work = async (signal?: AbortSignal): Promise<Outcome> => {
    const findings = await runToEnd(run, surroundings, signal).catch(async (error: unknown) => {
      await salvageUnfinishedRun(run);
      throw error;
    });
    await salvageFailedFiles(run);
    return { ...findings, failure: run.recorder.failure };
  };
  return hasFiles(plan.outputs) ? untilStopped(work) : work();
}

/** The CSV is finished last, so that it stays untouched if a write is stopped. */
async function runToEnd(run: Run, surroundings: Surroundings, signal?: AbortSignal): Promise<Omit<Outcome, 'failure'>> {
  const { plan, recorder } = run;
  const stepper = new RecordingStepper(run);
  await stepper.writeCopiesIfDue({ signal });
  const advance = plan.options.untilSettled ? advanceUntilSettled : advanceToLastGeneration;
  const settled = await advance(run, stepper, surroundings, signal);
  recorder.reportMissedCopies();
  for (const { name, encode } of plan.outputs.stills) {
    await withProgress(`Writing ${name}`, (progress) => recorder.writeStill(name, encode, { ...progress, signal }));
  }
  const census = plan.command === 'census' ? await recordCensus(run, signal) : undefined;
  recorder.finishRows();
  return { seconds: stepper.seconds, generations: stepper.generations, settled, census };
}

async function recordCensus({ engine, plan, recorder }: Run, signal?: AbortSignal): Promise<Census> {
  const { threads } = plan.options;
  const census = await withProgress('Counting objects', (task) => takeCensus(engine, { ...task, threads, signal }));
  const encode: Encode = () => Readable.from([Buffer.from(censusCsv(census.objects))]);
  for (const name of plan.outputs.tables) await recorder.writeStill(name, encode, { signal });
  return census;
}

function advanceToLastGeneration(
  { engine, plan, recorder }: Run,
  stepper: RecordingStepper,
  { page }: Surroundings,
  signal?: AbortSignal,
): Promise<undefined> {
  const { animation } = plan.outputs;
  return withProgress(`Running ${formatCount(plan.generations)} generations`, async (progress) => {
    const task = { ...progress, signal };
    if (animation) await recorder.writeAnimation(animation.name, film(engine, animation.plan, page, task, stepper));
    // An animation that did not fail has taken the board to the end already.
    await stepper.step(plan.lastGeneration - engine.generation, task);
    return undefined;
  });
}
