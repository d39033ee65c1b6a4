import { type Board, readInBands } from '../../core/board.ts';
import { copyBoard } from '../../core/copy.ts';
import type { Engine, EngineFactory } from '../../core/engine.ts';
import { type Rect, translate } from '../../core/geometry.ts';
import { stageOf, type TaskOptions } from '../../core/task.ts';
import { encodePicture } from './picture.ts';
import type { PicturePlan } from './plan.ts';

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

  const reach = (start: number, length: number, boardLength: number): [start: number, length: number] =>
    length + 2 * generations < boardLength ? [start - generations, length + 2 * generations] : [0, boardLength];
  const [x, width] = reach(region.x, region.width, engine.width);
  const [y, height] = reach(region.y, region.height, engine.height);
  const copy = await copyBoard(partOf(engine, { x, y, width, height }), createEngine, stageOf(task, 0, COPYING_SHARE));
  try {
    yield* encodePicture(copy, { ...plan, region: translate(region, -x, -y) }, stageOf(task, COPYING_SHARE, 1));
  } finally {
    copy.dispose();
  }
}

function partOf(engine: Engine, area: Rect): Board {
  return {
    width: area.width,
    height: area.height,
    rule: engine.rule,
    generation: engine.generation,
    bands: (task) => readInBands(area, (band) => engine.read(translate(band, area.x, area.y)), task),
  };
}
