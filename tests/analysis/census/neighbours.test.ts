import fc from 'fast-check';
import { expect, test } from 'vitest';
import { takeCensus } from '../../../src/analysis/census/census.ts';
import { advance, shift } from '../../support/plane.ts';
import { boardOf, oriented, outcomeOf, pointsOf } from './cells.ts';

const PULSAR = 'xp3_co9nas0san9oczgoldlo0oldlogz1047210127401';
const TWO_TABLES = 'xs16_9f0330f9';
const outcomeOn = async (points, side = 200) =>
  outcomeOf(await takeCensus(boardOf({ width: side, height: side }, points), { threads: 1 }));

test.each([
  ['a glider by a block on table', '3bo$4bo$2b3o3$2o$2o2$4o$o2bo!', ['xq4_153', 'xs10_32qr']],
  ['a glider by a carrier', '2bo$2o$b2o2$4b2o$4bo$6bo$5b2o!', ['xq4_153', 'xs6_39c']],
  ['a glider by two tables that need one block', 'b3o$3bo$2bo2$o2bo$4o2$2o$2o2$4o$o2bo!', ['xq4_153', TWO_TABLES]],
  ['a spaceship whose spark is by a block', '4b4o$3bo3bo$7bo$3bo2bo2$2o$2o!', ['xq4_6frc', 'xs4_33']],
  [
    'a spaceship bound for a pentadecathlon',
    '4b4o$3bo3bo$7bo$3bo2bo5$18bo4bo$16b2ob4ob2o$18bo4bo!',
    ['xq4_6frc', 'xp15_4r4z4r4'],
  ],
  [
    'a glider by a pulsar',
    '11bo$12bo$10b3o4$2b2o5b2o$3b2o3b2o$o2bobobobo2bo$3ob2ob2ob3o$bobobobobobo$2b3o3b3o2$2b3o3b3o$bobobobobobo$3ob2ob2ob3o$o2bobobobo2bo$3b2o3b2o$2b2o5b2o!',
    ['xq4_153', PULSAR],
  ],
])('%s is two objects', async (_, rle, [first, second]) => {
  expect(await outcomeOn(await pointsOf(rle))).toEqual({ [first]: 1, [second]: 1, unsettled: 0 });
});

test('a table has its block, in a stack of blocks that is longer than any object', async () => {
  const points = await pointsOf(`${'2o$2o2$'.repeat(43)}4o$o2bo!`);
  expect(await outcomeOn(points)).toEqual({ xs4_33: 42, xs10_32qr: 1, unsettled: 0 });
});

test('a pulsar is whole on a board so small that it lies beside itself', async () => {
  expect(await outcomeOn(await pointsOf(PULSAR), 16)).toEqual({ [PULSAR]: 1, unsettled: 0 });
});

test('a spaceship that leaves from as near as it can be takes nothing from an object', async () => {
  const STAYING = ['xs4_33', 'xp2_7', 'xs6_39c', 'xs10_32qr', 'xp2_318c', 'xp2_7e', TWO_TABLES, PULSAR];
  const SHIPS = ['xq4_153', 'xq4_6frc', 'xq4_27dee6', 'xq4_27deee6'];
  const placed = (codes) => fc.record({ code: fc.constantFrom(...codes), phase: fc.nat(5), orientation: fc.nat(7) });
  const pointsFor = async ({ code, phase, orientation }) => oriented(advance(await pointsOf(code), phase), orientation);
  const groundOf = (points, generations) =>
    Array.from({ length: generations + 1 }, (_, generation) => advance(points, generation)).flat();
  const touch = (some, others) =>
    some.some((a) => others.some((b) => Math.abs(a.x - b.x) <= 1 && Math.abs(a.y - b.y) <= 1));
  const keysOf = (points) => points.map(({ x, y }) => `${x},${y}`).sort();

  const property = fc.asyncProperty(placed(STAYING), placed(SHIPS), fc.nat(359), async (staying, ship, degrees) => {
    const [object, start] = [await pointsFor(staying), await pointsFor(ship)];
    const [ground, track] = [groundOf(object, 3), groundOf(start, 8)];
    const [dx, dy] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
    const placeAt = (distance) => ({ x: Math.round(distance * dx), y: Math.round(distance * dy) });
    let distance = 0;
    while (touch(ground, shift(track, placeAt(distance)))) distance++;
    const passing = shift(start, placeAt(distance));
    const both = [...object, ...passing];
    fc.pre(`${keysOf(advance(both, 8))}` === `${keysOf([...advance(object, 8), ...advance(passing, 8)])}`);
    expect(await outcomeOn(both, 64)).toEqual({ [staying.code]: 1, [ship.code]: 1, unsettled: 0 });
  });
  await fc.assert(property, { seed: 14, numRuns: 25 });
});
