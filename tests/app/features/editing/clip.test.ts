import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Clip, MAX_CLIP_CELLS } from '../../../../src/app/features/editing/clip.ts';
import { Bitmap } from '../../../../src/core/bitmap.ts';

const clipOf = (cells) => Clip.gather(cells, [{ x: 0, y: 0, cells }]);

function rowsOf(clip, square) {
  const cells = new Bitmap(clip.width, clip.height);
  for (const patch of clip.patches({ x: 0, y: 0 }, square)) cells.write(patch, patch.cells, 'xor');
  return cells.toRows();
}

test.each([
  ['clockwise', ['OO', '.O', '.O']],
  ['anticlockwise', ['O.', 'O.', 'OO']],
  ['flipX', ['OOO', '..O']],
  ['flipY', ['O..', 'OOO']],
])('%s', async (turn, rows) => {
  expect(rowsOf((await clipOf(Bitmap.fromRows(['OOO', 'O..']))).turned(turn))).toEqual(rows);
});

test('patches of any size put the clip together again', async () => {
  const side = fc.integer({ min: 1, max: 70 });
  const places = fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 200, size: 'max' });
  const property = fc.asyncProperty(side, side, side, side, places, async (width, height, across, down, live) => {
    const cells = new Bitmap(width, height);
    for (const [x, y] of live) cells.set(x % width, y % height);
    expect(rowsOf(await clipOf(cells), { width: across, height: down })).toEqual(cells.toRows());
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
});

test('a vast clip holds only its live cells', async () => {
  const dot = Bitmap.fromRows(['O']);
  const last = 2 ** 20 - 1;
  const corners = [
    { x: 0, y: 0, cells: dot },
    { x: last, y: last - 1, cells: dot },
  ];
  const clip = (await Clip.gather({ width: last + 1, height: last + 1 }, corners)).turned('clockwise');
  const patches = [...clip.patches({ x: 0, y: 0 })];
  expect(patches).toHaveLength(2);
  expect(patches[0].cells.get(last - patches[0].x, 0)).toBe(true);
  expect(patches[1].cells.get(1, last - patches[1].y)).toBe(true);
});

test('reading stops at the patch that passes the limit', async () => {
  const full = new Bitmap(1024, 1024);
  full.words.fill(-1);
  let read = 0;
  function* endless() {
    for (;;) yield { x: 0, y: 1024 * read++, cells: full };
  }
  await expect(Clip.gather({ width: 1024, height: 65_536 }, endless())).rejects.toThrow('2,000,000 live cells');
  expect(read).toBe(Math.ceil(MAX_CLIP_CELLS / full.population()));
});
