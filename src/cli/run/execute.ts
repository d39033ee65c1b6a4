import type { Engine } from '../../core/engine.ts';
import type { TorusLifeError } from '../../core/errors.ts';
import type { TaskOptions } from '../../core/task.ts';
import { formatCount } from '../../core/text.ts';
import { pixelFrames } from '../../formats/pictures/frames.ts';
import { encodeGifFrames } from '../../formats/pictures/gif.ts';
import type { PicturePlan } from '../../formats/pictures/plan.ts';
import type { HeadlessPage } from '../browser/page.ts';
import { interruptible } from '../signals.ts';
import { withProgress } from '../terminal.ts';
import { hasFiles } from './outputs.ts';
import type { RunPlan } from './plan.ts';
import { salvageFailedFiles, salvageUnfinishedRun } from './salvage.ts';
import { RecordingStepper } from './stepper.ts';
import { type Run, startRun } from './under-way.ts';

interface Surroundings {
  /** Only a WebM needs it. */
  readonly page?: HeadlessPage;
  /** Runs the part that has work to keep, and gives it the signal to stop. By default that is Ctrl+C. */
  readonly untilStopped?: typeof interruptible;
}

export interface Outcome {
  /** The time spent stepping. */
  readonly seconds: number;
  /** Why a file is missing, if one is. It has been reported. */
  readonly failure: TorusLifeError | undefined;
}

/** Advances the engine and writes all outputs. However that ends, what can be kept of the work is kept. */
export async function execute(engine: Engine, plan: RunPlan, surroundings: Surroundings = {}): Promise<Outcome> {
  const { page, untilStopped = interruptible } = surroundings;
  const run = await startRun(engine, plan);
  const work = async (signal?: AbortSignal): Promise<Outcome> => {
    const seconds = await runToEnd(run, page, signal).catch(async (error: unknown) => {
      await salvageUnfinishedRun(run);
      throw error;
    });
    await salvageFailedFiles(run);
    return { seconds, failure: run.recorder.failure };
  };
  return hasFiles(plan.outputs) ? untilStopped(work) : work();
}

/** Returns the seconds spent stepping. The CSV is finished last, so that it stays untouched if a write is stopped. */
async function runToEnd(run: Run, page: HeadlessPage | undefined, signal: AbortSignal | undefined): Promise<number> {
  const { engine, plan, recorder } = run;
  const { animation, stills } = plan.outputs;
  const stepper = new RecordingStepper(run);
  await withProgress(`Running ${formatCount(plan.generations)} generations`, async (progress) => {
    const task = { ...progress, signal };
    await stepper.writeCopiesIfDue(task);
    if (animation) await recorder.writeAnimation(animation.name, film(stepper, animation.plan, page, task));
    // An animation that did not fail has taken the board to the end already.
    await stepper.step(plan.lastGeneration - engine.generation, task);
  });
  recorder.reportMissedCopies();
  for (const { name, encode } of stills) {
    await withProgress(`Writing ${name}`, (progress) => recorder.writeStill(name, encode, { ...progress, signal }));
  }
  recorder.finishRows();
  return stepper.seconds;
}

async function* film(
  stepper: RecordingStepper,
  plan: PicturePlan,
  page: HeadlessPage | undefined,
  task: TaskOptions,
): AsyncGenerator<Uint8Array> {
  const frames = pixelFrames(stepper, plan, task);
  if (plan.format !== 'webm' || !page) return yield* encodeGifFrames(frames, plan, task);
  await page.call('startVideo', {}, plan);
  for await (const pixels of frames) await page.call('addFrame', {}, pixels);
  yield* await page.call('finishVideo', {});
}
