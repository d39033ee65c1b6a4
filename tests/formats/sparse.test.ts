/** A sparse engine takes other ways through the readers and writers, and must end with the same files and cells. */
import { describe, expect, test, vi } from 'vitest';
import { wholeRect } from '../../src/core/geometry.ts';
import { parseRule } from '../../src/core/rules/parse.ts';
import { openCpu } from '../../src/engines/cpu/open.ts';
import { localHashLifeEngines } from '../../src/engines/hashlife/engine.ts';
import { createReferenceEngine } from '../../src/engines/reference/engine.ts';
import { joinAcrossEdges } from '../../src/formats/join.ts';
import { planPicture } from '../../src/formats/pictures/plan.ts';
import { pixelFrame } from '../../src/formats/pictures/raster.ts';
import { placePattern, writePattern } from '../../src/formats/place.ts';
import { engineWith, expectSameBoards, expectSameCells, GLIDER, randomCells } from '../support/boards.ts';
import { bytesOf, placed, read, textOf } from './files.ts';

const createSparse = localHashLifeEngines();
const LARGEST = { width: 2 ** 20, height: 2 ** 20 };

/** Several pieces in a band, a band without life, and life across the corner. */
async function scattered(createEngine) {
  const engine = await createEngine({ width: 9001, height: 803, generation: 7 });
  for (const [x, y] of [
    [-9, -5],
    [3003, 20],
    [4085, 245],
    [8500, 30],
    [77, 770],
  ]) {
    await engine.write({ x, y }, randomCells(37, 23, x + 9));
  }
  return engine;
}

const [sparse, dense] = [await scattered(createSparse), await scattered(openCpu({ threads: 1 }))];

describe('a sparse board gives what a dense one does', () => {
  test.each(['snapshot', 'rle', 'plaintext', 'life106', 'npy'])('as %s', async (format) => {
    expect((await bytesOf(sparse, format)).equals(await bytesOf(dense, format))).toBe(true);
  });

  test('as a macrocell file, but for the order of its nodes', async () => {
    const [text, expected] = [await textOf(sparse, 'macrocell'), await textOf(dense, 'macrocell')];
    expectSameCells(await placed(await read(text)), await dense.read(wholeRect(dense)));
    expect(text.split('\n')).toHaveLength(expected.split('\n').length);
  });

  test.each([1 / 7, 1, 1.5])('as a picture across the edges, at scale %f', async (scale) => {
    const plan = planPicture('png', sparse, { region: { x: -613, y: -41, width: 4800, height: 600 }, scale });
    const [frame, expected] = [await pixelFrame(sparse, plan, {}), await pixelFrame(dense, plan, {})];
    expect(Buffer.compare(frame, expected)).toBe(0);
  });
});

describe('the largest board', () => {
  test.each(['snapshot', 'rle', 'life106', 'macrocell'])(
    'goes out and in as %s, but never by bands',
    async (format) => {
      const board = await engineWith(createSparse, LARGEST, GLIDER, { x: -2, y: 300_000 });
      await board.write({ x: 500_000, y: -1 }, GLIDER);
      const bands = vi.spyOn(board, 'bands');
      const pattern = await read(await bytesOf(board, format));
      const copy = await createSparse(LARGEST);
      await writePattern(copy, pattern, placePattern(pattern, LARGEST).area);
      expect(await copy.hash()).toBe(await board.hash());
      expect(bands).not.toHaveBeenCalled();
    },
  );

  test('is refused as a drawing, and with more cells than a file may have', async () => {
    const board = await engineWith(createSparse, { ...LARGEST, rule: parseRule('B0/S8') }, GLIDER, { x: -1, y: -1 });
    await expect(bytesOf(board, 'plaintext')).rejects.toThrow('A drawing of 1,048,576×1,048,576 cells');
    await board.step(1);
    await expect(bytesOf(board, 'macrocell')).rejects.toThrow('live cells');
  });
});

describe('a macrocell file', () => {
  const LEAF = '.*$..*$***$$$$$*......*$';
  const nested = (top, quarter) =>
    Array.from({ length: top - 3 }, (_, index) => {
      const children = [0, 0, 0, 0].with(quarter(index + 4), index + 1);
      return `${index + 4} ${children.join(' ')}`;
    }).join('\n');
  const FILES = {
    'that is a single leaf': LEAF,
    'without nodes': '',
    'whose nodes are empty': '$\n4 1 0 0 1',
    'with cells outside its own torus': `#R B3/S23:T11,9\n${LEAF}\n4 1 1 1 1`,
    'of level 52, with life in the middle': `${LEAF}\n${nested(52, (level) => (level === 52 ? 3 : 0))}`,
    'of level 52, with life in the far corner': `${LEAF}\n${nested(52, () => 3)}`,
  };
  const BOARD = { width: 37, height: 21 };

  test.each(Object.entries(FILES))('%s is written as on a dense engine, in every mode', async (_, text) => {
    const pattern = await read(`[M2] (test)\n${text}\n`);
    for (const mode of ['or', 'copy', 'xor', 'erase']) {
      const boards = [];
      for (const createEngine of [createSparse, createReferenceEngine]) {
        const board = await engineWith(createEngine, BOARD, randomCells(BOARD.width, BOARD.height, 1));
        await writePattern(board, pattern, { x: -3, y: 18 }, { mode });
        boards.push(board);
      }
      await expectSameBoards(boards[0], boards[1], mode);
    }
  });

  test('of 2³⁴ cells goes in and out without being expanded', async () => {
    const levels = Array.from({ length: 15 }, (_, index) => `${index + 4}${` ${index + 1}`.repeat(4)}`);
    const pattern = await read(['[M2] (test)', '****$'.repeat(4), ...levels].join('\n'));
    const board = await createSparse(LARGEST);
    vi.spyOn(board, 'write').mockRejectedValue(new Error('expanded'));
    await writePattern(board, pattern, { x: 12_345, y: -678 });
    const text = await textOf(board, 'macrocell');
    expect([(await read(text)).population, text.length < 20_000]).toEqual([2 ** 34, true]);
  });

  test('that was joined across its edges is written joined', async () => {
    const torus = await engineWith(createSparse, { width: 20, height: 20 }, GLIDER, { x: -1, y: -1 });
    const pattern = await joinAcrossEdges(await read(await bytesOf(torus, 'macrocell')), BOARD);
    const board = await createSparse(BOARD);
    await writePattern(board, pattern, { x: 0, y: 0 });
    expectSameCells(await board.read(wholeRect(board)), GLIDER.crop(wholeRect(BOARD)));
  });
});
