import countSource from '../../../../shaders/sim/count.frag';
import hashSource from '../../../../shaders/sim/hash.frag';
import { boundingRect, clipAreas, type Rect, totalArea } from '../../../core/geometry.ts';
import type { TaskOptions } from '../../../core/task.ts';
import type { Shader } from '../../../gl/shader.ts';
import { SliceSizer, Slices } from '../../../gl/slices.ts';
import { forEachSector, sectorsUnder } from '../sectors.ts';
import type { Tiles } from '../tiles.ts';

/** Each shader says what its two numbers mean. */
const SURVEYS = {
  population: countSource,
  hash: hashSource,
} as const;

/** Sums up sectors on the GPU, and reads back two numbers for each. */
export class SurveyPass {
  readonly #tiles: Tiles;
  readonly #shader: Shader;
  readonly #sizer = new SliceSizer();

  constructor(tiles: Tiles, kind: keyof typeof SURVEYS) {
    this.#tiles = tiles;
    this.#shader = tiles.shader(`${kind} survey`, SURVEYS[kind]);
  }

  /** Calls `report` for each sector in `areas`, but only when all are done, so a cancelled survey reports nothing. */
  async run(
    areas: readonly Rect[],
    report: (sector: number, first: number, second: number) => void,
    task?: TaskOptions,
  ): Promise<void> {
    const { context, layout, summaries } = this.#tiles;
    const sectors = areas.map((area) => sectorsUnder(layout, area));
    const bounds = boundingRect(sectors);
    if (!bounds) return;

    const blocksPerSector = layout.sectorSize ** 2 / (layout.block.width * layout.block.height);
    const allWork = totalArea(sectors) * blocksPerSector;
    const slices = new Slices(context, this.#sizer, task, (work) => work / allWork);
    for (const tile of this.#tiles.all) {
      const { x, y, width, height } = tile.rect;
      const uniforms = {
        tile: tile.current,
        tileRect: [x, y, width, height],
        sectorSize: layout.sectorSize,
      };
      const inTile = clipAreas(areas, tile.rect).map((part) => sectorsUnder(layout, part));
      await slices.draw(this.#shader, { target: summaries, areas: inTile, uniforms }, blocksPerSector);
    }
    const [values] = await Promise.all([context.read(summaries, bounds), slices.finish()]);
    for (const area of areas) {
      forEachSector(layout, area, (sector, column, row) => {
        const index = 4 * ((row - bounds.y) * bounds.width + column - bounds.x);
        report(sector, values[index] ?? 0, values[index + 1] ?? 0);
      });
    }
  }
}
