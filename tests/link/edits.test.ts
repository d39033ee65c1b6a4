import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Bitmap } from '../../src/core/bitmap.ts';
import { TorusLifeError } from '../../src/core/errors.ts';
import { parseRule } from '../../src/core/rules/parse.ts';
import { createReferenceEngine } from '../../src/engines/reference/engine.ts';
import { recordOfLink } from '../../src/link/board.ts';
import { costOfLink } from '../../src/link/cost.ts';
import { linkToBoard } from '../../src/link/describe.ts';
import { decodeStory, encodeStory } from '../../src/link/edits.ts';
import { formatLink, parseLink } from '../../src/link/link.ts';
import { Packer } from '../../src/link/packing.ts';
import { replayRecord } from '../../src/simulation/history/history.ts';
import { Simulation } from '../../src/simulation/simulation.ts';

const FIXTURES = JSON.parse(readFileSync(new URL('../fixtures/links.json', import.meta.url), 'utf8'));
const SIZE = { width: 70, height: 50 };
const GLIDER = Bitmap.fromRows(['.O.', '..O', 'OOO']);

async function boardOf(action) {
  const simulation = await Simulation.create(createReferenceEngine, SIZE);
  await simulation.apply({ kind: 'create', size: SIZE, ...action });
  return simulation;
}

function share(simulation, record = simulation.record()) {
  return linkToBoard(simulation.state.engine, { recipe: simulation.state.recipe, record });
}

async function figuresOf(engine) {
  const { width, height, generation, rule } = engine;
  return { width, height, generation, rule: rule.name, hash: await engine.hash() };
}

async function opened(fragment: string) {
  const { link } = parseLink(fragment);
  return figuresOf(await replayRecord(await recordOfLink(link, link.size), createReferenceEngine, {}));
}

function storyOf(...edits) {
  const recorded = edits.map(({ madeAt = 0, ...edit }) => ({ edit, madeAt, continuesGesture: false }));
  return encodeStory({ start: 0, patches: [], edits: recorded });
}

function packed(...numbers: number[]) {
  const packer = new Packer();
  for (const number of numbers) packer.count(number);
  return packer.finish();
}

test.each(FIXTURES)('a kept link gives the board that it always did: $about', async ({ link, board }) => {
  expect(await opened(link)).toEqual(board);
});

test('a soup with every kind of edit, at several generations, comes back exactly', async () => {
  const simulation = await boardOf({ soup: { density: 0.4, seed: 9 } });
  const region = { x: -3, y: 44, width: 40, height: 11 };
  const stamp = (mode, x) => ({ kind: 'stamp', mode, patches: [{ x, y: 48, cells: GLIDER }] });
  for (const action of [
    stamp('xor', 69),
    { kind: 'clear', region },
    { kind: 'rule', rule: parseRule('B36/S23') },
    { kind: 'resize', size: { width: 90, height: 47 } },
    { kind: 'randomize', region, soup: { density: 1 / 3, seed: 2 ** 32 - 1 } },
    { ...stamp('or', 5), clearFirst: { ...region, width: 20 }, rule: parseRule('B3-k/S23') },
    stamp('copy', 30),
    stamp('erase', 31),
  ]) {
    await simulation.apply(action);
    await simulation.step(1);
    const link = formatLink(await share(simulation));
    expect(link).toMatch(/^size=70x50&rule=B3\/S23&density=0.4&seed=9&/);
    expect(await opened(link)).toEqual(await figuresOf(simulation.state.engine));
  }
});

test('the shortest form is chosen, unless it is slow to open', async () => {
  const soup = await boardOf({ soup: { density: 0.4, seed: 9 } });
  expect(formatLink(await share(soup))).toBe('size=70x50&rule=B3/S23&density=0.4&seed=9');
  const glider = await boardOf({ patches: [{ x: 0, y: 0, cells: GLIDER }] });
  expect((await share(glider)).cells).toBe('bo$2bo$3o');

  await soup.apply({ kind: 'rule', rule: parseRule('B36/S23') });
  await soup.step(3);
  const slowPast = { recipe: null, record: { ...soup.record(), generation: 2 ** 20 } };
  const compressed = await linkToBoard(soup.state.engine, slowPast);
  expect(compressed).toMatchObject({ density: 0, generation: 3 });
  expect(await opened(formatLink(compressed))).toEqual(await figuresOf(soup.state.engine));
});

