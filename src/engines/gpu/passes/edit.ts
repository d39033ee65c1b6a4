import seedSource from '../../../../shaders/sim/seed.frag';
import stampSource from '../../../../shaders/sim/stamp.frag';
import type { Bitmap, WriteMode } from '../../../core/bitmap.ts';
import { type Rect, totalArea } from '../../../core/geometry.ts';
import { mix } from '../../../core/mix.ts';
import { type Soup, soupThreshold } from '../../../core/soup.ts';
import type { TaskOptions } from '../../../core/task.ts';
import type { Shader } from '../../../gl/shader.ts';
import { SliceSizer, Slices } from '../../../gl/slices.ts';
import type { Tiles } from '../tiles.ts';
import { Rewriter } from './rewrite.ts';

const ALL = 0xffffffff;

/** Whether a cell lives if it is alive in the tile only, in the stamp only, and in both. */
const LIVES_IF: Record<WriteMode, readonly number[]> = {
  copy: [0, ALL, ALL],
  or: [ALL, ALL, ALL],
  xor: [ALL, ALL, 0],
  erase: [ALL, 0, 0],
};

/** Changes cells of the current generation. It leaves the margins for the next step to refresh. */
export class EditPass {
  readonly #tiles: Tiles;
  readonly #rewriter: Rewriter;
  readonly #stamp: Shader;
  readonly #seed: Shader;
  readonly #stampSizer = new SliceSizer();
  readonly #copySizer = new SliceSizer(2 ** 16);
  #seedSizer = { density: Number.NaN, sizer: new SliceSizer() };

  constructor(tiles: Tiles) {
    this.#tiles = tiles;
    this.#rewriter = new Rewriter(tiles);
    this.#stamp = tiles.shader('stamp', stampSource);
    this.#seed = tiles.shader('seed', seedSource);
  }

  async stamp(region: Rect, cells: Bitmap, mode: WriteMode): Promise<void> {
    const { context, layout } = this.#tiles;
    const slices = new Slices(context, this.#stampSizer);
    for (const { tile, part, offset } of this.#tiles.cut(region)) {
      for (const strip of this.#rewriter.strips(this.#tiles.blocksUnder(part))) {
        const { words, wordsPerRow, height } = cells.crop({
          x: strip.x * layout.block.width - part.x + offset.x,
          y: strip.y * layout.block.height - part.y + offset.y,
          width: strip.width * layout.block.width,
          height: strip.height * layout.block.height,
        });
        const size = { width: wordsPerRow, height };
        const stamp = context.createTexture({ name: 'stamp', format: 'R32UI', ...size, data: words });
        try {
          const uniforms = { stamp, bounds: boundsOf(part), livesIf: LIVES_IF[mode] };
          await this.#rewriter.rewrite(slices, tile.current, strip, this.#stamp, uniforms);
        } finally {
          stamp.dispose();
        }
      }
    }
    await slices.finish();
  }

  /** Takes these areas from a board with the same layout. */
  async copy(source: Tiles, areas: readonly Rect[], task?: TaskOptions): Promise<void> {
    const tiles = this.#tiles;
    const blocks = totalArea(areas.map((area) => tiles.blocksUnder(area)));
    const slices = new Slices(tiles.context, this.#copySizer, task, (work) => work / blocks);
    for (const tile of tiles.all) {
      await slices.draw(this.#rewriter.copy, {
        target: tile.current,
        areas: tiles.partsIn(tile, areas).map((part) => tiles.blocksUnder(part)),
        uniforms: { tile: source.at(tile.column, tile.row).current, firstBlock: [0, 0] },
      });
    }
    await slices.finish();
  }

  async seed(regions: readonly Rect[], soup: Soup, task: TaskOptions): Promise<void> {
    // Each density needs its own slice size: 1/2 takes one round of the shader's loop, and 1/3 about ten.
    if (this.#seedSizer.density !== soup.density)
      this.#seedSizer = { density: soup.density, sizer: new SliceSizer(2 ** 12) };
    let cellsDone = 0;
    const progress = (): number => cellsDone / totalArea(regions);
    const slices = new Slices(this.#tiles.context, this.#seedSizer.sizer, task, progress);
    for (const { tile, part } of regions.flatMap((region) => [...this.#tiles.cut(region)])) {
      const uniforms = {
        tileOrigin: [tile.rect.x, tile.rect.y],
        bounds: boundsOf(part),
        seedKeys: [mix(soup.seed), mix(~soup.seed)],
        threshold: soupThreshold(soup.density) >>> 0,
        certain: soup.density === 1 ? ALL : 0,
      };
      const strips = this.#rewriter.strips(this.#tiles.blocksUnder(part));
      for (const strip of strips) {
        await this.#rewriter.rewrite(slices, tile.current, strip, this.#seed, uniforms);
        cellsDone += (part.width * part.height) / strips.length;
      }
    }
    await slices.finish();
  }
}

function boundsOf({ x, y, width, height }: Rect): number[] {
  return [x, y, x + width, y + height];
}
