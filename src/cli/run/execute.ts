import { Readable } from 'node:stream';
import { takeCensus } from '../../analysis/census/census.ts';
import type { Census } from '../../analysis/census/objects.ts';
import type { Settled } from '../../analysis/settling/settled.ts';
import type { Engine, EngineFactory } from '../../core/engine.ts';
import type { TorusLifeError } from '../../core/errors.ts';
import { copyEngine } from '../../core/new-engine.ts';
import type { TaskOptions } from '../../core/task.ts';
import { formatCount } from '../../core/text.ts';
import { censusCsv } from '../../formats/census-csv.ts';
import { type FrameSource, pixelFrames } from '../../formats/pictures/frames.ts';
import { encodeGifFrames } from '../../formats/pictures/gif.ts';
import { type PicturePlan, planPicture } from '../../formats/pictures/plan.ts';
import type { HeadlessPage } from '../browser/page.ts';
import { interruptible } from '../signals.ts';
import { withProgress } from '../terminal.ts';
import { type Encode, hasFiles } from './outputs.ts';
import type { RunPlan } from './plan.ts';
import { salvageFailedFiles, salvageUnfinishedRun } from './salvage.ts';
import { RecordingStepper } from './stepper.ts';
import { type Run, startRun } from './under-way.ts';
import { stepUntilSettled } from './until-settled.ts';

interface Surroundings {
  /** What made the engine. */
  readonly createEngine: EngineFactory;
  /** Only a WebM needs it. */
  readonly page?: HeadlessPage;
  /** Runs the part that has work to keep, and gives it the signal to stop. By default that is Ctrl+C. */
  readonly untilStopped?: typeof interruptible;
}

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
    if (animation) await recorder.writeAnimation(animation.name, film(stepper, animation.plan, page, task));
    // An animation that did not fail has taken the board to the end already.
    await stepper.step(plan.lastGeneration - engine.generation, task);
    return undefined;
  });
}

/** Frames cannot be taken back, so an animation is made afterwards, from a copy of the first board. */
async function advanceUntilSettled(
  run: Run,
  stepper: RecordingStepper,
  { createEngine, page }: Surroundings,
  signal?: AbortSignal,
): Promise<Settled | null> {
  const { engine, plan, recorder } = run;
  const { animation } = plan.outputs;
  const first = animation && (await copyEngine(engine, createEngine, { signal }));
  const settled = await withProgress(`Running up to ${formatCount(plan.generations)} generations`, (progress) =>
    stepUntilSettled(run, stepper, createEngine, { ...progress, signal }),
  );
  if (!first) return settled;
  const generations = engine.generation - first.generation;
  const shortened = planPicture(animation.plan.format, first, { ...plan.options, generations });
  await withProgress(`Writing ${animation.name}`, (progress) =>
    recorder.writeAnimation(animation.name, film(first, shortened, page, { ...progress, signal })),
  ).finally(() => first.dispose());
  return settled;
}

async function* film(
  source: FrameSource,
  plan: PicturePlan,
  page: HeadlessPage | undefined,
  task: TaskOptions,
): AsyncGenerator<Uint8Array> {
  const frames = pixelFrames(source, plan, task);
  if (plan.format !== 'webm' || !page) return yield* encodeGifFrames(frames, plan, task);
  await page.call('startVideo', {}, plan);
  for await (const pixels of frames) await page.call('addFrame', {}, pixels);
  yield* await page.call('finishVideo', {});
}
