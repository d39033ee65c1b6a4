import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { takeCensus } from '../../../src/analysis/census/census.ts';
import { classicNamed } from '../../../src/core/classics/catalogue.ts';
import { InputError } from '../../../src/core/errors.ts';
import { wrap } from '../../../src/core/geometry.ts';
import { CENTRE_BIT } from '../../../src/core/rule.ts';
import { W } from '../../../src/core/rules/neighbourhood.ts';
import { parseRule } from '../../../src/core/rules/parse.ts';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { R_PENTOMINO, randomCells } from '../../support/boards.ts';
import { advance, cellsOf, shift } from '../../support/plane.ts';
import { boardOf, countsOf, ORIENTATIONS, oriented, outcomeOf, pointsOf, settle } from './cells.ts';
import { SETTLED_SOUPS } from './settled-soups.ts';

const HERE = { threads: 1 };
const ROOMY = { width: 300, height: 300 };
const classic = (name) => cellsOf(classicNamed(name).cells);
const censusOf = (points, setup = ROOMY) => takeCensus(boardOf(setup, points), HERE);

describe('a settled soup', () => {
  test.each(SETTLED_SOUPS.slice(0, 2))('of $width×$height has the counts that Catagolue gives', async (soup) => {
    const engine = await settle(soup);
    const census = await takeCensus(engine, HERE);
    expect(outcomeOf(census)).toEqual({ ...soup.counts, unsettled: 0 });
    expect(census.objects.map(({ count }) => count)).toEqual(Object.values(soup.counts));
    expect([await engine.hash(), engine.generation]).toEqual([soup.hash, soup.generations]);

    const progress = [];
    const inSmallWindows = await takeCensus(engine, { threads: 2, onProgress: (share) => progress.push(share) }, 200);
    expect(inSmallWindows).toEqual(census);
    expect(progress).toEqual(progress.toSorted((a, b) => a - b));
    expect(progress.at(-1)).toBe(1);

    for (const { count, at } of census.objects) {
      expect(new Set(at.map(({ x, y }) => `${x},${y}`)).size).toBe(Math.min(count, 10));
      for (const point of at) expect((await engine.read({ ...point, width: 1, height: 1 })).get(0, 0)).toBe(true);
    }
    engine.dispose();
  });
});

describe('separation', () => {
  const CASES = [
    ['2ob2o$2ob2o!', 1, { xs4_33: 2 }],
    ['bo3bo$obobobo$b2ob2o!', 1, { xs5_253: 2 }],
    ['2b3o2$o5bo$o5bo$o5bo2$2b3o!', 2, { xp2_7: 4 }],
    ['2o$2o2$4o$o2bo!', 1, { xs10_32qr: 1 }],
    ['2o$o2bo$2b2o!', 1, { xs6_39c: 1 }],
    ['2o$o$3bo$2b2o!', 2, { xp2_318c: 1 }],
    ['2o$obo$b2o$3b2o$3bobo$4b2o!', 1, { xs12_g8o653z11: 1 }],
    ['2bo4bo$2ob4ob2o$2bo4bo!', 15, { xp15_4r4z4r4: 1 }],
    ['bo5bo$2bo5bo$3o3b3o!', 4, { xq4_153: 2 }],
    ['bo2bo$o$o3bo$4o!', 4, { xq4_6frc: 1 }],
  ];

  // Windows are 64 cells a side here, and copies lie 32 apart. So one board has them across its corner, across each of
  // its edges, across the windows' seams and their crossings, and clear of all those.
  test.each(CASES)(
    '%s is the same in every phase and orientation, and across every seam',
    async (rle, period, counts) => {
      const places = [0, 32, 64].flatMap((x) => [0, 32, 64].map((y) => ({ x: x - 1, y: y - 1 })));
      const expected = Object.fromEntries(Object.entries(counts).map(([code, count]) => [code, count * places.length]));
      for (let phase = 0, points = await pointsOf(rle); phase < period; phase++, points = advance(points)) {
        for (const orientation of ORIENTATIONS) {
          const copies = places.flatMap((place) => shift(oriented(points, orientation), place));
          const census = await takeCensus(boardOf({ width: 96, height: 96 }, copies), HERE, 64);
          expect(outcomeOf(census), `phase ${phase}, orientation ${orientation}`).toEqual({
            ...expected,
            unsettled: 0,
          });
        }
      }
    },
  );

  test('a field of blocks that is larger than any object is still blocks', async () => {
    const block = await pointsOf('xs4_33');
    const field = Array.from({ length: 2500 }, (_, index) => ({ x: 3 * (index % 50), y: 3 * Math.floor(index / 50) }));
    const census = await censusOf(field.flatMap((place) => shift(block, place)));
    expect(outcomeOf(census)).toEqual({ xs4_33: 2500, unsettled: 0 });
  });

  test('the blocks of a queen bee shuttle are part of it in every phase', async () => {
    for (let phase = 0, points = classic('Queen bee shuttle'); phase < 30; phase++, points = advance(points)) {
      const { objects, unsettled } = await censusOf(points);
      expect([objects.map(({ period, count }) => [period, count]), unsettled]).toEqual([[[30, 1]], 0]);
    }
  });
});

