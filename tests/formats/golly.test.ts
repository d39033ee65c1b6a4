import { describe, expect, test } from 'vitest';
import { Bitmap } from '../../src/core/bitmap.ts';
import { parseRule } from '../../src/core/rules/parse.ts';
import { createReferenceEngine } from '../../src/engines/reference/engine.ts';
import { cellsOf, engineWith, expectSameCells, randomCells } from '../support/boards.ts';
import { evolveWithGolly, hasGolly, runFileInGolly } from '../support/golly.ts';
import { drawRule, RULE_FAMILIES } from '../support/rules.ts';
import { boardOf, bytesOf, placed, read } from './files.ts';

async function evolve(cells, rule, generations) {
  const engine = await engineWith(createReferenceEngine, { width: cells.width, height: cells.height, rule }, cells);
  await engine.step(generations);
  return cellsOf(engine);
}

describe.skipIf(!hasGolly)('against bgolly', () => {
  test.each(RULE_FAMILIES)('%s rules give its cells, as drawn and as we spell them', async (family) => {
    for (let seed = 0; seed < (family === 'Hensel' ? 12 : 4); seed++) {
      const text = drawRule(family, seed);
      const rule = parseRule(text);
      const soup = randomCells(37, 30, seed, 0.5);
      const ours = await evolve(soup, rule, 3);
      expectSameCells(ours, evolveWithGolly(soup, text, 3), text);
      if (rule.name !== text) expectSameCells(ours, evolveWithGolly(soup, rule.name, 3), rule.name);
    }
  });

  test('under B0 without S8 it agrees at even generations, and holds the complement at odd ones', async () => {
    const soup = randomCells(21, 20, 1);
    const rule = parseRule('B026/S1');
    expectSameCells(await evolve(soup, rule, 4), evolveWithGolly(soup, rule.name, 4));
    const full = randomCells(21, 20, 0, 1);
    full.write({ x: 0, y: 0 }, evolveWithGolly(soup, rule.name, 3), 'xor');
    expectSameCells(await evolve(soup, rule, 3), full);
  });

  const sizes = [
    [16, 16],
    [17, 15],
    [31, 32],
    [64, 63],
    [30, 270],
  ];
  describe.each(sizes)('on %i×%i', (width, height) => {
    const rule = parseRule('B36/S23');
    const description = { name: 'A soup', author: 'Nobody', comments: ['3o$ x = 1, y = 1', 'o'.repeat(30_000)] };
    const offCentre = new Bitmap(width, height);
    offCentre.write({ x: 7, y: 2 }, randomCells(8, 9, 5));

    test.each(['rle', 'macrocell'])('it opens our %s at the same place and generation', async (format) => {
      for (const cells of [randomCells(width, height, 3), offCentre]) {
        const file = await bytesOf(boardOf(cells, rule, 120), format, { description });
        const algorithm = format === 'macrocell' ? 'HashLife' : 'QuickLife';
        const golly = runFileInGolly(file, cells, { generations: 5, algorithm });
        expectSameCells(golly.cells, await evolve(cells, rule, 5));
        expect(golly.generation).toBe(125);
      }
    });

    test('it opens our Life 1.06 at the same place', async () => {
      const file = await bytesOf(boardOf(offCentre, rule), 'life106', { description });
      expectSameCells(runFileInGolly(file, offCentre, { generations: 5 }).cells, await evolve(offCentre, rule, 5));
    });
  });

  test.each([
    'x = 3, y = 3, rule = B3/S23:T8,7\nbo$2bo$3o!',
    'x = 4, y = 6, rule = B3/S23:T9,8\nbo$2bo$3o!',
    'x = 0, y = 0, rule = B3/S23:T8,7\nbo$2bo$3o!',
    'x = 3, y = 30, rule = B3/S23:T8,7\nbo$2bo$3o!',
    'x = 12, y = 9, rule = B3/S23:T8,7\n12o$bo5b4o7$3o!',
    '#CXRLE Pos=-3,1\nx = 3, y = 3, rule = B3/S23:T9,9\nbo$2bo$3o!',
    '#CXRLE Pos=-7,-1\nx = 14, y = 1, rule = B3/S23:T9,9\n14o!',
    '#C First\n#CXRLE Pos=-3,1\nx = 3, y = 3, rule = B3/S23:T9,9\nbo$2bo$3o!',
    '#r B3/S23:T9,9\nbo$2bo$3o!',
    '#Life 1.05\n#R B3/S23:T9,9\n#P -2 1\n.*\n..*\n***\n#P 1 -3\n**',
    '[M2]\n#R B3/S23:T20,19\n$.*$..*$***$\n4 1 0 0 1',
  ])('we place the cells of %j where it does', async (text) => {
    const pattern = await read(text);
    const algorithm = pattern.format === 'macrocell' ? 'HashLife' : 'QuickLife';
    const golly = runFileInGolly(`${text}\n`, pattern.torus, { generations: 0, algorithm });
    expect((await placed(pattern)).toRows()).toEqual(golly.cells.toRows());
  });
});
