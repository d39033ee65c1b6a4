import type { Engine, EngineFactory } from '../../core/engine.ts';
import { copyWindow } from '../../core/new-engine.ts';
import { stageOf, type TaskOptions } from '../../core/task.ts';
import { type FrameSource, pixelFrames } from './frames.ts';
import type { ColorFrame, FilePlan, PictureFormat, PicturePlan } from './plan.ts';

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
  stepper?: Pick<Engine, 'step'>,
): AsyncGenerator<Uint8Array> {
  const frames = pixelFrames(source, plan, task, stepper);
  switch (plan.format) {
    case 'png':
      return yield* (await import('./png.ts')).encodePng(source, plan, task);
    case 'gif':
      return yield* (await import('./gif.ts')).encodeGifFrames(frames, plan, task);
    case 'webm':
      return yield* (await import('./webm.ts')).encodeWebmFrames(frames, plan);
  }
}

/** Like `encodePicture`, for frames that the caller draws. */
export async function* encodeColorPicture(
  frames: AsyncIterable<ColorFrame>,
  plan: FilePlan,
  task: TaskOptions,
): AsyncGenerator<Uint8Array> {
  switch (plan.format) {
    case 'png':
      for await (const frame of frames) yield* (await import('./png.ts')).encodeColorPng(frame, plan, task);
      return;
    case 'gif':
      return yield* (await import('./gif.ts')).encodeColorGif(frames, plan, task);
    case 'webm':
      return yield* (await import('./webm.ts')).encodeColorWebm(frames, plan);
  }
}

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
  stepperOf?: (copy: Engine) => Pick<Engine, 'step'>,
): AsyncGenerator<Uint8Array> {
  const { region, generations } = plan;
  if (generations === 0) return yield* encodePicture(engine, plan, task);

  const { copy, window } = await copyWindow(engine, region, generations, createEngine, stageOf(task, 0, COPYING_SHARE));
  try {
    yield* encodePicture(copy, { ...plan, region: window }, stageOf(task, COPYING_SHARE, 1), stepperOf?.(copy));
  } finally {
    copy.dispose();
  }
}
