import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cutIntoPieces } from '../../src/core/geometry.ts';
import { cutIntoLivingPieces } from '../../src/core/pieces.ts';
import { localHashLifeEngines } from '../../src/engines/hashlife/engine.ts';
import { engineWith, randomCells } from '../support/boards.ts';

const BOARD = { width: 70, height: 40 };

test('the living pieces of a sparse board are just those with life, in order, wherever the region wraps', async () => {
  const place = fc.integer({ min: -80, max: 80 });
  const upTo = (max) => fc.integer({ min: 1, max });
  const region = fc.record({ x: place, y: place, width: upTo(BOARD.width), height: upTo(BOARD.height) });
  const size = fc.record({ width: upTo(30), height: upTo(30) });
  const areExact = async (region, size, seed) => {
    const engine = await engineWith(localHashLifeEngines(), BOARD, randomCells(BOARD.width, BOARD.height, seed, 0.01));
    const expected = [];
    for (const piece of cutIntoPieces(region, size)) if (!(await engine.read(piece)).isEmpty()) expected.push(piece);
    expect(await cutIntoLivingPieces(engine, region, size)).toEqual(expected);
  };
  await fc.assert(fc.asyncProperty(region, size, fc.nat(), areExact), { seed: 1, numRuns: 60 });
});
