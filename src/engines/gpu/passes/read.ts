import { Bitmap } from '../../../core/bitmap.ts';
import { cutAlongGrid, type Rect, type Size, translate } from '../../../core/geometry.ts';
import { ROWS_PER_QUAD, type TileLayout } from '../layout.ts';
import type { Tiles } from '../tiles.ts';

/** The most cells that are read back at once, which is 4 MiB. */
const PIECE: Size = { width: 2 ** 17, height: 2 ** 8 };

/** Reads `region` with readPixels, except what `liveBounds` knows to be empty. */
export async function readCells(tiles: Tiles, region: Rect, liveBounds: (area: Rect) => Rect | null): Promise<Bitmap> {
  const { block } = tiles.layout;
  const cells = new Bitmap(region.width, region.height);
  for (const { tile, part, offset } of tiles.cut(region)) {
    for (const piece of cutAlongGrid(part, pieceSize(part))) {
      const live = liveBounds(translate(piece, tile.rect.x, tile.rect.y));
      if (!live) continue;
      const wanted = translate(live, -tile.rect.x, -tile.rect.y);
      const blocks = tiles.blocksUnder(wanted);
      const read = unpack(tiles.layout, blocks, await tiles.context.read(tile.current, blocks));
      const inRead = translate(wanted, -blocks.x * block.width, -blocks.y * block.height);
      cells.write({ x: wanted.x - part.x + offset.x, y: wanted.y - part.y + offset.y }, read.crop(inRead));
    }
  }
  return cells;
}

/** A narrow part is read more rows at a time, so that it does not wait for the GPU more often than a wide one. */
function pieceSize(part: Rect): Size {
  return { width: PIECE.width, height: PIECE.height * Math.max(1, Math.floor(PIECE.width / 2 / part.width)) };
}

/** Reorders the texels, which are read layer by layer, into a bitmap's rows of words. */
function unpack({ layers, block }: TileLayout, blocks: Rect, texels: Uint32Array): Bitmap {
  const cells = new Bitmap(blocks.width * block.width, blocks.height * block.height);
  const { words } = cells;
  let index = 0;
  for (let layer = 0; layer < layers; layer++) {
    for (let blockRow = 0; blockRow < blocks.height; blockRow++) {
      const first = (blockRow * block.height + layer * ROWS_PER_QUAD) * blocks.width;
      for (let column = 0; column < blocks.width; column++) {
        for (let row = 0; row < ROWS_PER_QUAD; row++) words[first + row * blocks.width + column] = texels[index++] ?? 0;
      }
    }
  }
  return cells;
}
