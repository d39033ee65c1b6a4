import { DeviceError } from '../../core/errors.ts';
import { clipAreas, cutAtEdges, gridUnder, type Point, type Rect, translate, wrap } from '../../core/geometry.ts';
import { formatBytes, formatSize } from '../../core/text.ts';
import type { GlContext } from '../../gl/context.ts';
import { type Defines, Shader } from '../../gl/shader.ts';
import type { Texture, TextureSpec } from '../../gl/texture.ts';
import type { TileTextures } from './board-textures.ts';
import type { CircuitChoice } from './circuit-choice.ts';
import { blockTexture, layoutBytes, scratchTextures, surveyTexture, type TileLayout } from './layout.ts';

export interface Tile extends TileTextures {
  readonly column: number;
  readonly row: number;
  current: Texture;
  other: Texture;
}

/** The form of the step shader that suits the device. */
interface StepVariant {
  readonly sharesEdges: boolean;
  readonly choice: CircuitChoice;
}

/** All of one board's textures: two for each tile, and a few small ones that the passes work in. */
export class Tiles {
  readonly context: GlContext;
  readonly layout: TileLayout;
  readonly variant: StepVariant;
  readonly all: readonly Tile[];
  readonly scratch: { readonly wide: Texture; readonly tall: Texture };
  /** Surveys draw into this, one texel for each sector. */
  readonly summaries: Texture;
  /** These two are described in `BoardTextures`. Whoever draws into the tiles keeps them true. */
  revision = 0;
  holdsGenerationBefore = false;
  readonly #textures: Texture[] = [];

  constructor(context: GlContext, layout: TileLayout, variant: StepVariant) {
    this.context = context;
    this.layout = layout;
    this.variant = variant;
    const create = (spec: TextureSpec): Texture => {
      const texture = context.createTexture(spec);
      this.#textures.push(texture);
      return texture;
    };
    this.summaries = create(surveyTexture(layout));
    const { wide, tall } = scratchTextures(layout);
    this.scratch = { wide: create(wide), tall: create(tall) };
    this.all = layout.rows.tiles.flatMap((down, row) =>
      layout.columns.tiles.map((across, column) => {
        const spec = blockTexture(layout, `tile ${column}, ${row}`, across.blocks, down.blocks);
        const rect = { x: across.start, y: down.start, width: across.span, height: down.span };
        return { column, row, rect, current: create(spec), other: create(spec) };
      }),
    );
  }

  /** Makes a shader that reads or writes these tiles through shaders/lib/board.glsl. */
  shader(name: string, fragment: string, defines?: Defines): Shader {
    return new Shader({ name, fragment, defines: { ...defines, LAYERS: this.layout.layers } });
  }

  /** Columns and rows wrap round the torus. */
  at(column: number, row: number): Tile {
    const columns = this.layout.columns.tiles.length;
    const found = this.all[wrap(row, this.layout.rows.tiles.length) * columns + wrap(column, columns)];
    if (!found) throw new RangeError(`There is no tile at ${column}, ${row}.`);
    return found;
  }

  /** The parts of the areas that lie in a tile, measured from the tile's corner. */
  partsIn(tile: Tile, areas: readonly Rect[]): Rect[] {
    return clipAreas(areas, tile.rect).map((part) => translate(part, -tile.rect.x, -tile.rect.y));
  }

  /** Cuts a region into parts, each measured from its tile's corner. `offset` is where a part starts in the region. */
  *cut(region: Rect): Generator<{ tile: Tile; part: Rect; offset: Point }> {
    for (const { onBoard, offset } of cutAtEdges(region, this.layout)) {
      for (const tile of this.all) {
        for (const part of this.partsIn(tile, [onBoard])) {
          const x = offset.x + tile.rect.x + part.x - onBoard.x;
          yield { tile, part, offset: { x, y: offset.y + tile.rect.y + part.y - onBoard.y } };
        }
      }
    }
  }

  /** The blocks that hold these cells of a tile. A draw runs one fragment for each. */
  blocksUnder(cells: Rect): Rect {
    return gridUnder(cells, this.layout.block);
  }

  /** Makes the other textures the current ones, once a pass of `stride` generations has filled them. */
  swap(stride: number): void {
    for (const tile of this.all) [tile.current, tile.other] = [tile.other, tile.current];
    this.revision++;
    this.holdsGenerationBefore = stride === 1;
  }

  dispose(): void {
    for (const texture of this.#textures) texture.dispose();
  }

  /** Empties both ping-pong textures. The first time, this is when the driver commits their memory. */
  async clear(): Promise<void> {
    const { gl } = this.context;
    for (const tile of this.all) {
      tile.current.clear();
      tile.other.clear();
      await this.context.finish();
      if (gl.getError() === gl.OUT_OF_MEMORY) {
        const need = formatBytes(layoutBytes(this.layout));
        throw new DeviceError(`The GPU has no room for a ${formatSize(this.layout)} board, which takes ${need}.`);
      }
    }
  }
}
