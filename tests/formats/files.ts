import { Bitmap } from '../../src/core/bitmap.ts';
import { readInBands } from '../../src/core/board.ts';
import { CONWAY } from '../../src/core/rule.ts';
import { patchesAt, placePattern } from '../../src/formats/place.ts';
import { readPattern } from '../../src/formats/read.ts';
import { writeBoard } from '../../src/formats/write.ts';

export const GLIDER_ROWS = ['.O.', '..O', 'OOO'];

export function boardOf(cells: Bitmap, rule = CONWAY, generation = 0) {
  const { width, height } = cells;
  return {
    width,
    height,
    rule,
    generation,
    bands: (task) => readInBands(cells, async (band) => cells.crop(band), task),
  };
}

export async function bytesOf(board, format, options = {}) {
  const parts = [];
  for await (const part of writeBoard(board, format, options)) parts.push(part);
  return Buffer.concat(parts);
}

export async function textOf(board, format, options = {}) {
  return (await bytesOf(board, format, options)).toString();
}

export function read(content, options = {}) {
  return readPattern(new Blob([content]), options);
}

/** The board that opening the pattern gives. It draws with `xor`, so patches that overlap would show. */
export async function placed(pattern, size = pattern.torus, at = placePattern(pattern, size).area) {
  const board = new Bitmap(size.width, size.height);
  for await (const patch of patchesAt(pattern, at)) board.write(patch, patch.cells, 'xor');
  return board;
}

/** The box round the live cells. */
export async function boxOf(pattern) {
  return placed(pattern, pattern.bounds, { x: 0, y: 0 });
}

export async function rowsOf(content, options = {}) {
  return (await boxOf(await read(content, options))).toRows();
}