test('objects that are planted at random are found again', async () => {
  const CODES = [
    'xs4_33',
    'xp2_7',
    'xs6_39c',
    'xs10_32qr',
    'xp2_318c',
    'xp2_7e',
    'xq4_153',
    'xq4_27dee6',
    'xs14_69bqic',
  ];
  CODES.push('xp15_4r4z4r4', 'xp3_co9nas0san9oczgoldlo0oldlogz1047210127401', 'xp8_4b23021eaz57840c4d2');
  const shapes = await Promise.all(CODES.map(pointsOf));
  const PLOT = 36;
  const plant = fc.record({ kind: fc.nat(CODES.length - 1), phase: fc.nat(14), orientation: fc.nat(7) });
  const property = fc.asyncProperty(
    fc.array(fc.option(plant), { minLength: 12, maxLength: 12 }),
    fc.record({ x: fc.nat(200), y: fc.nat(200) }),
    fc.record({ width: fc.integer({ min: 4 * PLOT, max: 190 }), height: fc.integer({ min: 3 * PLOT, max: 150 }) }),
    fc.integer({ min: 50, max: 200 }),
    async (plots, offset, size, windowSide) => {
      const planted = plots.flatMap((plot, index) => {
        if (!plot) return [];
        const place = { x: offset.x + PLOT * (index % 4), y: offset.y + PLOT * (index >> 2) };
        const points = shift(oriented(advance(shapes[plot.kind], plot.phase), plot.orientation), place);
        return { code: CODES[plot.kind], points };
      });
      const board = boardOf(
        size,
        planted.flatMap(({ points }) => points),
      );
      const { objects, unsettled } = await takeCensus(board, { ...HERE, specimens: 12 }, windowSide);
      const plantAt = (at) =>
        planted.findIndex(({ points }) =>
          points.some(({ x, y }) => wrap(x, size.width) === at.x && wrap(y, size.height) === at.y),
        );
      const found = objects.flatMap(({ apgcode, at }) => at.map((point) => [plantAt(point), apgcode]));
      expect(found.sort(([a], [b]) => a - b)).toEqual(planted.map(({ code }, index) => [index, code]));
      expect(objects.map(({ count }) => count)).toEqual(objects.map(({ at }) => at.length));
      expect(unsettled).toBe(0);
    },
  );
  await fc.assert(property, { seed: 14, numRuns: 20 });
});

describe('what has not settled', () => {
  test('is counted as such, beside what has', async () => {
    const points = [...cellsOf(R_PENTOMINO), ...shift(classic('Block'), { x: 20, y: 0 }), { x: 40, y: 0 }];
    expect(outcomeOf(await censusOf(points))).toEqual({ xs4_33: 1, unsettled: 6 });
  });

  test('includes a block that is about to be disturbed', async () => {
    expect(outcomeOf(await censusOf([...classic('Block'), { x: 3, y: 0 }]))).toEqual({ unsettled: 5 });
  });

  test('is nearly all of a fresh soup, wherever the windows are cut', async () => {
    const board = boardOf({ width: 200, height: 150 }, cellsOf(randomCells(200, 150, 1, 0.12)));
    const census = await takeCensus(board, HERE);
    expect(census.unsettled / board.cells.population()).toBeGreaterThan(0.9);
    expect(await takeCensus(board, HERE, 64)).toEqual(census);
  });

  test('includes what winds round the torus', async () => {
    const stripes = Array.from({ length: 8 * 4 }, (_, index) => ({ x: index % 8, y: 2 * (index >> 3) }));
    expect(outcomeOf(await censusOf(stripes, { width: 8, height: 8 }))).toEqual({ unsettled: 32 });
  });

  test('includes a still life past the limit on size', async () => {
    const barge = (side) =>
      Array.from({ length: side - 1 }, (_, n) => [
        { x: n + 1, y: n },
        { x: n, y: n + 1 },
      ]).flat();
    const largest = await takeCensus(boardOf(ROOMY, shift(barge(128), { x: 250, y: 63 })), HERE, 64);
    expect(largest.objects.map(({ population, count }) => [population, count])).toEqual([[254, 1]]);
    expect(outcomeOf(await censusOf(barge(129)))).toEqual({ unsettled: 256 });
  });
});

