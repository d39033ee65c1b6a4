import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TorusLifeError } from '../../src/core/errors.ts';
import { parseRule } from '../../src/core/rules/parse.ts';
import { createReferenceEngine } from '../../src/engines/reference/engine.ts';
import { decodeCells, encodeCells } from '../../src/link/cells.ts';
import { formatLink, parseLink } from '../../src/link/link.ts';

test('a link of the first release means what it always did', () => {
  expect(parseLink('size=300x200&rule=B36/S23&density=1/3&seed=7&generation=40&view=1.5,2,0.25&paused')).toEqual({
    link: {
      size: { width: 300, height: 200 },
      rule: parseRule('B36/S23'),
      density: 1 / 3,
      seed: 7,
      generation: 40,
      view: { x: 1.5, y: 2, zoom: 0.25 },
      paused: true,
    },
    unknown: [],
  });
});

test.each([
  ['Size=30%C3%9720&&paused=true', { size: { width: 30, height: 20 }, paused: true }],
  ['density=25%&paused=0', { density: 0.25, paused: false }],
  ['density=25%25', { density: 0.25 }],
  ['cells=bo%242bo$3o!', { cells: 'bo$2bo$3o' }],
  ['cells', { cells: '' }],
  [
    'speed=Max&trails&alive=%23FFcc00',
    { speed: { speed: Infinity, generationsPerFrame: null }, trails: true, alive: [255, 204, 0] },
  ],
  ['torus', { torus: true }],
  ['grid=0&seam', { grid: false, seam: true }],
])('reads %s', (fragment, link) => {
  expect(parseLink(fragment).link).toEqual(link);
});

test('a look is written as it is read', () => {
  const look =
    'speed=1024/frame&theme=red&coloring=age&trails=0&alive=ffcc00&dead=000010&area=-1.5,2,30,20&torus=0.5,0.25,-45';
  expect(formatLink(parseLink(look).link)).toBe(look);
});

test('fields of a later release are named, not refused', () => {
  expect(parseLink('seed=1&tilt=4&constructor')).toEqual({ link: { seed: 1 }, unknown: ['tilt', 'constructor'] });
});

test.each([
  ['size=30x', /size must be/],
  ['size=0x4', /width must be/],
  ['size=1e9', /past the limit/],
  ['size=100,100', /could be one number or two/],
  ['size=100%20100', /could be one number or two/],
  ['generation=10.000', /generation is ambiguous/],
  ['density=', /density .* not ""/],
  ['seed=4294967296', /seed must be/],
  ['seed=1&seed=2', /twice/],
  ['view=1,2', /view must be/],
  ['view=1,2,0', /view must be/],
  ['view=1e300,0,1', /view must be/],
  ['area=1,2,3,0', /area must be/],
  ['torus=0.5,2,0', /two shares/],
  ['speed=0', /speed must be/],
  ['speed=4e9/frame', /speed must be/],
  ['theme=pink', /no theme/],
  ['coloring=pink', /no colouring/],
  ['dead=red', /six hex digits/],
  ['cells=o&edits=A.1', /both cells and edits/],
  ['paused=maybe', /needs no value/],
  ['cells=3o&seed=1', /both cells and a soup/],
  ['cells=3o%0Ax', /only digits/],
  ['rule=%E0%A4', /stands for no character/],
  [`cells=${'o'.repeat(100_000)}`, /longer than the limit/],
])('refuses %.30s', (fragment, message) => {
  expect(() => parseLink(fragment)).toThrow(message);
});

test('any rule and density survive the trip through an address', () => {
  const table = fc.uint8Array({ minLength: 64, maxLength: 64 });
  const trip = (bytes, density) => {
    const link = { rule: parseRule(`MAP${Buffer.from(bytes).toString('base64')}`), density };
    const { hash } = new URL(`http://127.0.0.1/#${formatLink(link)}`);
    expect(parseLink(hash.slice(1)).link).toEqual(link);
  };
  fc.assert(fc.property(table, fc.double({ min: 0, max: 1, noNaN: true }), trip), { seed: 1, numRuns: 50 });
});

test('a damaged link gives fields or one of our errors', () => {
  const whole = 'size=300x200&rule=B36/S23&density=1/3&seed=7&generation=40&view=1.5,2,0.25&paused';
  const read = (at, cut, text) => {
    try {
      parseLink(whole.slice(0, at) + text + whole.slice(at + cut));
    } catch (error) {
      expect(error).toBeInstanceOf(TorusLifeError);
    }
  };
  fc.assert(fc.property(fc.nat(whole.length), fc.nat(9), fc.string(), read), { seed: 1, numRuns: 500 });
});

test.each([0, 0.002, 0.5])('cells of density %s come back in their places', async (density) => {
  const size = { width: 41, height: 300 };
  const [board, copy] = await Promise.all([createReferenceEngine(size), createReferenceEngine(size)]);
  await board.randomize({ density, seed: 2 });
  const text = await encodeCells(board.bands(), 100_000);
  for await (const patch of (await decodeCells(text, size))({})) await copy.write(patch, patch.cells, 'or');
  expect(await copy.hash()).toBe(await board.hash());
  expect(await encodeCells(board.bands(), text.length - 1)).toBeNull();
});
