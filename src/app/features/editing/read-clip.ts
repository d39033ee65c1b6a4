import { BAND_HEIGHT, type Patch } from '../../../core/board.ts';
import type { Engine } from '../../../core/engine.ts';
import { cutAlongGrid, type Rect, translate, wholeRect } from '../../../core/geometry.ts';
import { Breather, type TaskOptions } from '../../../core/task.ts';
import { Clip } from './clip.ts';

/** Reads a region band by band, so that one with too many live cells is refused early, however large it is. */
export function readClip(engine: Engine, region: Rect, task?: TaskOptions): Promise<Clip> {
  async function* bands(): AsyncGenerator<Patch> {
    const breather = new Breather(task);
    for (const band of cutAlongGrid(wholeRect(region), { width: region.width, height: BAND_HEIGHT })) {
      await breather.breathe(band.y / region.height);
      yield { x: 0, y: band.y, cells: await engine.read(translate(band, region.x, region.y)) };
    }
  }
  return Clip.gather(region, bands());
}
