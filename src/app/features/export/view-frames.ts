import { readRegionInBands } from '../../../core/board.ts';
import type { Engine, EngineFactory } from '../../../core/engine.ts';
import { totalArea, wholeRect, withMargin } from '../../../core/geometry.ts';
import { copyEngine, fillNewEngine } from '../../../core/new-engine.ts';
import { stageOf, type TaskOptions } from '../../../core/task.ts';
import { type ColorFrame, type FilePlan, generationsBefore } from '../../../formats/pictures/plan.ts';
import type { App } from '../../app.ts';
import { cellsInView } from './framing.ts';
import type { Shot, Shots } from './shot.ts';

/** A cell's colour may depend on others this far away, as that of activity does. */
const COLORING_REACH = 64;
/** Copying more of the board than this is quicker in one piece. */
const LARGEST_PART = 1 / 4;

/**
 * The frames of a picture of the view, drawn as the screen would draw them. The first is of `engine` itself, which still
 * knows its births and deaths. The others are of a copy.
 */
export async function* viewFrames(
  { simulation, viewer }: Pick<App, 'simulation' | 'viewer'>,
  engine: Engine,
  shots: Shots,
  plan: FilePlan,
  task: TaskOptions,
): AsyncGenerator<ColorFrame> {
  const recording = viewer.renderer.value.record({ focus: { x: 0.5, y: 0.5 } });
  const start = engine.generation;
  let copy: Engine | undefined;
  try {
    for (let frame = 0; frame < plan.frames; frame++) {
      task.signal?.throwIfAborted();
      const part = stageOf(task, frame / plan.frames, (frame + 1) / plan.frames);
      const generation = start + generationsBefore(frame, plan);
      if (generation > start) {
        copy ??= await copyWhatWillShow(engine, shots(start, 0), plan, simulation.createEngine, stageOf(part, 0, 0));
        // Only a single step leaves the generation before, from which births and deaths are told.
        await simulation.jumper.advance(copy, generation - copy.generation - 1, stageOf(part, 0, 0.5));
        await copy.step(1, { signal: task.signal });
      }
      const { camera, torus } = shots(generation, frame / plan.frames);
      yield (await recording.frame(copy ?? engine, camera, torus)).data;
      part.onProgress?.(1);
    }
  } finally {
    recording.dispose();
    copy?.dispose();
  }
}

/**
 * A copy of the same size. For a close view it has only the cells that can reach the picture in time, so that filming a
 * corner of a huge soup does not run all of it. From afar, the contrast depends on the whole board.
 */
function copyWhatWillShow(
  engine: Engine,
  { camera, torus }: Shot,
  { generations }: FilePlan,
  createEngine: EngineFactory,
  task: TaskOptions,
): Promise<Engine> {
  // Light may come from one side while the camera follows a spaceship towards it.
  const area = withMargin(cellsInView(camera), 2 * generations + COLORING_REACH, engine);
  const isSmall = totalArea([area]) <= LARGEST_PART * totalArea([wholeRect(engine)]);
  if (torus || camera.scale < 1 || !isSmall) return copyEngine(engine, createEngine, task);
  return fillNewEngine(createEngine, engine, task, async (copy) => {
    for await (const { x, y, cells } of readRegionInBands(engine, area, task)) {
      await copy.write({ x: area.x + x, y: area.y + y }, cells);
    }
  });
}
