import activitySource from '../../../../shaders/sim/activity.frag';
import countSource from '../../../../shaders/sim/count.frag';
import hashSource from '../../../../shaders/sim/hash.frag';
import { boundingRect, intersect, type Rect } from '../../../core/geometry.ts';
import type { TaskOptions } from '../../../core/task.ts';
import type { Shader } from '../../../gl/shader.ts';
import { Pace, Slices, totalArea } from '../../../gl/slices.ts';
import type { Texture } from '../../../gl/texture.ts';
import { forEachRegion, regionsUnder } from '../regions.ts';
import type { Tile, Tiles } from '../tiles.ts';

type SurveyShader = Shader<{
  readonly tile: Texture;
  readonly other: Texture;
  readonly tileRect: readonly number[];
  readonly regionSize: number;
}>;

/** The shaders say what their two numbers mean. */
const SURVEYS = {
  activity: [activitySource, {}],
  population: [countSource, { CHANGES: 0 }],
  changes: [countSource, { CHANGES: 1 }],
  hash: [hashSource, {}],
} as const;

export type SurveyKind = keyof typeof SURVEYS;

/** Sums up regions on the GPU, and reads back two numbers for each. */
export class SurveyPass {
  readonly #tiles: Tiles;
  readonly #shader: SurveyShader;
  readonly #pace = new Pace();

  constructor(tiles: Tiles, kind: SurveyKind) {
    const [source, defines] = SURVEYS[kind];
    this.#tiles = tiles;
    this.#shader = tiles.shader(`${kind} survey`, source, defines);
  }

  /** Reports on each region in `areas`, once all are done. */
  async run(
    areas: readonly Rect[],
    report: (region: number, first: number, second: number) => void,
    task?: TaskOptions,
  ): Promise<void> {
    const { context, layout, summaries } = this.#tiles;
    const regions = areas.map((area) => regionsUnder(layout, area));
    const bounds = boundingRect(regions);
    if (!bounds) return;

    const blocksPerRegion = layout.regionSize ** 2 / (layout.block.width * layout.block.height);
    const allWork = totalArea(regions) * blocksPerRegion;
    const slices = new Slices(context, this.#pace, task, (work) => work / allWork);
    for (const tile of this.#tiles.all) {
      const { x, y, width, height } = tile.rect;
      const uniforms = {
        tile: tile.current,
        other: tile.other,
        tileRect: [x, y, width, height],
        regionSize: layout.regionSize,
      };
      await slices.draw(
        this.#shader,
        { target: summaries, areas: this.#regionsIn(tile, areas), uniforms },
        blocksPerRegion,
      );
    }
    const [values] = await Promise.all([context.read(summaries, bounds), slices.finish()]);
    for (const area of areas) {
      forEachRegion(layout, area, (region, column, row) => {
        const index = 4 * ((row - bounds.y) * bounds.width + column - bounds.x);
        report(region, values[index] ?? 0, values[index + 1] ?? 0);
      });
    }
  }

  #regionsIn({ rect }: Tile, areas: readonly Rect[]): Rect[] {
    return areas.flatMap((area) => {
      const part = intersect(area, rect);
      return part ? [regionsUnder(this.#tiles.layout, part)] : [];
    });
  }
}