describe('a kind', () => {
  test.each([
    ['Beacon', { name: 'beacon', population: 6, period: 2, speed: null }],
    ['Glider', { name: 'glider', population: 5, period: 4, speed: 'c/4 diagonal' }],
    ['Lightweight spaceship', { population: 9, period: 4, speed: 'c/2 orthogonal' }],
    ['Loafer', { population: 20, period: 7, speed: 'c/7 orthogonal' }],
    ['Copperhead', { population: 28, period: 10, speed: 'c/10 orthogonal' }],
  ])('has the facts of the %s', async (name, facts) => {
    expect((await censusOf(classic(name))).objects).toMatchObject([facts]);
  });

  test('has an apgcode that reads back as its cells, long gaps included', async () => {
    const side = 60;
    const ring = Array.from({ length: side }, (_, n) => [
      [n, 0],
      [n, side - 1],
      [0, n],
      [side - 1, n],
    ]).flat();
    const rule = parseRule('B/S012345678');
    const [kind] = (
      await censusOf(
        ring.map(([x, y]) => ({ x, y })),
        { ...ROOMY, rule },
      )
    ).objects;
    expect(kind.apgcode).toContain('zvyzyfvz');
    expect(await pointsOf(kind.apgcode)).toEqual(cellsOf(kind.cells));
  });
});

describe('in another rule', () => {
  const censusIn = async (rule, rle) => censusOf(await pointsOf(rle), { ...ROOMY, rule: parseRule(rule) });

  test('an object keeps its name only if it behaves as in Life', async () => {
    expect((await censusIn('B36/S23', 'xq4_153')).objects).toMatchObject([{ apgcode: 'xq4_153', name: 'glider' }]);
    expect((await censusIn('B3/S123', 'xs4_33')).objects).toMatchObject([{ name: 'block' }]);
    expect((await censusIn('B2i/S12', 'xp2_7')).objects).toMatchObject([{ apgcode: 'xs3_7', name: null }]);
  });

  test('a spaceship may go at the speed of light', async () => {
    expect((await censusIn('B2/S', 'b2o$o2bo!')).objects).toMatchObject([{ period: 1, speed: 'c orthogonal' }]);
  });

  test('a hexagonal grid has its own twelve orientations', async () => {
    const sixthTurn = (points) => points.map(({ x, y }) => ({ x: x - y, y: x }));
    const copies = [];
    for (let turns = 0, points = await pointsOf('4o$o!'); turns < 6; turns++, points = sixthTurn(points)) {
      copies.push(shift(points, { x: 20 * turns, y: 0 }), shift(oriented(points, 4), { x: 20 * turns, y: 20 }));
    }
    const census = await censusOf(copies.flat(), { ...ROOMY, rule: parseRule('B/S123456H') });
    expect(Object.values(outcomeOf(census))).toEqual([12, 0]);
    expect(outcomeOf(await censusIn('B2/S34H', '2o8bo9bo$10bo10bo!'))).toEqual({ xp2_3: 3, unsettled: 0 });
  });

  test('on a hexagonal grid, cells touch along one diagonal only', async () => {
    expect(countsOf(await censusIn('B/S01H', 'o9bo$bo7bo!'))).toEqual({ xs2_3: 1, xs1_1: 2 });
  });

  test('only the turns that the rule allows give one apgcode', async () => {
    // A cell lives on unless the only other that it sees is the one to its left.
    const table = Uint8Array.from({ length: 512 }, (_, bits) =>
      bits & CENTRE_BIT && bits !== (CENTRE_BIT | W) ? 1 : 0,
    );
    const census = await censusOf(await pointsOf('2o8bo$o9b2o8b2o$21bo!'), {
      ...ROOMY,
      rule: { name: 'lopsided', table },
    });
    expect(Object.values(outcomeOf(census))).toEqual([2, 1, 0]);
  });

  test('B0 is refused, since its empty space does not stay empty', async () => {
    await expect(censusIn('B03/S23', 'xs4_33')).rejects.toThrow(InputError);
  });
});

test('a tiny board has its objects, and an empty one has none', async () => {
  expect(outcomeOf(await censusOf(classic('Glider'), { width: 7, height: 6 }))).toEqual({ xq4_153: 1, unsettled: 0 });
  expect(outcomeOf(await censusOf([{ x: 0, y: 0 }], { width: 1, height: 1 }))).toEqual({ unsettled: 1 });
  expect(await takeCensus(await createReferenceEngine(ROOMY))).toEqual({ objects: [], unsettled: 0 });
});

test.each([1, 2])('a census on %i threads can be cancelled', async (threads) => {
  const controller = new AbortController();
  const progress = [];
  const onProgress = (share) => progress.push(share) && controller.abort();
  const board = boardOf(ROOMY, cellsOf(randomCells(300, 300, 1)));
  await expect(takeCensus(board, { threads, signal: controller.signal, onProgress }, 32)).rejects.toThrow(/abort/);
  expect(Math.max(...progress)).toBeLessThan(0.2);
});
