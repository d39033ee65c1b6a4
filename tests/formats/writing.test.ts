import { expect, test } from 'vitest';
import { Bitmap } from '../../src/core/bitmap.ts';
import { CONWAY } from '../../src/core/rule.ts';
import { parseRule } from '../../src/core/rules/parse.ts';
import { bandsToRle } from '../../src/formats/rle/write.ts';
import { FORMATS_TO_WRITE, formatOfFileName, saveWarnings } from '../../src/formats/write.ts';
import { GLIDER, randomCells } from '../support/boards.ts';
import { boardOf, bytesOf, GLIDER_ROWS, read, rowsOf, textOf } from './files.ts';

const cells = new Bitmap(9, 8);
cells.write({ x: 1, y: 2 }, GLIDER);
const board = boardOf(cells, CONWAY, 4);
const description = { name: 'Glider', author: 'Richard K. Guy', comments: ['It moves.'] };

test.each([
  [
    'rle',
    '#CXRLE Pos=-3,-2 Gen=4|#N Glider|#O Richard K. Guy|#C It moves.|x = 3, y = 3, rule = B3/S23:T9,8|bo$2bo$3o!|',
  ],
  ['plaintext', '!Name: Glider|!Author: Richard K. Guy|!It moves.|.O|..O|OOO|'],
  [
    'life106',
    '#Life 1.06|#D Name: Glider|#D Author: Richard K. Guy|#D It moves.|#R B3/S23:T9,8|-2 -2|-1 -1|-3 0|-2 0|-1 0|',
  ],
  [
    'macrocell',
    '[M2] (Torus Life)|#R B3/S23:T9,8|#G 4|#N Glider|#O Richard K. Guy|#C It moves.|$$$$$......*$.......*$.....***$|4 1 0 0 0|',
  ],
])('a glider as %s', async (format, lines) => {
  expect(await textOf(board, format, { description })).toBe(lines.replaceAll('|', '\n'));
});

test('RLE lines have at most 70 characters and end with a whole run', async () => {
  const lines = (await textOf(boardOf(randomCells(500, 40, 1, 0.05)), 'rle')).trimEnd().split('\n').slice(2);
  expect(lines.length).toBeGreaterThan(20);
  for (const line of lines) expect(line).toMatch(/^.{0,69}[bo$!]$/);
});

test('RLE for the clipboard has neither torus nor place', async () => {
  const text = await bandsToRle(GLIDER, [{ x: 0, y: 0, cells: GLIDER }], CONWAY);
  expect(text).toBe('x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n');
});

test('macrocell writes equal nodes once', async () => {
  const text = await textOf(boardOf(randomCells(256, 254, 1, 1)), 'macrocell');
  expect(text.split('\n').length).toBeLessThan(30);
});

test.each(FORMATS_TO_WRITE)('a description cannot add cells or change the rule of %s', async (format) => {
  const text = 'a\r9o!\nOOO\u2028 7 7\n#R B2/S';
  const file = await bytesOf(board, format, { description: { name: text, author: text, comments: [text] } });
  expect(await rowsOf(file)).toEqual(GLIDER_ROWS);
  expect((await read(file)).rule).toEqual(CONWAY);
});

test.each([
  ['a.json', { format: 'snapshot', gzip: false }],
  ['A.RLE.GZ', { format: 'rle', gzip: true }],
  ['a.b.cells', { format: 'plaintext', gzip: false }],
  ['a.lif', { format: 'life106', gzip: false }],
  ['a.mc.gz', { format: 'macrocell', gzip: true }],
  ['a.gz', null],
  ['rle', null],
])('the name %s', (name, expected) => {
  expect(formatOfFileName(name)).toEqual(expected);
});

test('a format that loses something says what', () => {
  const seeds = { rule: parseRule('Seeds'), generation: 3 };
  expect(saveWarnings(seeds, 'plaintext').join()).toMatch(/not their place.*Golly will run it as B3\/S23/);
  expect(saveWarnings(seeds, 'life106').join()).toMatch('generation');
  expect(saveWarnings({ rule: parseRule('B0/S'), generation: 0 }, 'rle').join()).toMatch('B0');
  expect(saveWarnings(seeds, 'rle')).toEqual([]);
});
