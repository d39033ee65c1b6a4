import type { TaskOptions } from '../../core/task.ts';
import { type FrameSource, pixelFrames } from './frames.ts';
import type { PictureFormat, PicturePlan } from './plan.ts';

export const MEDIA_TYPES: Readonly<Record<PictureFormat, string>> = {
  png: 'image/png',
  gif: 'image/gif',
  webm: 'video/webm',
};

/**
 * The bytes of the file, in pieces. An animation advances `source` by the plan's generations, and WebM needs a
 * browser. Each encoder is loaded when it is first used.
 */
export async function* encodePicture(
  source: FrameSource,
  plan: PicturePlan,
  task: TaskOptions = {},
): AsyncGenerator<Uint8Array> {
  switch (plan.format) {
    case 'png':
      return yield* (await import('./png.ts')).encodePng(source, plan, task);
    case 'gif':
      return yield* (await import('./gif.ts')).encodeGifFrames(pixelFrames(source, plan, task), plan, task);
    case 'webm':
      return yield* (await import('./webm.ts')).encodeWebmFrames(pixelFrames(source, plan, task), plan);
  }
}
