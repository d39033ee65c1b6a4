import type { Engine } from '../../core/engine.ts';
import type { TaskOptions } from '../../core/task.ts';
import { type FrameSource, pixelFrames } from '../../formats/pictures/frames.ts';
import { encodeGifFrames } from '../../formats/pictures/gif.ts';
import type { PicturePlan } from '../../formats/pictures/plan.ts';
import type { HeadlessPage } from '../browser/page.ts';

/** The bytes of a GIF or a WebM. Taking them advances `source`, through `stepper` if there is one. */
export async function* film(
  source: FrameSource,
  plan: PicturePlan,
  page: HeadlessPage | undefined,
  task: TaskOptions,
  stepper?: Pick<Engine, 'step'>,
): AsyncGenerator<Uint8Array> {
  const frames = pixelFrames(source, plan, task, stepper);
  if (plan.format !== 'webm' || !page) return yield* encodeGifFrames(frames, plan, task);
  await page.call('startVideo', {}, plan);
  for await (const pixels of frames) await page.call('addFrame', {}, pixels);
  yield* await page.call('finishVideo', {});
}
