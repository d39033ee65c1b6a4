import columnsSource from '../../../../shaders/sim/margin-columns.frag';
import rowsSource from '../../../../shaders/sim/margin-rows.frag';
import { boundingRect, type Rect } from '../../../core/geometry.ts';
import type { Shader } from '../../../gl/shader.ts';
import type { Slices } from '../../../gl/slices.ts';
import type { Texture } from '../../../gl/texture.ts';
import { areasAround } from '../sectors.ts';
import type { Tile, Tiles } from '../tiles.ts';
import { type BlockUniforms, Rewriter } from './rewrite.ts';

type MarginUniforms = {
  readonly before: Texture;
  readonly after: Texture;
  readonly span: number;
  readonly spanBefore: number;
  readonly capacity: number;
  readonly margin: number;
};

/** A stretch of a tile's margins: those at its sides (`width`), or those at its top and bottom (`height`). */
export interface MarginJob {
  readonly tile: Tile;
  readonly across: 'width' | 'height';
  readonly blocks: Rect;
}

/** Keeps the margins (see layout.ts) equal to the cells they mirror, so that the step shader needs no branch. */
export class MarginPass {
  readonly #tiles: Tiles;
  readonly #rewriter: Rewriter;
  readonly #shaders: Record<MarginJob['across'], Shader<MarginUniforms & BlockUniforms>>;

  constructor(tiles: Tiles) {
    this.#tiles = tiles;
    this.#rewriter = new Rewriter(tiles);
    this.#shaders = {
      width: tiles.shader('column margins', columnsSource),
      height: tiles.shader('row margins', rowsSource),
    };
  }

  /** What to refresh after drawing over `changed`. Columns go first: the rows then carry the corners along. */
  plan(changed: readonly Rect[]): MarginJob[] {
    const { layout } = this.#tiles;
    const reach = Math.max(layout.columns.margin, layout.rows.margin);
    if (reach === 0) return [];
    const reached = areasAround(changed, reach, layout);
    const jobs = this.#tiles.all.flatMap((tile) => this.#jobsFor(tile, this.#tiles.partsIn(tile, reached)));
    return [...jobs.filter(({ across }) => across === 'width'), ...jobs.filter(({ across }) => across === 'height')];
  }

  async refresh(slices: Slices, jobs: readonly MarginJob[], role: 'current' | 'other'): Promise<void> {
    const { layout } = this.#tiles;
    for (const { tile, across, blocks } of jobs) {
      const [right, down] = across === 'width' ? [1, 0] : [0, 1];
      const before = this.#tiles.at(tile.column - right, tile.row - down);
      await this.#rewriter.rewrite(slices, tile[role], blocks, this.#shaders[across], {
        before: before[role],
        after: this.#tiles.at(tile.column + right, tile.row + down)[role],
        span: tile.rect[across],
        spanBefore: before.rect[across],
        capacity: tile[role][across] * layout.block[across],
        margin: (across === 'width' ? layout.columns : layout.rows).margin,
      });
    }
  }

  #jobsFor(tile: Tile, parts: readonly Rect[]): MarginJob[] {
    const { columns, rows, block } = this.#tiles.layout;
    const isAtSide = ({ x, width }: Rect): boolean => x === 0 || x + width === tile.rect.width;
    const isAtEnd = ({ y, height }: Rect): boolean => y === 0 || y + height === tile.rect.height;
    const jobs: MarginJob[] = [];

    const atSides = boundingRect(parts.filter(isAtSide));
    if (atSides && columns.margin > 0) {
      const x = Math.floor(tile.rect.width / block.width);
      const blocks = { ...this.#tiles.blocksUnder(atSides), x, width: tile.current.width - x };
      jobs.push({ tile, across: 'width', blocks });
    }
    const atEnds = boundingRect(parts.filter(isAtEnd));
    if (atEnds && rows.margin > 0) {
      const y = Math.floor(tile.rect.height / block.height);
      const { x, width } = isAtSide(atEnds) ? { x: 0, width: tile.current.width } : this.#tiles.blocksUnder(atEnds);
      jobs.push({ tile, across: 'height', blocks: { x, y, width, height: tile.current.height - y } });
    }
    return jobs;
  }
}
