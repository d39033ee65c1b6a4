/**
 * How a board is cut into tiles, each small enough for a texture. shaders/lib/board.glsl says how a tile lies in it.
 *
 * REPEAT sampling joins a texture's edges. If the board fits one texture along an axis, in whole blocks, that alone
 * makes the torus. Along any other axis each tile has two margins that mirror its neighbours (itself, if it is alone):
 * one right after its own cells, and one at the far end of the texture, which REPEAT puts right before them.
 */
import { CELLS_PER_WORD } from '../../core/bitmap.ts';
import { clamp, type Size } from '../../core/geometry.ts';
import { type TextureSpec, textureBytes } from '../../gl/texture.ts';
import type { Tuning } from './tuning.ts';

/** A texel is a quad: four rows of 32 cells. */
export const ROWS_PER_QUAD = 4;
/** In cells. It is enough for four passes of four generations between refreshes. */
const WIDEST_MARGIN = 16;
/** 4×4 blocks. Rasterizers shade fragments in groups of about that size, so a smaller parcel would cost as much. */
const LARGEST_PARCEL: Size = { width: 128, height: 64 };

/** Where one row or column of tiles lies along its axis. */
interface TileExtent {
  /** Where its own cells start on the board: a multiple of the sector size. */
  readonly start: number;
  /** How many cells are its own. */
  readonly span: number;
  /** The length of its textures, margins included. */
  readonly blocks: number;
}

interface TileAxis {
  readonly tiles: readonly TileExtent[];
  /** The cells in each margin; 0 where REPEAT alone makes the torus. */
  readonly margin: number;
}

export interface TileLayout extends Size {
  readonly layers: number;
  /** The cells that one fragment writes. */
  readonly block: Size;
  readonly columns: TileAxis;
  readonly rows: TileAxis;
  readonly sectorSize: number;
  /** How many sectors the board has across and down. */
  readonly sectors: Size;
  /** The cells that are computed or skipped as one: whole blocks, and a whole number of them to a sector. */
  readonly parcel: Size;
  /** The most generations that one pass may advance. A margin cannot be wider than the board it mirrors. */
  readonly longestStride: number;
}

export function layOut({ width, height }: Size, tuning: Tuning): TileLayout {
  const { layers, sectorSize } = tuning;
  const block = { width: CELLS_PER_WORD, height: ROWS_PER_QUAD * layers };
  const columns = splitAxis(width, block.width, tuning.tileSide, sectorSize);
  const mostRows = Math.min(tuning.tileSide, Math.floor(tuning.tileTexels / layers / mostBlocks(columns)));
  return {
    width,
    height,
    layers,
    block,
    columns,
    rows: splitAxis(height, block.height, mostRows, sectorSize),
    sectorSize,
    sectors: { width: Math.ceil(width / sectorSize), height: Math.ceil(height / sectorSize) },
    parcel: {
      width: clamp(sectorSize / 2, block.width, LARGEST_PARCEL.width),
      height: clamp(sectorSize / 4, block.height, LARGEST_PARCEL.height),
    },
    longestStride: Math.min(tuning.generationsPerPass, width, height),
  };
}

function splitAxis(length: number, blockLength: number, blockLimit: number, sectorSize: number): TileAxis {
  const room = blockLimit * blockLength;
  if (length % blockLength === 0 && length <= room) {
    return { tiles: [{ start: 0, span: length, blocks: length / blockLength }], margin: 0 };
  }
  const margin = Math.min(WIDEST_MARGIN, length);
  // A remainder thinner than a margin cannot be a tile, so the last tile takes it in. Hence room for a third margin.
  const usualSpan = Math.max(1, Math.floor((room - 3 * margin) / sectorSize)) * sectorSize;
  // Patterns start in the middle of a board, and a seam there would cost them draws in every pass. So an odd number of
  // tiles lies evenly about the middle.
  const count = Math.ceil(length / usualSpan);
  const outerSpan = Math.ceil((length - (count - 2) * usualSpan) / 2 / sectorSize) * sectorSize;
  const firstSpan = count % 2 === 1 ? outerSpan : usualSpan;
  const tiles: TileExtent[] = [];
  for (let start = 0, span = 0; start < length; start += span) {
    const left = length - start;
    const isLast = left + 2 * margin <= room || left < usualSpan + margin;
    span = isLast ? left : start === 0 ? firstSpan : usualSpan;
    tiles.push({ start, span, blocks: Math.ceil((span + 2 * margin) / blockLength) });
  }
  return { tiles, margin };
}

function mostBlocks(axis: TileAxis): number {
  return Math.max(...axis.tiles.map(({ blocks }) => blocks));
}

export function blockTexture(layout: TileLayout, name: string, width: number, height: number): TextureSpec {
  return { name, width, height, layers: layout.layers, format: 'RGBA32UI' };
}

/** A texture cannot be read and written at once, so edits and margins go through one of these, a strip at a time. */
export function scratchTextures(layout: TileLayout): { wide: TextureSpec; tall: TextureSpec } {
  const width = mostBlocks(layout.columns);
  const height = mostBlocks(layout.rows);
  const marginRows = 1 + (2 * WIDEST_MARGIN) / layout.block.height;
  const stripHeight = Math.min(height, Math.max(marginRows, Math.min(32, height >> 3)));
  return {
    wide: blockTexture(layout, 'row scratch', width, stripHeight),
    tall: blockTexture(layout, 'column scratch', Math.min(width, 2), height),
  };
}

export function surveyTexture(layout: TileLayout): TextureSpec {
  return { name: 'sector summaries', ...layout.sectors, format: 'RG32UI' };
}

/** All the texture memory that an engine holds. */
export function layoutBytes(layout: TileLayout): number {
  const total = (axis: TileAxis): number => axis.tiles.reduce((sum, { blocks }) => sum + blocks, 0);
  const allTiles = blockTexture(layout, 'board', total(layout.columns), total(layout.rows));
  const textures = [allTiles, allTiles, surveyTexture(layout), ...Object.values(scratchTextures(layout))];
  return textures.reduce((sum, spec) => sum + textureBytes(spec), 0);
}
