import { describe, expect, test } from 'vitest';
import { Bitmap, countBits } from '../../src/core/bitmap.ts';
import { DeviceError, InputError } from '../../src/core/errors.ts';
import { lifeLikeRule } from '../../src/core/rule.ts';
import { BLINKER, cellsOf, engineWith, expectSameCells, GLIDER, R_PENTOMINO, randomCells } from './boards.ts';
import { expectRefusals, optional, required, TASK } from './wrong-arguments.ts';

const STILL_LIFES = {
  block: ['OO', 'OO'],
  beehive: ['.OO.', 'O..O', '.OO.'],
  boat: ['OO.', 'O.O', '.O.'],
  loaf: ['.OO.', 'O..O', '.O.O', '..O.'],
};

const PULSAR_TOP = ['..OOO...OOO..', '', 'O....O.O....O', 'O....O.O....O', 'O....O.O....O', '..OOO...OOO..'];
const OSCILLATORS = [
  ['blinker', 2, 5, ['OOO']],
  ['pulsar', 3, 16, [...PULSAR_TOP, '', ...PULSAR_TOP.toReversed()]],
  ['pentadecathlon', 15, 17, ['..O....O..', 'OO.OOOO.OO', '..O....O..']],
];

export const GOSPER_GUN = Bitmap.fromRows([
  '........................O',
  '......................O.O',
  '............OO......OO............OO',
  '...........O...O....OO............OO',
  'OO........O.....O...OO',
  'OO........O...O.OO....O.O',
  '..........O.....O.......O',
  '...........O...O',
  '............OO',
]);

function square(createEngine, side, cells, at) {
  return engineWith(createEngine, { width: side, height: side }, cells, at);
}

/** Gives the turnovers of one counted step, in a list that fills as they come. */
export function countedStep(engine, generations, options) {
  const turnovers = [];
  const onTurnovers = (more) => {
    for (const turnover of more) turnovers.push(turnover);
  };
  return { turnovers, done: engine.step(generations, { ...options, onTurnovers }) };
}

/** Works the turnovers out from the cells, without the engine's counting. */
export async function turnoversByReading(engine, generations) {
  const turnovers = [];
  for (let before = await cellsOf(engine); turnovers.length < generations; ) {
    await engine.step();
    const after = await cellsOf(engine);
    const onlyIn = (one, other) => one.words.reduce((sum, word, at) => sum + countBits(word & ~other.words[at]), 0);
    turnovers.push({ population: after.population(), births: onlyIn(after, before), deaths: onlyIn(before, after) });
    before = after;
  }
  return turnovers;
}

/** What every engine must do. */
export function describeEngineContract(createEngine, options) {
  describeKnownResults(createEngine);
  describeEngineCalls(createEngine, options);
}

function describeKnownResults(createEngine) {
  describe('known results', () => {
    test.each(Object.entries(STILL_LIFES))('the %s stays, across the corner', async (_, rows) => {
      const engine = await square(createEngine, 9, Bitmap.fromRows(rows), { x: 8, y: 8 });
      await engine.step(5);
      expect((await engine.read({ x: 8, y: 8, width: rows[0].length, height: rows.length })).toRows()).toEqual(rows);
      expect(await engine.population()).toBe(Bitmap.fromRows(rows).population());
    });

    test.each(OSCILLATORS)('the %s has period %i', async (_, period, side, rows) => {
      const engine = await square(createEngine, side, Bitmap.fromRows(rows));
      const start = await engine.hash();
      do await engine.step();
      while ((await engine.hash()) !== start && engine.generation <= period);
      expect(engine.generation).toBe(period);
    });

    test('diehard has two cells at generation 129 and none at 130', async () => {
      const engine = await square(createEngine, 16, Bitmap.fromRows(['......O.', 'OO......', '.O...OOO']));
      await engine.step(129);
      expect(await engine.population()).toBe(2);
      expect(await engine.stepAndCount()).toEqual({ population: 0, births: 0, deaths: 2 });
    });

    test('a glider is back in place after 4·lcm(W, H) generations, and not before', async () => {
      const engine = await engineWith(createEngine, { width: 10, height: 15 }, GLIDER);
      const start = await cellsOf(engine);
      await engine.step(60);
      expect((await cellsOf(engine)).toRows()).not.toEqual(start.toRows());
      await engine.step(60);
      expectSameCells(await cellsOf(engine), start);
    });

    test('the Gosper gun adds five cells every 30 generations', async () => {
      const engine = await square(createEngine, 96, GOSPER_GUN);
      for (let gliders = 1; gliders <= 4; gliders++) {
        await engine.step(30);
        expect(await engine.population()).toBe(36 + 5 * gliders);
      }
    });

    test('the R-pentomino has 113 cells at generation 1103 on 64²', async () => {
      const engine = await square(createEngine, 64, R_PENTOMINO);
      await engine.step(1103);
      expect(await engine.population()).toBe(113);
    });

    test('a soup of density 1/2 has density 35/128 a generation later', async () => {
      const engine = await createEngine({ width: 700, height: 700 });
      await engine.randomize({ density: 0.5, seed: 1 });
      await engine.step();
      expect((await engine.population()) / 700 ** 2).toBeCloseTo(35 / 128, 2);
    });

    test('on a 1×1 torus a cell is its own eight neighbours', async () => {
      const setup = { width: 1, height: 1, rule: lifeLikeRule([], [8]) };
      const engine = await engineWith(createEngine, setup, Bitmap.fromRows(['O']));
      await engine.step(5);
      expect(await engine.population()).toBe(1);
      await engine.setRule(lifeLikeRule([], [0, 1, 2, 3, 4, 5, 6, 7]));
      await engine.step();
      expect(await engine.population()).toBe(0);
    });

    test('a B0 rule fills an empty board', async () => {
      const engine = await createEngine({ width: 40, height: 7, rule: lifeLikeRule([0], []) });
      expect(await engine.stepAndCount()).toEqual({ population: 280, births: 280, deaths: 0 });
    });
  });
}

