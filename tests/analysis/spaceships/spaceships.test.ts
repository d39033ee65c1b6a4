import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { objectNear } from '../../../src/analysis/census/identify.ts';
import { findNearestShip } from '../../../src/analysis/spaceships/nearest.ts';
import { Track } from '../../../src/analysis/spaceships/track.ts';
import { Bitmap, forEachLiveCell } from '../../../src/core/bitmap.ts';
import { InputError } from '../../../src/core/errors.ts';
import { wholeRect, wrap } from '../../../src/core/geometry.ts';
import { parseRule } from '../../../src/core/rules/parse.ts';
import { cpuEngines } from '../../../src/engines/cpu/engine.ts';
import { GLIDER } from '../../support/boards.ts';

const LIGHTWEIGHT = Bitmap.fromRows(['.O..O', 'O....', 'O...O', 'OOOO.']);
const BLOCK = Bitmap.fromRows(['OO', 'OO']);
const CELL = Bitmap.fromRows(['O']);

async function boardWith(setup, ...placed) {
  const engine = await cpuEngines({ threads: 1 })(setup);
  for (const [x, y, cells] of placed) await engine.write({ x, y }, cells, 'or');
  return engine;
}

const trackNear = async (engine, point) => new Track(await objectNear(engine, point, 20), engine);

describe('a track', () => {
  const SIZE = { width: 37, height: 23 };

  test('holds the ship at every generation before and after it was seen, across the seam', async () => {
    const holdsShip = async (cells, x, y, seenAt, generation) => {
      const [seen, other] = [await boardWith(SIZE, [x, y, cells]), await boardWith(SIZE, [x, y, cells])];
      await seen.step(seenAt);
      await other.step(generation);
      const track = await trackNear(seen, { x, y });
      expect(await track.isOn(other)).toBe(true);
      const hull = track.hullAt(generation);
      expect(Math.max(hull.width, hull.height)).toBeLessThan(cells.width + 3);
      forEachLiveCell(await other.read(wholeRect(SIZE)), (column, row) => {
        expect(wrap(column - hull.x, SIZE.width) + 1).toBeLessThanOrEqual(hull.width);
        expect(wrap(row - hull.y, SIZE.height) + 1).toBeLessThanOrEqual(hull.height);
      });
    };
    const ships = fc.constantFrom(GLIDER, LIGHTWEIGHT);
    const property = fc.asyncProperty(ships, fc.nat(36), fc.nat(22), fc.nat(300), fc.nat(300), holdsShip);
    await fc.assert(property, { seed: 14, numRuns: 25 });
  });

  test.each([
    ['B36/S23', true],
    ['B2/S', false],
    ['B03/S23', false],
  ])('holds a glider whose rule becomes %s: %s', async (rule, isOn) => {
    const track = await trackNear(await boardWith(SIZE, [5, 5, GLIDER]), { x: 5, y: 5 });
    expect(await track.isOn(await boardWith({ ...SIZE, rule: parseRule(rule) }, [5, 5, GLIDER]))).toBe(isOn);
  });

  test('glides evenly, and is exact near the last generation there is', async () => {
    const track = await trackNear(await boardWith(SIZE, [5, 5, GLIDER]), { x: 5, y: 5 });
    const travelBy = (generation) => track.hullAt(generation).x - track.hullAt(0).x;
    expect([1, 2, 3, 4, 5].map(travelBy)).toEqual([0.25, 0.5, 0.75, 1, 1.25]);
    expect(travelBy(4 * SIZE.width * 2 ** 45 + 5)).toBe(1.25);
  });

  test('minds a cell that touches the ship or is missing from it, but not one that only lies near', async () => {
    const engine = await boardWith(SIZE, [5, 5, GLIDER]);
    const track = await trackNear(engine, { x: 5, y: 5 });
    const isOnWithToggled = async (x, y) => {
      await engine.write({ x, y }, CELL, 'xor');
      return track.isOn(engine).finally(() => engine.write({ x, y }, CELL, 'xor'));
    };
    expect(await isOnWithToggled(8, 8)).toBe(false);
    expect(await isOnWithToggled(6, 5)).toBe(false);
    expect(await isOnWithToggled(4, 4)).toBe(true);
  });
});

describe('the nearest ship', () => {
  const SIZE = { width: 1500, height: 900 };
  const placed = [
    [1498, 899, GLIDER],
    [700, 400, LIGHTWEIGHT],
    [60, 60, BLOCK],
  ];
  const codeFound = async (...search) => (await findNearestShip(...search)).ship?.kind.apgcode;

  test.each([64, 8])('is measured round the torus, and must be in the region (%i squares)', async (mostSquares) => {
    const engine = await boardWith(SIZE, ...placed);
    const codeIn = (region, point) => codeFound(engine, region, point, {}, mostSquares);
    expect(await codeIn(wholeRect(SIZE), { x: 60, y: 60 })).toBe('xq4_153');
    expect(await codeIn(wholeRect(SIZE), { x: 500, y: 300 })).toBe('xq4_6frc');
    expect(await codeIn({ x: 50, y: 50, width: 700, height: 400 }, { x: 60, y: 60 })).toBe('xq4_6frc');
    expect(await codeIn({ x: -0.5, y: -0.5, width: 99, height: 99 }, { x: 60, y: 60 })).toBe('xq4_153');
    expect(await codeIn({ x: 5, y: 5, width: 99, height: 99 }, { x: 60, y: 60 })).toBeUndefined();
  });

  test('is given up on where too much is going on, and refused under B0', async () => {
    const engine = await boardWith(SIZE, [100, 100, CELL], [400, 100, CELL], [900, 600, GLIDER]);
    const search = () => findNearestShip(engine, wholeRect(SIZE), { x: 250, y: 100 }, {}, 2);
    expect(await search()).toEqual({ ship: null, isCutShort: true });
    await engine.setRule(parseRule('B03/S23'));
    await expect(search()).rejects.toThrow(InputError);
  });
});
