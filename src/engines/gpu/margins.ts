/**
 * Keeps each tile's margins (see layout.ts) equal to the cells they mirror, so that the step shader needs no branch.
 *
 * A pass over the whole board advances the margins along with it, and spoils only their outer cells: as many as it has
 * generations. So they last several such passes. A pass over part of the board is followed by a refresh of that part.
 */
import columnsSource from '../../../shaders/sim/margin-columns.frag';
import rowsSource from '../../../shaders/sim/margin-rows.frag';
import { boundingRect, type Rect, wholeRect } from '../../core/geometry.ts';
import type { Shader } from '../../gl/shader.ts';
import type { Slices } from '../../gl/slices.ts';
import { areasAround } from './grid-set.ts';
import { Rewriter } from './passes/rewrite.ts';
import type { Tile, Tiles } from './tiles.ts';

/** Some blocks of a tile's margins: of those at its sides (`width`), or of those at its top and bottom (`height`). */
interface MarginStrip {
  readonly tile: Tile;
  readonly across: 'width' | 'height';
  readonly blocks: Rect;
}

/** The strips that a pass over some areas leaves out of date. */
export interface MarginPlan {
  readonly isWholeBoard: boolean;
  readonly strips: readonly MarginStrip[];
}

export class Margins {
  readonly #tiles: Tiles;
  readonly #rewriter: Rewriter;
  readonly #shaders: Record<MarginStrip['across'], Shader>;
  readonly #everywhere: readonly MarginStrip[];
  readonly #fullDepth: number;
  /** How many cells deep the current textures' margins are right. */
  #depth: number;
  /** Whether passes over the whole board have spoilt margins that a pass over part of it would not refresh. */
  #areWorn = false;

  constructor(tiles: Tiles) {
    const { columns, rows } = tiles.layout;
    this.#tiles = tiles;
    this.#rewriter = new Rewriter(tiles);
    this.#shaders = {
      width: tiles.shader('column margins', columnsSource),
      height: tiles.shader('row margins', rowsSource),
    };
    this.#everywhere = this.#stripsNear([wholeRect(tiles.layout)]);
    this.#fullDepth = Math.min(columns.margin || Infinity, rows.margin || Infinity);
    this.#depth = this.#fullDepth;
  }

  plan(areas: readonly Rect[], isWholeBoard: boolean): MarginPlan {
    return { isWholeBoard, strips: isWholeBoard ? this.#everywhere : this.#stripsNear(areas) };
  }

  /** An edit leaves margins out of date. It also wakes its parcels, so the next plan includes those margins. */
  noteEdit(): void {
    this.#depth = 0;
  }

  async beforePass(slices: Slices, plan: MarginPlan, stride: number): Promise<void> {
    // The parcels that now fall asleep will not be drawn again, so their margins must be right in both textures.
    const mendsAll = this.#areWorn && !plan.isWholeBoard;
    if (mendsAll) await this.#refresh(slices, this.#everywhere, 'other');
    if (mendsAll || this.#depth < stride) {
      await this.#refresh(slices, mendsAll ? this.#everywhere : plan.strips, 'current');
      this.#depth = this.#fullDepth;
    }
    this.#areWorn = plan.isWholeBoard;
  }

  /** Call it after the pass has been drawn into the other textures, and before they become the current ones. */
  async afterPass(slices: Slices, plan: MarginPlan, stride: number): Promise<void> {
    if (plan.isWholeBoard) this.#depth -= stride;
    else await this.#refresh(slices, plan.strips, 'other');
  }

  async #refresh(slices: Slices, strips: readonly MarginStrip[], texture: 'current' | 'other'): Promise<void> {
    const { layout } = this.#tiles;
    for (const { tile, across, blocks } of strips) {
      const [right, down] = across === 'width' ? [1, 0] : [0, 1];
      const before = this.#tiles.at(tile.column - right, tile.row - down);
      await this.#rewriter.rewrite(slices, tile[texture], blocks, this.#shaders[across], {
        before: before[texture],
        after: this.#tiles.at(tile.column + right, tile.row + down)[texture],
        span: tile.rect[across],
        spanBefore: before.rect[across],
        capacity: tile[texture][across] * layout.block[across],
        margin: (across === 'width' ? layout.columns : layout.rows).margin,
      });
    }
  }

  /** The sides come first, so that the top and bottom margins find the corners ready to copy. */
  #stripsNear(changed: readonly Rect[]): MarginStrip[] {
    const { layout } = this.#tiles;
    const reach = Math.max(layout.columns.margin, layout.rows.margin);
    if (reach === 0) return [];
    const reached = areasAround(changed, reach, layout);
    const strips = this.#tiles.all.flatMap((tile) => this.#stripsIn(tile, this.#tiles.partsIn(tile, reached)));
    return ['width', 'height'].flatMap((direction) => strips.filter(({ across }) => across === direction));
  }

  #stripsIn(tile: Tile, parts: readonly Rect[]): MarginStrip[] {
    const { columns, rows, block } = this.#tiles.layout;
    const isAtSide = ({ x, width }: Rect): boolean => x === 0 || x + width === tile.rect.width;
    const isAtEnd = ({ y, height }: Rect): boolean => y === 0 || y + height === tile.rect.height;
    const strips: MarginStrip[] = [];

    const atSides = boundingRect(parts.filter(isAtSide));
    if (atSides && columns.margin > 0) {
      const x = Math.floor(tile.rect.width / block.width);
      const blocks = { ...this.#tiles.blocksUnder(atSides), x, width: tile.current.width - x };
      strips.push({ tile, across: 'width', blocks });
    }
    const atEnds = boundingRect(parts.filter(isAtEnd));
    if (atEnds && rows.margin > 0) {
      const y = Math.floor(tile.rect.height / block.height);
      const { x, width } = isAtSide(atEnds) ? { x: 0, width: tile.current.width } : this.#tiles.blocksUnder(atEnds);
      strips.push({ tile, across: 'height', blocks: { x, y, width, height: tile.current.height - y } });
    }
    return strips;
  }
}
