import type { Engine } from '../../core/engine.ts';
import { stageOf, type TaskOptions } from '../../core/task.ts';
import { generationsBefore, type PicturePlan } from './plan.ts';
import { pixelFrame } from './raster.ts';

export type FrameSource = Pick<Engine, 'read' | 'step'>;

/**
 * An animation's frames, a byte a pixel, stepping `source` from each to the next.
 * `stepper` advances `source`, for a caller who records the run or has a quicker way.
 */
export async function* pixelFrames(
  source: FrameSource,
  plan: PicturePlan,
  task: TaskOptions,
  stepper: Pick<Engine, 'step'> = source,
): AsyncGenerator<Uint8Array> {
  for (let frame = 0, done = 0; frame < plan.frames; frame++) {
    const part = stageOf(task, frame / plan.frames, (frame + 1) / plan.frames);
    const due = generationsBefore(frame, plan);
    if (due > done) await stepper.step(due - done, stageOf(part, 0, 0.5));
    done = due;
    yield await pixelFrame(source, plan, stageOf(part, 0.5, 1));
    part.onProgress?.(1);
  }
}
