import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deflateSync, inflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Bitmap } from '../../src/core/bitmap.ts';
import { InputError } from '../../src/core/errors.ts';
import { CONWAY } from '../../src/core/rule.ts';
import { JsonSplitter } from '../../src/formats/json.ts';
import { GLIDER, randomCells } from '../support/boards.ts';
import { boardOf, bytesOf, placed, read, textOf } from './files.ts';

const FIXTURE = readFileSync('tests/fixtures/snapshots/version-1.json', 'utf8');
const FIXTURE_CELLS = ['11 20', '12 21', '10 22', '11 22', '12 22', '0 598', '69 599'];

const listCells = (cells) =>
  cells.toRows().flatMap((row, y) => [...row.matchAll(/O/g)].map(({ index }) => `${index} ${y}`));
const reversed = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;

function edited(change) {
  const snapshot = JSON.parse(FIXTURE);
  change(snapshot);
  return JSON.stringify(snapshot, reversed);
}

const repack = (band, change, options = {}) => {
  band.cells = deflateSync(change(inflateSync(Buffer.from(band.cells, 'base64'))), options).toString('base64');
};

test.each([
  ['as it was written', FIXTURE],
  ['minified, with its keys reversed', edited(() => {})],
  ['indented with tabs', JSON.stringify(JSON.parse(FIXTURE), null, '\t')],
  ['with escapes', FIXTURE.replaceAll('/', '\\/').replaceAll('=', '\\u003d')],
  ['with decimal points', FIXTURE.replace(/(": \d+),/g, '$1.0,')],
  ['with unknown keys', edited((snapshot) => Object.assign(snapshot, { more: [{ bands: [{}] }] }))],
  ['with its base64 wrapped', FIXTURE.replace(/"eJ/g, '"eJ\\n')],
  ['with stray bits at the end of its base64', FIXTURE.replace('ADU=', 'ADV=')],
  ['with no-break spaces', FIXTURE.replaceAll('": ', '":\u00a0')],
  ['packed another way', edited(({ bands }) => repack(bands[0], (rows) => rows, { level: 0 }))],
])('the version 1 fixture opens %s', async (_, text) => {
  const pattern = await read(text);
  expect(pattern).toMatchObject({
    format: 'snapshot',
    torus: { width: 70, height: 600 },
    rule: { name: 'B36/S23' },
    generation: 1234,
    description: JSON.parse(FIXTURE).description,
    warnings: [],
  });
  expect(listCells(await placed(pattern))).toEqual(FIXTURE_CELLS);
});

test('a comment keeps the no-break spaces and joiners that are mended elsewhere', async () => {
  const comments = ['a\u00a0b\u200dc'];
  const text = await textOf(boardOf(GLIDER), 'snapshot', { description: { comments } });
  expect((await read(text)).description).toEqual({ comments });
});

describe('a damaged snapshot', () => {
  test('is refused wherever it is cut', async () => {
    for (let length = 1; length < FIXTURE.trimEnd().length; length += 3) {
      await expect(read(FIXTURE.slice(0, length))).rejects.toThrow('The snapshot is cut short');
    }
  });

  test.each([
    ...['width', 'height', 'generation', 'population'].map((key) => [key, (s) => s[key]++, 'checksum does not match']),
    ['rule', (s) => Object.assign(s, { rule: 'B3/S23' }), 'checksum does not match'],
    ["a band's place", (s) => s.bands[0].y++, 'checksum does not match'],
    ['a lost band', (s) => s.bands.pop(), 'checksum does not match'],
    ['a moved cell', (s) => repack(s.bands[0], (rows) => rows.reverse()), 'checksum does not match'],
    ['the order of bands', (s) => s.bands.reverse(), 'band 2 does not lie below'],
    ['too many bytes', (s) => repack(s.bands[0], () => Buffer.alloc(2 ** 22)), 'band 1 cannot be unpacked'],
    ['too few bytes', (s) => repack(s.bands[1], () => Buffer.alloc(1)), 'band 2 cannot be unpacked'],
    ['base64', (s) => Object.assign(s.bands[0], { cells: '???' }), 'band 1 cannot be unpacked'],
    ['a vast band', (s) => Object.assign(s.bands[0], { height: 1e9 }), '"height" of band 1 must be a whole number'],
    ['a band that is none', (s) => s.bands.push(0), '"bands" holds something that is not a band'],
    ['a number as text', (s) => Object.assign(s, { width: '70' }), '"width" must be a whole number'],
    ['a missing field', (s) => delete s.checksum, '"checksum" is missing'],
    ['format', (s) => Object.assign(s, { format: 'other' }), 'not a Torus Life snapshot'],
    ['a newer version', (s) => Object.assign(s, { version: 2, bands: [{ new: 1 }] }), 'version 2, which is newer'],
  ])('is refused for %s', async (_, change, cause) => {
    await expect(read(edited(change))).rejects.toThrow(InputError);
    await expect(read(edited(change))).rejects.toThrow(cause);
  });
});

test('a glider on a 65,536² board takes under 400 bytes', async () => {
  const band = new Bitmap(65_536, 256);
  band.write({ x: 65_533, y: 253 }, GLIDER);
  const bands = async function* () {
    yield { x: 0, y: 65_280, cells: band };
  };
  const text = await textOf({ width: 65_536, height: 65_536, rule: CONWAY, generation: 0, bands }, 'snapshot');
  expect(text.length).toBeLessThan(400);
  expect((await read(text)).bounds).toEqual({ x: 32_765, y: 32_765, width: 3, height: 3 });
});

test('JSON is cut into the same pieces wherever its chunks break', () => {
  const texts = fc.string({ unit: fc.constantFrom(...'"\\{}[]a') });
  const objects = fc.dictionary(texts, fc.oneof(texts, fc.array(fc.dictionary(texts, texts))), { maxKeys: 3 });
  const property = fc.property(objects, fc.array(objects), fc.integer({ min: 1, max: 9 }), (rest, bands, length) => {
    const json = new JsonSplitter((key) => key === 'bands');
    const chunks = JSON.stringify({ ...rest, bands }).match(new RegExp(`.{1,${length}}`, 'g'));
    const pieces = chunks.flatMap((chunk) => [...json.feed(chunk)].map(({ text }) => text));
    expect(pieces).toEqual(bands.map((band) => JSON.stringify(band)));
    expect(json.outline).toBe(JSON.stringify({ ...rest, bands: bands.map(() => 0) }));
  });
  fc.assert(property, { seed: 1970, numRuns: 100 });
});

test('a band may be longer than all the other fields may be', async () => {
  const padding = 'a'.repeat(9 * 2 ** 20);
  const withLongBand = edited(({ bands }) => Object.assign(bands[0], { padding }));
  expect(listCells(await placed(await read(withLongBand)))).toEqual(FIXTURE_CELLS);
  await expect(read(edited((snapshot) => Object.assign(snapshot, { padding })))).rejects.toThrow('limit of 8 MiB');
  await expect(read(`{"bands": [{"cells": "${padding.repeat(8)}`)).rejects.toThrow('limit of 64 MiB');
});

test.skipIf(spawnSync('python3', ['--version']).status !== 0)("the manual's Python reads a snapshot", async () => {
  const [, program] = /```python\n(.*?)```/s.exec(readFileSync('docs/snapshot.md', 'utf8'));
  const folder = mkdtempSync(join(tmpdir(), 'torus-life-python-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const run = (content) => {
    writeFileSync(join(folder, 'board.json'), content);
    return spawnSync('python3', ['-c', program, join(folder, 'board.json')], { encoding: 'utf8' });
  };
  const soup = randomCells(43, 300, 1, 0.1);
  const { status, stdout } = run(await bytesOf(boardOf(soup), 'snapshot'));
  expect({ status, cells: stdout.trimEnd().split(/\r?\n/) }).toEqual({ status: 0, cells: listCells(soup) });
  expect(run(edited((snapshot) => snapshot.generation++)).stderr).toMatch('the snapshot is corrupt');
});

describe('bookmarks', () => {
  const bookmarks = [{ name: '"bands": [{ <b>é', x: 1.5, y: 900, zoom: 0.25 }];

  test('travel in a snapshot of version 1, and in no other format', async () => {
    const text = await textOf(boardOf(GLIDER), 'snapshot', { bookmarks });
    const { bookmarks: written, ...rest } = JSON.parse(text);
    expect(written).toEqual(bookmarks);
    expect(rest).toEqual(JSON.parse(await textOf(boardOf(GLIDER), 'snapshot')));
    expect((await read(text)).bookmarks).toEqual(bookmarks);
    expect(await textOf(boardOf(GLIDER), 'rle', { bookmarks })).toBe(await textOf(boardOf(GLIDER), 'rle'));
  });

  test('have names of one plain line', async () => {
    const text = edited((snapshot) =>
      Object.assign(snapshot, { bookmarks: [{ ...bookmarks[0], name: ' a\nb\u202e ' }] }),
    );
    expect((await read(text)).bookmarks[0].name).toBe('a b');
  });

  test.each([
    ['no list', 'home'],
    ['without a name', [{ ...bookmarks[0], name: ' ' }]],
    ['with too long a name', [{ ...bookmarks[0], name: 'a'.repeat(81) }]],
    ['without a zoom', [{ ...bookmarks[0], zoom: 0 }]],
    ['too many', Array(101).fill(bookmarks[0])],
  ])('that are %s are not written, and a file opens without them', async (_, bad) => {
    await expect(textOf(boardOf(GLIDER), 'snapshot', { bookmarks: bad })).rejects.toThrow(InputError);
    const pattern = await read(edited((snapshot) => Object.assign(snapshot, { bookmarks: bad })));
    expect(pattern.bookmarks).toBeUndefined();
    expect(pattern.warnings).toEqual([expect.stringContaining('bookmarks')]);
    expect(listCells(await placed(pattern))).toEqual(FIXTURE_CELLS);
  });
});
