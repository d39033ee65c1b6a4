import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findLiveBox } from '../../../src/analysis/wake/live-box.ts';
import { Bitmap } from '../../../src/core/bitmap.ts';
import { localHashLifeEngines } from '../../../src/engines/hashlife/engine.ts';
import { openHashLife } from '../../../src/engines/hashlife/open.ts';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { cellsOf, engineWith, expectSameBoards, expectSameCells, GLIDER, randomCells } from '../../support/boards.ts';
import { whole } from '../../support/moves.ts';

const createEngine = localHashLifeEngines();
const boards = fc.record({ width: whole(40, 200), height: whole(40, 300), seed: fc.nat() });
const places = fc.record({ x: whole(-300, 300), y: whole(-300, 300), width: whole(1, 40), height: whole(1, 40) });

function sprinkled({ width, height, seed }, density) {
  return engineWith(createEngine, { width, height }, randomCells(width, height, seed, density));
}

test('the live box of any region is the one that reading it finds', async () => {
  const property = fc.asyncProperty(boards, places, async (board, region) => {
    const engine = await sprinkled(board, 0.004);
    expect(await engine.liveBox(region)).toEqual(await findLiveBox({ read: (part) => engine.read(part) }, region));
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('any part of a tree that was read anywhere can be written anywhere', async () => {
  const property = fc.asyncProperty(boards, places, places, whole(6, 40), async (board, part, at, level) => {
    const source = await sprinkled(board, 0.3);
    const corner = { x: part.x % 20, y: part.y % 20 };
    const inTree = { ...part, x: Math.abs(at.x) % 24, y: Math.abs(at.y) % 24 };
    const [copy, expected] = [await createEngine(source), await createReferenceEngine(source)];
    await copy.writeTree(at, await source.readTree(corner, level), inTree);
    await expected.write(
      at,
      (await cellsOf(source)).crop({ ...inTree, x: inTree.x + corner.x, y: inTree.y + corner.y }),
    );
    await expectSameBoards(copy, expected);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('the changes since a mark turn the marked board into the present one', async () => {
  const engine = await engineWith(openHashLife(), { width: 9001, height: 700 }, randomCells(60, 60, 2), {
    x: -30,
    y: 230,
  });
  await engine.write({ x: 4000, y: 600 }, Bitmap.fromRows(['OO', 'OO']));
  const cells = await cellsOf(engine);
  await engine.mark();
  await engine.step(300);
  const places = [];
  for await (const pieces of engine.changesSinceMark()) {
    for (const piece of pieces) cells.write(piece, piece.cells, 'xor');
    places.push(pieces.map(({ y, cells }) => [y, cells.width < 300]));
  }
  expectSameCells(cells, await cellsOf(engine));
  // Neither the block nor the empty middle is sent.
  expect(places).toEqual([0, 256].map((y) => Array(2).fill([y, true])));
  engine.dispose();
});

test('the hash of a sparse board is that of any other engine', async () => {
  const setup = { width: 20_000, height: 300 };
  const engines = await Promise.all([createEngine(setup), createReferenceEngine(setup)]);
  for (const engine of engines) for (const x of [-1, 5000, 12_345]) await engine.write({ x, y: 255 }, GLIDER);
  expect(await engines[0].hash()).toBe(await engines[1].hash());
});