test('a board with neither few cells nor a short story has no link', async () => {
  const simulation = await boardOf({ size: { width: 200, height: 200 }, soup: { density: 0.5, seed: 1 } });
  const cells = await simulation.state.engine.read({ x: 0, y: 0, width: 200, height: 200 });
  await simulation.apply({ kind: 'stamp', mode: 'copy', patches: [{ x: 1, y: 0, cells }] });
  expect(await share(simulation)).toBeNull();
});

const HUGE = { width: 32_768, height: 32_768 };
const FILL = { kind: 'randomize', region: { x: 0, y: 0, ...HUGE }, soup: { density: 0.5, seed: 1 } };
const DOT = { kind: 'clear', region: { x: 0, y: 0, width: 1, height: 1 } };
const resize = (side: number) => ({ kind: 'resize', size: { width: side, height: side } });

test.each([
  ['a few edits', SIZE, [DOT, resize(500), { ...DOT, madeAt: 1000 }], { isLarge: false, isSlow: false }],
  ['a large board on the way', SIZE, [resize(40_000), resize(9)], { isLarge: true }],
  ['generations before an edit', SIZE, [{ ...DOT, madeAt: 1e6 }], { isSlow: true, generations: 1e6 }],
  ['generations after a resize', SIZE, [resize(8192), { ...resize(9), madeAt: 500 }], { isSlow: true }],
  ['random fills', HUGE, [FILL, FILL, FILL], { isLarge: false, isSlow: true }],
  ['many edits', SIZE, Array(5000).fill(DOT), { isSlow: true, edits: 5000 }],
  ['many rules', SIZE, Array(20).fill({ kind: 'rule', rule: parseRule('B2/S') }), { isSlow: true }],
])('the cost of a link counts %s', async (_, size, edits, cost) => {
  expect(await costOfLink({ size, edits: await storyOf(...edits) }, SIZE)).toMatchObject(cost);
});

test('a link that runs far past Max asks, unless it is paused', async () => {
  const isRacing = async (text: string) => (await costOfLink(parseLink(text).link, SIZE)).isRacing;
  const texts = ['speed=1048576/frame', 'speed=1048576/frame&paused', 'speed=256/frame'];
  expect(await Promise.all(texts.map(isRacing))).toEqual([true, false, false]);
});

test('edits that are cut short anywhere say so', async () => {
  const { edits, size } = parseLink(FIXTURES[0].link).link;
  for (let length = 0; length < edits.length; length++) {
    await expect(decodeStory(edits.slice(0, length), size)).rejects.toThrow(/cut short/);
  }
});

test.each([
  ['from a later release', async () => 'eJwDAAAAAAE.2', /later version/],
  ['not base64', async () => '<b>.1', /damaged/],
  ['with a piece missing', async () => (await storyOf(DOT)).slice(4), /damaged/],
  ['that unpack to too much', tooMuch, /more than the limit of 1 MiB/],
  ['of no known kind', () => packed(0, 0, 0, 10), /damaged/],
  ['with a cell outside its patch', () => packed(0, 1, 0, 0, 2, 2, 1, 4), /damaged/],
  ['with a false count', () => packed(0, 2 ** 50), /damaged/],
  ['that do not fit the board', () => storyOf(resize(9), { ...DOT, region: { x: 0, y: 0, ...SIZE } }), /does not fit/],
  ['with an empty board', () => storyOf(resize(0)), /width must be/],
  ['with a bad rule', () => storyOf({ kind: 'rule', rule: { name: '<b>' } }), /<b>/],
  ['past the link’s generation', () => storyOf({ ...DOT, madeAt: 8 }), /generation 8, past/],
])('refuses edits %s', async (_, make, message) => {
  await expect(recordOfLink({ generation: 7, edits: await make() }, SIZE)).rejects.toThrow(message);
});

function tooMuch() {
  const packer = new Packer();
  while (packer.room >= 0) packer.count(0);
  return packer.finish();
}

test('any numbers give a story or one of our errors', async () => {
  const read = async (numbers: number[]) => {
    const story = decodeStory(await packed(0, 0, ...numbers), SIZE);
    await story.catch((error) => expect(error).toBeInstanceOf(TorusLifeError));
  };
  await fc.assert(fc.asyncProperty(fc.array(fc.nat(9), { maxLength: 30 }), read), { seed: 1, numRuns: 200 });
});
