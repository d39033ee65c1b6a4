/** Random work for property tests that hold an engine against the reference. */
import fc from 'fast-check';
import { CONWAY, lifeLikeRule } from '../../src/core/rule.ts';
import { parseRule } from '../../src/core/rules/parse.ts';
import { randomCells, randomTableRule } from './boards.ts';
import { drawRule, RULE_FAMILIES } from './rules.ts';

const counts = fc.subarray([0, 1, 2, 3, 4, 5, 6, 7, 8]);
export const rules = fc.oneof(
  { weight: 3, arbitrary: fc.constant(CONWAY) },
  { weight: 2, arbitrary: fc.tuple(counts, counts).map(([births, survivals]) => lifeLikeRule(births, survivals)) },
  fc.tuple(fc.constantFrom(...RULE_FAMILIES), fc.nat()).map(([family, seed]) => parseRule(drawRule(family, seed))),
  fc.nat().map(randomTableRule),
);
export const whole = (min, max) => fc.noBias(fc.integer({ min, max }));
export const widths = fc.oneof(fc.constantFrom(1, 2, 63, 64, 65, 127, 128, 129, 192, 256), whole(1, 300));
const share = fc.noBias(fc.double({ min: 0, max: 1, noNaN: true }));
const places = fc.record({ x: whole(-400, 400), y: whole(-400, 400), width: whole(0, 100), height: whole(0, 100) });
export const moves = fc.record({
  kind: fc.constantFrom('step', 'step', 'count', 'write', 'randomize', 'clear', 'read', 'rule'),
  generations: whole(1, 37),
  place: places,
  mode: fc.constantFrom('copy', 'or', 'xor', 'erase'),
  soup: fc.record({ density: fc.oneof(share, fc.constant(1 / 3)), seed: fc.nat() }),
  rule: rules,
});

/** Gives what the move told the caller. */
export async function play(engine, { kind, generations, place, mode, soup, rule }) {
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
