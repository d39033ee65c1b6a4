import { expect } from 'vitest';
import { wholeRect } from '../../src/core/geometry.ts';
import { parseRule } from '../../src/core/rules/parse.ts';
import { createReferenceEngine } from '../../src/engines/reference/engine.ts';

/** A soup after some generations, by the reference engine. */
export async function referenceSoup({ width, height, density = 1 / 3, seed, rule = 'B3/S23', generations = 0 }) {
  const engine = await createReferenceEngine({ width, height, rule: parseRule(rule) });
  await engine.randomize({ density, seed });
  await engine.step(generations);
  const cells = await engine.read(wholeRect(engine));
  return { cells, rows: cells.toRows(), stats: { generation: generations, population: cells.population() } };
}

/** Waits for the reference's figures in the status line, then compares every cell. */
export async function expectSoup(life, recipe) {
  const { rows, stats } = await referenceSoup(recipe);
  await life.expectStats(stats);
  expect((await life.cells()).toRows()).toEqual(rows);
}
