import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Bitmap } from '../../src/core/bitmap.ts';
import { TorusLifeError } from '../../src/core/errors.ts';
import { parseRule } from '../../src/core/rules/parse.ts';
import { FORMATS_TO_WRITE } from '../../src/formats/write.ts';
import { expectSameCells, randomCells } from '../support/boards.ts';
import { drawRule, RULE_FAMILIES } from '../support/rules.ts';
import { npyOf, pbmOf, pngOf, valuesOf } from './arrays.ts';
import { boardOf, boxOf, bytesOf, placed, read } from './files.ts';

const SEED = 1970;

/** Sizes at the edges of a word, a leaf, a band and a patch. */
const sizes = fc.oneof(
  fc.tuple(fc.constantFrom(1, 2, 7, 8, 9, 31, 32, 33, 65), fc.constantFrom(1, 2, 14, 15, 16, 255, 256, 257, 600)),
  fc.tuple(fc.constantFrom(8191, 8200, 17_000), fc.integer({ min: 1, max: 9 })),
);
const blot = fc.record({ x: fc.nat(20_000), y: fc.nat(1000), seed: fc.nat(), density: fc.constantFrom(0.03, 0.5, 1) });
const boards = fc.tuple(sizes, fc.array(blot, { maxLength: 5 })).map(([[width, height], blots]) => {
  const cells = new Bitmap(width, height);
  for (const { x, y, seed, density } of blots) {
    cells.write({ x: (x % width) - 20, y: (y % height) - 5 }, randomCells(45, 12, seed, density), 'or');
  }
  return cells;
});
const rules = fc.tuple(fc.constantFrom(...RULE_FAMILIES), fc.nat()).map((draw) => parseRule(drawRule(...draw)));
const lines = fc.string({ unit: 'grapheme', minLength: 1 }).map((text) => text.trim() || 'blank');
const descriptions = fc.record({ name: lines, author: lines, comments: fc.array(lines, { maxLength: 3 }) });

describe.each(FORMATS_TO_WRITE)('%s', (format) => {
  test('round-trips', async () => {
    const roundTrip = async (cells, rule, generation, description, gzip) => {
      const board = boardOf(cells, rule, generation);
      const pattern = await read(await bytesOf(board, format, { description, gzip }));
      const kept = format === 'npy' ? {} : { rule, description };
      expect(pattern).toMatchObject({ format, ...kept, population: cells.population() });
      if (!cells.isEmpty()) expect(pattern.warnings).toEqual([]);
      if (format === 'plaintext') {
        expectSameCells(await boxOf(pattern), await boxOf(await read(await bytesOf(board, 'snapshot'))));
      } else {
        expectSameCells(await placed(pattern), cells);
        expect(pattern.generation).toBe(['life106', 'npy'].includes(format) ? 0 : generation);
      }
    };
    const property = fc.asyncProperty(boards, rules, fc.maxSafeNat(), descriptions, fc.boolean(), roundTrip);
    await fc.assert(property, { seed: SEED, numRuns: 40 });
  });

  test('round-trips a soup that spans several chunks and patches', async () => {
    const cells = new Bitmap(8300, 260);
    const tile = randomCells(700, 30, 2, 0.5);
    for (const x of [0, 4000, 7600]) for (const y of [0, 230]) cells.write({ x, y }, tile);
    expectSameCells(await boxOf(await read(await bytesOf(boardOf(cells), format))), cells);
  });
});

const soupCells = randomCells(20, 12, 1);
const digits = valuesOf(soupCells);
const soup = boardOf(soupCells, parseRule('B2-a/S12'), 30);
const originals = {
  ...Object.fromEntries(
    await Promise.all(FORMATS_TO_WRITE.map(async (format) => [format, await bytesOf(soup, format)])),
  ),
  gzip: await bytesOf(soup, 'rle', { gzip: true }),
  life105: Buffer.from('#Life 1.05\n#D A comment\n#N\n#P -1 -1\n.*\n..*\n***\n#P 4 4\n**\n**\n'),
  drawing: Buffer.from(`Generation 3:\n12 20\n${soupCells.toRows().join('\n').replaceAll('O', '#')}`),
  csv: Buffer.from(digits.join('\r\n')),
  tabs: Buffer.from(digits.map((row) => row.join('\t').replaceAll('0', '')).join('\n')),
  json: Buffer.from(JSON.stringify({ rule: 'B36/S23', cells: digits })),
  fortran: npyOf(soupCells, { isByColumn: true }),
  plainPbm: Buffer.from(`P1\n20 12\n${digits.map((row) => row.join(' ')).join('\n')}`),
  pbm: pbmOf(soupCells),
  png: pngOf(soupCells),
  mcell: Buffer.from('#MCell 4.20\n#GAME Life\n#RULE 23/3\n#BOARD 30x20\n#WRAP 1\n#D A comment\n#L .A$..A$\n#L 3A\n'),
  apgcode: Buffer.from('xp15_4r4z4r4y3w1x1/b3s23'),
};
const insertions = fc.oneof(
  fc.uint8Array({ maxLength: 2 }),
  fc.constantFrom(...'\n\r $!#-.*o09"\\{}[],:', '99999', '1e400', '9'.repeat(20), 'null', '\n#R ', '\n#P ', ':T1'),
);
const mutations = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 1, 1, 5, 1e6), insertions), {
  minLength: 1,
  maxLength: 3,
});

test.each(Object.keys(originals))('mutated %s gives a sound pattern or our own error', async (name) => {
  const original = await boxOf(await read(originals[name]));
  const survives = async (changes) => {
    const bytes = changes.reduce((file, [place, removed, inserted]) => {
      const at = place % (file.length + 1);
      return Buffer.concat([file.subarray(0, at), Buffer.from(inserted), file.subarray(at + removed)]);
    }, originals[name]);
    const pattern = await read(bytes).catch((error) => {
      if (!(error instanceof TorusLifeError)) throw error;
      expect(error.message).not.toMatch(/\p{Cc}|undefined|NaN/u);
    });
    if (!pattern || (pattern.bounds.width + 32) * pattern.bounds.height > 2 ** 20) return;
    const box = await boxOf(pattern);
    expect(box.population()).toBe(pattern.population);
    if (pattern.format === 'png') expectSameCells(box, original);
    if (name === 'snapshot' && pattern.format === name) {
      expectSameCells(box, original);
      expect(pattern).toMatchObject({ rule: soup.rule, generation: 30, torus: { width: 20, height: 12 } });
    }
  };
  await fc.assert(fc.asyncProperty(mutations, survives), { seed: SEED, numRuns: 150 });
});
