import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { lifeLikeRule } from '../../../src/core/rule.ts';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { encodePicture, encodePictureFromCopy } from '../../../src/formats/pictures/picture.ts';
import { planPicture } from '../../../src/formats/pictures/plan.ts';

/** Each cell is the parity of its neighbours, so a wrong cell anywhere in reach spreads at full speed. */
const PARITY = lifeLikeRule([1, 3, 5, 7], [1, 3, 5, 7]);

test.each([
  [undefined, [60, 40]],
  [{ x: 55, y: -3, width: 12, height: 9 }, [26, 23]],
  [{ x: 7, y: 30, width: 5, height: 27 }, [19, 40]],
])('filming region %j runs a copy of %j cells, and gives the same file', async (region, copySize) => {
  const board = await createReferenceEngine({ width: 60, height: 40, rule: PARITY });
  await board.randomize({ density: 0.5, seed: 4 });
  const hash = await board.hash();
  const plan = planPicture('gif', board, { region, generations: 7 });

  let copy = board;
  const createEngine = async (setup) => {
    copy = await createReferenceEngine(setup);
    return copy;
  };
  const file = await buffer(encodePictureFromCopy(board, createEngine, plan));
  expect([copy.width, copy.height]).toEqual(copySize);
  await expect(copy.population()).rejects.toThrow('disposed');
  expect([board.generation, await board.hash()]).toEqual([0, hash]);
  expect(file).toEqual(await buffer(encodePicture(board, plan)));
});
