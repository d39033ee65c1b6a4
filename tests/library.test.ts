import { expect, test } from 'vitest';
import * as library from '../src/index.ts';
import { expectRefusals, optional, required, TASK } from './support/wrong-arguments.ts';

const { Bitmap, CONWAY, createCpuEngine, InputError, readPattern, writeBoard } = library;

const [at, size] = [
  { x: 1, y: 1 },
  { width: 8, height: 8 },
];
const engine = await createCpuEngine(size);
const pattern = await readPattern('x = 3, y = 1\n3o!');
const board = { ...size, rule: CONWAY, generation: 0, bands: (task) => engine.bands(task) };
const cells = new Bitmap(8, 8);

const SWEEP = { ...size, densities: [0.5], seeds: { first: 1, last: 1 }, generations: 1 };

const taskWith = (others) => optional({ ...TASK.value, ...others }, ...TASK.fields, ...Object.keys(others));
const wholly = (value) => required(value, ...Object.keys(value));

/** The engines' methods are in the contract suite. */
const PARAMETERS = {
  compareEngines: {
    board: wholly(board),
    options: wholly({
      ...TASK.value,
      generations: 1,
      createEngine: createCpuEngine,
      fault: { ...at, generation: 1 },
      wholeBoardLimit: 99,
      threads: 2,
    }),
  },
  createCpuEngine: { 'set-up': wholly({ ...size, rule: CONWAY, generation: 1, threads: 2, memoryLimit: 999 }) },
  createHashLifeEngine: { 'set-up': wholly({ ...size, rule: CONWAY, generation: 1, memoryLimit: 9999 }) },
  createReferenceEngine: { 'set-up': wholly({ ...size, rule: CONWAY, generation: 1 }) },
  findObjects: { engine: required(engine), region: wholly({ ...at, ...size }), options: TASK },
  identifyCells: { cells: required(cells), rule: required(CONWAY), options: taskWith({ threads: 1, specimens: 1 }) },
  objectNear: { engine: required(engine), place: wholly(at), reach: required(2), options: TASK },
  openGpu: { options: optional({ memoryLimit: 9 }, 'memoryLimit') },
  parseRule: { rule: required('B3/S23') },
  placePattern: { pattern: required(pattern), size: wholly(size) },
  readPattern: { input: required('3o!'), options: { ...taskWith({ rule: CONWAY }), tolerated: [7] } },
  runUntilSettled: {
    engine: required(engine),
    options: wholly({ ...TASK.value, generations: 1, createEngine: createCpuEngine }),
  },
  sweep: {
    options: wholly({
      ...TASK.value,
      ...SWEEP,
      rule: CONWAY,
      census: true,
      threads: 1,
      memoryLimit: 999,
      createEngine: createCpuEngine,
    }),
  },
  takeCensus: { engine: required(engine), options: taskWith({ threads: 1, specimens: 1 }) },
  writeBoard: { board: wholly(board), format: required('rle'), options: taskWith({ description: {} }) },
  writePattern: {
    engine: required(engine),
    pattern: required(pattern),
    place: wholly(at),
    options: taskWith({ mode: 'or' }),
  },
};

const functions = Object.entries(library).filter(([name]) => /^[a-z]/.test(name));

test.each(functions)('%s names an argument of the wrong kind in an InputError', (name, exported) => {
  const call = ['sweep', 'writeBoard'].includes(name) ? (...all) => exported(...all).next() : exported;
  return expectRefusals(call, PARAMETERS[name]);
});

test("so do a bitmap's methods, and a pattern's", async () => {
  const words = optional(new Uint32Array(8));
  await expectRefusals((...all) => new Bitmap(...all), { width: required(8), height: required(8), words });
  await expectRefusals(Bitmap.fromRows, { rows: required(['O']) });
  await expectRefusals((x, y) => cells.get(x, y), { x: required(1), y: required(1) });
  await expectRefusals((x, y) => cells.set(x, y), { x: required(1), y: required(1) });
  await expectRefusals((region) => cells.crop(region), { region: wholly({ ...at, ...size }) });
  await expectRefusals((...all) => cells.write(...all), {
    place: wholly(at),
    cells: required(cells),
    mode: optional('or'),
  });
  await expectRefusals((options) => pattern.patches(options).next(), { options: TASK });
});

test.each([
  [() => new Bitmap(2 ** 40, 2 ** 20), 'too large for one bitmap'],
  [() => engine.randomize(), 'The soup must be an object with { density, seed }, not undefined.'],
  [() => engine.step('5'), 'The number of generations must be a number, not "5".'],
  [() => engine.step(1, { signal: new AbortController() }), 'signal must be an AbortSignal'],
  [() => library.sweep({ ...SWEEP, densities: [0.5, '1/3'] }).next(), 'Item 1 of the densities must be a number'],
  [() => library.sweep({ ...SWEEP, seeds: { from: 1, to: 9 } }).next(), "The seeds' first must be a number"],
  [() => new library.SweepCensus().add({ density: 0.5, seed: 1 }), "The soup's census must be an object"],
  [() => library.takeCensus(engine, { threads: 0 }), 'The number of threads must be'],
  [() => library.placePattern(readPattern('3o!'), size), 'not a promise that was not awaited'],
  [() => library.compareEngines(board, { generations: 1, createEngine: () => {} }), "createEngine's result must be"],
])('a common slip is explained: %#', async (slip, message) => {
  const error = await (async () => slip())().catch((thrown) => thrown);
  expect([error instanceof InputError, error.message]).toEqual([true, expect.stringContaining(message)]);
});

test('a HashLife board that no other engine holds settles without being given a `createEngine`', async () => {
  const huge = await library.createHashLifeEngine({ width: 2 ** 18, height: 2 ** 18 });
  await huge.write(at, Bitmap.fromRows(['OO', 'O.']));
  expect(await library.runUntilSettled(huge, { generations: 100 })).toEqual({ generation: 1, period: 1 });
  huge.dispose();
});

test('readPattern may be given to map', async () => {
  const patterns = await Promise.all(['3o!', '2o!'].map(readPattern));
  expect(patterns.map(({ population }) => population)).toEqual([3, 2]);
});

test('gzip may be any value that counts as true', async () => {
  const { value } = await writeBoard(board, 'rle', { gzip: 'a.rle.gz'.match(/\.gz$/) }).next();
  expect([...value.subarray(0, 2)]).toEqual([0x1f, 0x8b]);
});

test('a bitmap takes a fractional column, and a cell outside it is a RangeError, as programs rely on', () => {
  const row = new Bitmap(4, 1);
  row.set(3 / 2, 0);
  expect([row.toRows(), row.get(1.5, 0)]).toEqual([['.O..'], true]);
  expect(() => row.set(4, 0)).toThrow(RangeError);
});

test.each(['snapshot', 'rle', 'plaintext', 'life106', 'macrocell'])(
  'comments of 6 MiB are written as %s, which opens',
  async (format) => {
    await engine.write(at, Bitmap.fromRows(['O']));
    const pieces = [];
    const description = { comments: Array(2 ** 14).fill('x'.repeat(384)) };
    for await (const piece of writeBoard(engine, format, { description })) pieces.push(piece);
    expect(await readPattern(new Blob(pieces))).toMatchObject({
      population: 1,
      warnings: [expect.stringContaining('left out')],
    });
  },
);
