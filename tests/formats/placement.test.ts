import { describe, expect, test } from 'vitest';
import { Bitmap } from '../../src/core/bitmap.ts';
import { createReferenceEngine } from '../../src/engines/reference/engine.ts';
import { fitsOn, placePattern, placeWithRoom, roomyBoard, writePattern } from '../../src/formats/place.ts';
import { cellsOf, engineWith } from '../support/boards.ts';
import { boardOf, bytesOf, read } from './files.ts';

const BOARD = { width: 10, height: 9 };

describe('on a 10×9 board', () => {
  test.each([
    ['a frame is centred', 'x = 3, y = 3\nbo$2bo$3o!', 4, 3],
    ['the empty part of a frame counts', 'x = 8, y = 8\n$bo!', 2, 1],
    ['a zero frame starts at the top left', 'x = 0, y = 0\no!', 0, 0],
    ['so does an oversized one', 'x = 11, y = 1\no!', 0, 0],
    ['Pos counts from the middle', '#CXRLE Pos=-5,2\nx = 1, y = 1\no!', 0, 6],
    ['plaintext starts at the middle', '.O\nO.', 5, 4],
    ['Life 1.06 counts from the middle', '#Life 1.06\n-2 -3', 3, 1],
    ['macrocell lies one row low', '[M2]\n*$\n4 0 0 0 1', 5, 5],
  ])('%s', async (_, text, x, y) => {
    expect(placePattern(await read(text), BOARD)).toMatchObject({ area: { x, y }, warnings: [] });
  });

  test.each(['OOOOOOOO', '#CXRLE Pos=1000,0\nx = 8, y = 1\n8o!'])('%j is centred rather than cut', async (text) => {
    expect(placePattern(await read(text), BOARD)).toEqual({
      area: { x: 1, y: 4, width: 8, height: 1 },
      warnings: [expect.stringContaining('centred')],
    });
  });

  test('a smaller snapshot keeps its middle in the middle', async () => {
    const small = Bitmap.fromRows(['O...', '....', '....', '....']);
    const pattern = await read(await bytesOf(boardOf(small), 'snapshot'));
    expect(placePattern(pattern, BOARD).area).toMatchObject({ x: 3, y: 2 });
  });

  test('a pattern that does not fit is refused with both sizes', async () => {
    const pattern = await read('x = 0, y = 0\n11o!');
    expect(fitsOn(pattern, BOARD)).toBe(false);
    expect(() => placePattern(pattern, BOARD)).toThrow('The pattern is 11×1 and does not fit the 10×9 board.');
  });
});

test.each([
  ['or', 'OO..OO'],
  ['xor', '.O..OO'],
  ['copy', 'OO..O.'],
])('a pattern is written across the edge in %s mode', async (mode, row) => {
  const engine = await engineWith(createReferenceEngine, { width: 6, height: 1 }, Bitmap.fromRows(['O....O']));
  await writePattern(engine, await read('O.OO'), { x: 4, y: 0 }, { mode });
  expect((await cellsOf(engine)).toRows()).toEqual([row]);
});

test('a roomy board has space for all that can grow, within bounds', async () => {
  const sideFor = async (rule, generations) => roomyBoard(await read(`x=0,y=0,rule=${rule}\n3o!`), generations).width;
  expect(await sideFor('Life', 0)).toBe(96);
  expect(await sideFor('Life', 1000)).toBe(1088);
  expect(await sideFor('Seeds', 1000)).toBe(2080);
  expect(await sideFor('Life', 1e9)).toBe(4128);
  expect(roomyBoard(await read('x = 0, y = 0\n1048570o!')).width).toBe(2 ** 20);
});

test.each([
  ['a drawing, which starts at the origin', `${'O'.repeat(200)}\n.O`, { x: 0, y: 0 }],
  ['RLE with a 0×0 header', 'x = 0, y = 0\n3o!', { x: 0, y: 0 }],
  ['RLE with a header', 'x = 301, y = 5\n3o!', { x: -150, y: -2 }],
  ['RLE with a position', '#CXRLE Pos=-400,90\nx = 3, y = 1\n3o!', { x: -400, y: 90 }],
  ['a distant pattern', '#CXRLE Pos=7,90000\nx = 3, y = 1\n3o!', null],
])('%s gets room on every side', async (_, text, place) => {
  const { board, area, warnings } = placeWithRoom(await read(text), 100);
  const margins = [area.x, area.y, board.width - area.x - area.width, board.height - area.y - area.height];
  expect(Math.min(...margins)).toBeGreaterThanOrEqual(32 + 50);
  expect({ x: area.x - board.width / 2, y: area.y - board.height / 2 }).toEqual(place ?? { x: -1, y: 0 });
  expect(warnings).toEqual(place ? [] : [expect.stringContaining('centred')]);
});
