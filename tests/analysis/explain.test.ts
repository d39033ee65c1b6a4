import { expect, test } from 'vitest';
import { explainCell, readNeighbourhood } from '../../src/analysis/explain.ts';
import { Bitmap } from '../../src/core/bitmap.ts';
import { CONWAY, lifeLikeRule } from '../../src/core/rule.ts';
import { parseRule } from '../../src/core/rules/parse.ts';
import { createReferenceEngine } from '../../src/engines/reference/engine.ts';

const around = (picture) => Bitmap.fromRows(picture.split(' '));

test.each([
  ['... .O. ..O', 1, false, 'Underpopulation'],
  ['O.. .O. ..O', 2, true, 'Survival'],
  ['OO. .O. ..O', 3, true, 'Survival'],
  ['OOO .O. ..O', 4, false, 'Overpopulation'],
  ['OOO ... ...', 3, true, 'Birth'],
  ['OOO O.. ...', 4, false, 'No birth'],
])("%s under Conway's rule", (picture, neighbours, willLive, name) => {
  const explanation = explainCell(around(picture), CONWAY);
  expect(explanation).toMatchObject({ neighbours, willLive });
  expect(explanation.clauses).toHaveLength(5);
  expect(explanation.applies.name).toBe(name);
});

test.each([
  ['B36/S23', 'OOO ... OOO', 'A dead cell comes to life with 3 or 6 live neighbours.'],
  ['B3678/S34678', 'OOO .O. ..O', 'A live cell lives on with 3, 4, 6, 7 or 8 live neighbours.'],
  ['B2/S', 'O.. .O. ..O', 'A live cell that does not survive dies.'],
  [
    'B2-a3/S12',
    'O.. ... ..O',
    'A dead cell comes to life with 3 live neighbours, or with 2 live neighbours in certain arrangements.',
  ],
  ['B2-a3/S12', 'OO. ... ...', 'Any other dead cell stays dead.'],
])('%s explains %s in its own terms', (rule, picture, text) => {
  expect(explainCell(around(picture), parseRule(rule)).applies.text).toBe(text);
});

test('a rule without survival says so', () => {
  const { clauses } = explainCell(around('... ... ...'), lifeLikeRule([2], []));
  expect(clauses.map(({ text }) => text)).toContain('No live cell lives on.');
});

test.each([
  [1, 1],
  [2, 1],
  [2, 5],
  [3, 3],
  [7, 4],
])('every cell of a %i×%i torus does what its explanation says', async (width, height) => {
  for (let seed = 0; seed < 8; seed++) {
    const engine = await createReferenceEngine({ width, height, rule: parseRule('B2-a36/S128') });
    await engine.randomize({ density: 0.5, seed });
    const foretold = new Bitmap(width, height);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        foretold.set(x, y, explainCell(await readNeighbourhood(engine, { x, y }), engine.rule).willLive);
      }
    }
    await engine.step();
    expect(foretold.toRows()).toEqual((await engine.read({ x: 0, y: 0, width, height })).toRows());
  }
});