/** The part that a proxy for another engine could get wrong. */
export function describeEngineCalls(createEngine, { holdsAnySize = false } = {}) {
  describe('soups and hashes', () => {
    // Users keep seeds and hashes, so these values hold for good.
    test('a seed gives the same cells in every release', async () => {
      const engine = await createEngine({ width: 100, height: 70 });
      await engine.randomize({ density: 1 / 3, seed: 42 });
      expect([await engine.population(), await engine.hash()]).toEqual([2323, 'fa7c57fc847e6286']);
    });

    test.each([0, 0.001, 0.5, 0.999, 1])('density %d gives the soup’s definition', async (density) => {
      const engine = await createEngine({ width: 75, height: 41 });
      await engine.randomize({ density, seed: 2 ** 32 - 1 });
      expectSameCells(await cellsOf(engine), randomCells(75, 41, 2 ** 32 - 1, density));
    });

    test('the hash tells a moved pattern from the original', async () => {
      const places = [0, 1, 32].flatMap((x) => [0, 1, 32].map((y) => ({ x, y })));
      const hashes = await Promise.all(places.map(async (at) => (await square(createEngine, 64, GLIDER, at)).hash()));
      expect(new Set(hashes).size).toBe(places.length);
    });
  });

  describe('editing and reading', () => {
    test.each([
      ['copy', 'O.O.'],
      ['or', 'OOO.'],
      ['xor', '.OO.'],
      ['erase', '.O..'],
    ])('writes in %s mode across the seam', async (mode, result) => {
      const at = { x: -2, y: 5 };
      const engine = await engineWith(createEngine, { width: 33, height: 3 }, Bitmap.fromRows(['OO..']), at);
      await engine.write(at, Bitmap.fromRows(['O.O.']), mode);
      expect((await engine.read({ x: 31, y: 2, width: 4, height: 1 })).toRows()).toEqual([result]);
    });

    test('clears a region, or everything, and keeps the generation', async () => {
      const engine = await createEngine({ width: 50, height: 20, generation: 7 });
      await engine.randomize({ density: 1, seed: 0 });
      await engine.clear({ region: { x: 45, y: 18, width: 10, height: 5 } });
      expect(await engine.population()).toBe(950);
      await engine.clear();
      expect([await engine.population(), engine.generation]).toEqual([0, 7]);
    });

    test('gives bands of 256 rows, without the empty ones', async () => {
      const engine = await engineWith(createEngine, { width: 40, height: 600 }, GLIDER, { x: 3, y: 599 });
      const bands = [];
      for await (const { x, y, cells } of engine.bands())
        bands.push([x, y, cells.width, cells.height, cells.population()]);
      expect(bands).toEqual([
        [0, 0, 40, 256, 4],
        [0, 512, 40, 88, 1],
      ]);
    });

    test('a new rule governs the next generation', async () => {
      const engine = await square(createEngine, 5, BLINKER);
      await engine.setRule(lifeLikeRule([], [1]));
      expect(await engine.stepAndCount()).toEqual({ population: 2, births: 0, deaths: 1 });
      expect([engine.rule.name, engine.generation]).toEqual(['B/S1', 1]);
    });

    test('a rule whose table was changed in place governs, once it is set again', async () => {
      const rule = lifeLikeRule([3, 6], [2, 3]);
      const engine = await engineWith(createEngine, { width: 5, height: 5, rule }, BLINKER);
      await engine.stepAndCount();
      rule.table.set(lifeLikeRule([], [1]).table);
      await engine.setRule(rule);
      expect(await engine.stepAndCount()).toEqual({ population: 2, births: 0, deaths: 1 });
    });

    test('an empty board stays empty when it leaves a rule that made it flash', async () => {
      const engine = await createEngine({ width: 64, height: 64, rule: lifeLikeRule([0, 1, 3], [2, 3]) });
      await engine.step(4);
      await engine.step(2);
      await engine.population();
      await engine.setRule(lifeLikeRule([3], [2, 3]));
      await engine.step();
      await engine.write({ x: 3, y: 3 }, new Bitmap(32, 1));
      expect([await engine.population(), (await cellsOf(engine)).population()]).toEqual([0, 0]);
    });

    test('takes calls in order, awaited or not', async () => {
      const engine = await createEngine({ width: 8, height: 8 });
      engine.write({ x: 1, y: 2 }, BLINKER);
      engine.step(3);
      expect((await engine.read({ x: 2, y: 1, width: 1, height: 3 })).toRows()).toEqual(['O', 'O', 'O']);
    });
  });

  describe('counting every generation', () => {
    test.each([
      [64, 32, lifeLikeRule([3], [2, 3])],
      [75, 41, lifeLikeRule([3], [2, 3])],
      [33, 2, lifeLikeRule([0, 3], [2])],
    ])('gives the turnovers of a %i×%i soup in order', async (width, height, rule) => {
      const soup = () => engineWith(createEngine, { width, height, rule }, randomCells(width, height, 5));
      const [engine, twin] = [await soup(), await soup()];
      const { turnovers, done } = countedStep(engine, 23);
      await done;
      expect(turnovers).toEqual(await turnoversByReading(twin, 23));
      expectSameCells(await cellsOf(engine), await cellsOf(twin));
      expect([engine.generation, await engine.population()]).toEqual([23, turnovers.at(-1).population]);
    });

    test.each([
      ['an empty board', ['.'], { population: 0, births: 0, deaths: 0 }],
      ['a block', STILL_LIFES.block, { population: 4, births: 0, deaths: 0 }],
      ['a blinker', ['OOO'], { population: 3, births: 2, deaths: 2 }],
    ])('counts %s that has long been settled', async (_, rows, turnover) => {
      const engine = await square(createEngine, 9, Bitmap.fromRows(rows));
      await engine.step(600);
      const { turnovers, done } = countedStep(engine, 301);
      await done;
      expect(turnovers).toEqual(Array(301).fill(turnover));
    });

    test('counts a pulsar rightly long after it is known to repeat', async () => {
      const engine = await square(createEngine, 17, Bitmap.fromRows(OSCILLATORS[1][3]));
      const { turnovers, done } = countedStep(engine, 1000);
      await done;
      expect(turnovers.map(({ population }) => population)).toEqual(
        Array.from({ length: 1000 }, (_, index) => [56, 72, 48][index % 3]),
      );
    });

    test('a timer can cancel the counting of a settled board', async () => {
      const engine = await square(createEngine, 9, BLINKER);
      const cancel = new AbortController();
      let counted = 0;
      const onTurnovers = ({ length }) => {
        counted += length;
        if (counted > 3000) setTimeout(() => cancel.abort());
      };
      await expect(engine.step(2e7, { signal: cancel.signal, onTurnovers })).rejects.toThrow(/abort/);
      expect(counted).toBe(engine.generation);
    });

    test('a step of no generations counts none', async () => {
      const { turnovers, done } = countedStep(await square(createEngine, 8, GLIDER), 0);
      await done;
      expect(turnovers).toEqual([]);
    });

    test('a cancelled step has counted exactly the generations that it advanced', async () => {
      const [engine, twin] = await Promise.all([0, 1].map(() => square(createEngine, 70, randomCells(70, 70, 3))));
      const cancel = new AbortController();
      const onProgress = (fraction) => fraction > 2 ** -40 && cancel.abort();
      const { turnovers, done } = countedStep(engine, 2 ** 40, { signal: cancel.signal, onProgress });
      await expect(done).rejects.toMatchObject({ name: 'AbortError' });
      expect(turnovers).toHaveLength(engine.generation);
      await twin.step(engine.generation - 1);
      expect([turnovers.at(-1)]).toEqual(await turnoversByReading(twin, 1));
      expectSameCells(await cellsOf(engine), await cellsOf(twin));
    });
  });

  describe('failure', () => {
    test('a cancelled run leaves a whole generation', async () => {
      // This rule never settles, so no engine can skip to the end.
      const setup = { width: 70, height: 70, rule: lifeLikeRule([3, 4], [3, 4]) };
      const [engine, twin] = await Promise.all(
        [0, 1].map(() => engineWith(createEngine, setup, randomCells(70, 70, 3))),
      );
      const cancel = new AbortController();
      const run = engine.step(2 ** 40, { signal: cancel.signal, onProgress: () => cancel.abort() });
      await expect(run).rejects.toMatchObject({ name: 'AbortError' });
      await twin.step(engine.generation);
      expectSameCells(await cellsOf(engine), await cellsOf(twin));
    });

    test('bad arguments are refused by name, and the board stays', async () => {
      const engine = await square(createEngine, 8, GLIDER);
      await expect(engine.step(-1)).rejects.toThrow(/generations/);
      await expect(engine.step(1.5)).rejects.toThrow(InputError);
      await expect(engine.randomize({ density: 2, seed: 0 })).rejects.toThrow(/density/);
      await expect(engine.randomize({ density: 0.5, seed: -1 })).rejects.toThrow(/seed/);
      await expect(engine.write({ x: 0, y: 0 }, new Bitmap(9, 1))).rejects.toThrow(/9×1 does not fit the 8×8/);
      await expect(engine.write({ x: 0, y: 0 }, GLIDER, 'nand')).rejects.toThrow(/mode/);
      await expect(engine.read({ x: 0.5, y: 0, width: 1, height: 1 })).rejects.toThrow(InputError);
      expect([await engine.population(), engine.generation]).toEqual([5, 0]);
    });

    test('an argument of the wrong kind is an InputError that names it, and the board stays', async () => {
      const engine = await square(createEngine, 8, GLIDER);
      const [at, soup] = [
        { x: 0, y: 0 },
        { density: 1, seed: 0 },
      ];
      const region = { ...at, width: 2, height: 2 };
      const firstBand = (options) => engine.bands(options)[Symbol.asyncIterator]().next();
      await expectRefusals((rule) => engine.setRule(rule), { rule: required(engine.rule) });
      await expectRefusals((generation) => engine.setGeneration(generation), { generation: required(1) });
      const counted = optional({ ...TASK.value, onTurnovers() {} }, ...TASK.fields, 'onTurnovers');
      await expectRefusals((...all) => engine.step(...all), { generations: optional(1), options: counted });
      await expectRefusals((options) => engine.stepAndCount(options), { options: TASK });
      await expectRefusals((options) => engine.population(options), { options: TASK });
      await expectRefusals((options) => engine.hash(options), { options: TASK });
      await expectRefusals(firstBand, { options: TASK });
      await expectRefusals((wanted) => engine.read(wanted), { region: required(region, 'x', 'height') });
      await expectRefusals((...all) => engine.write(...all), {
        place: required(at, 'x', 'y'),
        cells: required(GLIDER),
        mode: optional('or'),
      });
      const options = optional({ ...TASK.value, region }, ...TASK.fields, 'region');
      await expectRefusals((given) => engine.clear(given), { options });
      await expectRefusals((...all) => engine.randomize(...all), { soup: required(soup, 'density', 'seed'), options });
      expect([await engine.population(), engine.generation]).toEqual([5, 0]);
    });

    test('bad sizes are refused with the limit', async () => {
      await expect(createEngine({ width: 0, height: 5 })).rejects.toThrow(InputError);
      await expect(createEngine({ width: 2 ** 20 + 1, height: 1 })).rejects.toThrow(/1,048,576/);
      const largest = createEngine({ width: 2 ** 20, height: 2 ** 20 });
      if (holdsAnySize) expect(await (await largest).population()).toBe(0);
      else await expect(largest).rejects.toThrow(DeviceError);
    });

    test('a disposed engine refuses further calls', async () => {
      const engine = await square(createEngine, 8, GLIDER);
      engine.dispose();
      await expect(engine.step()).rejects.toThrow(/disposed/);
    });
  });
}
