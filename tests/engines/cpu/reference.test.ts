import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CONWAY, lifeLikeRule } from '../../../src/core/rule.ts';
import { parseRule } from '../../../src/core/rules/parse.ts';
import { cpuEngines } from '../../../src/engines/cpu/engine.ts';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { expectSameBoards, expectSameCells, GLIDER, randomCells, randomTableRule } from '../../support/boards.ts';
import { drawRule, RULE_FAMILIES } from '../../support/rules.ts';

const counts = fc.subarray([0, 1, 2, 3, 4, 5, 6, 7, 8]);
const rules = fc.oneof(
  { weight: 3, arbitrary: fc.constant(CONWAY) },
  { weight: 2, arbitrary: fc.tuple(counts, counts).map(([births, survivals]) => lifeLikeRule(births, survivals)) },
  fc.tuple(fc.constantFrom(...RULE_FAMILIES), fc.nat()).map(([family, seed]) => parseRule(drawRule(family, seed))),
  fc.nat().map(randomTableRule),
);
const whole = (min, max) => fc.noBias(fc.integer({ min, max }));
const widths = fc.oneof(fc.constantFrom(1, 2, 63, 64, 65, 127, 128, 129, 192, 256), whole(1, 300));
const share = fc.noBias(fc.double({ min: 0, max: 1, noNaN: true }));
const places = fc.record({ x: whole(-400, 400), y: whole(-400, 400), width: whole(0, 100), height: whole(0, 100) });
const moves = fc.record({
  kind: fc.constantFrom('step', 'step', 'count', 'write', 'randomize', 'clear', 'read', 'rule'),
  generations: whole(1, 37),
  place: places,
  mode: fc.constantFrom('copy', 'or', 'xor', 'erase'),
  soup: fc.record({ density: fc.oneof(share, fc.constant(1 / 3)), seed: fc.nat() }),
  rule: rules,
});

/** Gives what the move told the caller. */
async function play(engine, { kind, generations, place, mode, soup, rule }) {
  const [width, height] = ['width', 'height'].map((side) => Math.ceil((place[side] * engine[side]) / 100));
  const region = { ...place, width, height };
  const turnovers = [];
  if (kind === 'step') await engine.step(generations);
  if (kind === 'count') await engine.step(generations, { onTurnovers: (more) => turnovers.push(...more) });
  if (kind === 'write') await engine.write(region, randomCells(width, height, soup.seed), mode);
  if (kind === 'randomize') await engine.randomize(soup, { region });
  if (kind === 'clear') await engine.clear({ region });
  if (kind === 'rule') await engine.setRule(rule);
  const rows = kind === 'read' ? (await engine.read(region)).toRows() : [];
  return { turnovers, rows, population: await engine.population(), hash: await engine.hash() };
}

test.each([
  [1, 50],
  [3, 15],
])('on %i threads, any work on any size and rule gives what the reference gives', async (threads, numRuns) => {
  const tunings = fc.record({ tallestSlab: fc.constantFrom(3, 20, 256), longestPass: fc.constantFrom(1, 5, 16) });
  const setups = fc.record({ width: widths, height: whole(1, 110), rule: rules });
  const work = fc.array(moves, { minLength: 3, maxLength: 6 });
  const property = fc.asyncProperty(setups, tunings, work, async (setup, tuning, played) => {
    const engine = await cpuEngines({ threads }, { ...tuning, leastCellsPerThread: 1, leastGapMs: 0 })(setup);
    const reference = await createReferenceEngine(setup);
    const soup = { kind: 'randomize', place: { x: 0, y: -9, width: 100, height: 60 }, soup: { density: 0.4, seed: 1 } };
    for (const move of [{ ...played[0], ...soup }, ...played]) {
      expect(await play(engine, move)).toEqual(await play(reference, move));
    }
    await expectSameBoards(engine, reference);
    engine.dispose();
  });
  await fc.assert(property, { seed: threads, numRuns });
});

test('a glider wakes each empty slab and thread that it comes to', async () => {
  const engine = await cpuEngines(
    { threads: 2 },
    { leastCellsPerThread: 1, tallestSlab: 16 },
  )({ width: 96, height: 96 });
  await engine.write({ x: 5, y: 5 }, GLIDER);
  await engine.step(4 * 96);
  expectSameCells(await engine.read({ x: 5, y: 5, width: 3, height: 3 }), GLIDER);
  expect([engine.seams.length, await engine.population()]).toEqual([2, 5]);
  engine.dispose();
});
