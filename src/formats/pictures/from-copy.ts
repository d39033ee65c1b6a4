import { copyWindow } from '../../core/copy.ts';
import type { Engine, EngineFactory } from '../../core/engine.ts';
import { stageOf, type TaskOptions } from '../../core/task.ts';
import { encodePicture } from './picture.ts';
import type { PicturePlan } from './plan.ts';

/** How much of the progress bar goes to making the copy. */
const COPYING_SHARE = 0.05;

/**
 * Like `encodePicture`, but leaves `engine` as it is. Only the cells that can reach the picture in time are copied
 * and run, so filming a corner of a huge board costs what the corner does.
 */
export async function* encodePictureFromCopy(
  engine: Engine,
  createEngine: EngineFactory,
  plan: PicturePlan,
  task: TaskOptions = {},
): AsyncGenerator<Uint8Array> {
  const { region, generations } = plan;
  if (generations === 0) return yield* encodePicture(engine, plan, task);

  const { copy, window } = await copyWindow(engine, region, generations, createEngine, stageOf(task, 0, COPYING_SHARE));
  try {
    yield* encodePicture(copy, { ...plan, region: window }, stageOf(task, COPYING_SHARE, 1));
  } finally {
    copy.dispose();
  }
}
