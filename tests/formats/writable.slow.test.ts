import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Bitmap } from '../../src/core/bitmap.ts';
import { InputError } from '../../src/core/errors.ts';
import { CONWAY } from '../../src/core/rule.ts';
import { parseRule } from '../../src/core/rules/parse.ts';
import { joinChunks } from '../../src/formats/io/bytes.ts';
import { MAX_COMMENT_LENGTH } from '../../src/formats/limits.ts';
import { withinFileLimit } from '../../src/formats/writable.ts';
import { FORMATS_TO_WRITE, writeBoard } from '../../src/formats/write.ts';
import { GLIDER } from '../support/boards.ts';
import { boardOf, boxOf, bytesOf, GLIDER_ROWS, read } from './files.ts';

const HIGH_LIFE = parseRule('B36/S23');

/** What a reader skips, and what it would obey at the start of a line. */
const TRAPS = [
  ...['\u200b', '\ufeff', '\u001a', '[code]', '</pre>', '`', '>', ' ', '\n', '\r', '\0', '\ud800', '#', '!', '"', '\\'],
  ...[
    'Rule: B2/S',
    'R B2/S',
    'N',
    'P 1 1',
    'G 7',
    'XRLE Gen=7',
    'x = 1, y = 1, rule = B2/S',
    '[M2]',
    '{"',
    'Life 1.05',
  ],
];

async function expectGlider(format, rule, description) {
  const pattern = await read(await bytesOf(boardOf(GLIDER, rule), format, { description }));
  expect(pattern).toMatchObject({ format, rule, generation: 0, warnings: [] });
  expect((await boxOf(pattern)).toRows()).toEqual(GLIDER_ROWS);
}

describe.each(FORMATS_TO_WRITE)('%s', (format) => {
  test('reads back the same board whatever its description says', async () => {
    const text = fc.string({ unit: fc.constantFrom(...TRAPS), maxLength: 3 });
    const descriptions = fc.record({ name: text, author: text, comments: fc.array(text) }, { requiredKeys: [] });
    const property = fc.asyncProperty(descriptions, (description) => expectGlider(format, CONWAY, description));
    await fc.assert(property, {
      seed: 5,
      numRuns: 40,
      examples: [[{ comments: ['\u200bRule: B2/S', '[code]rule:B2/S'] }]],
    });
  });

  test('opens with the longest description, even one of characters that need escaping', async () => {
    const pattern = await read(
      await bytesOf(boardOf(GLIDER, HIGH_LIFE), format, {
        description: { comments: ['\0'.repeat(MAX_COMMENT_LENGTH - 1)] },
      }),
    );
    expect(pattern).toMatchObject({ rule: format === 'npy' ? CONWAY : HIGH_LIFE, population: 5 });
  });

  test.each([
    ['description', {}, { comments: ['€'.repeat(3 * MAX_COMMENT_LENGTH)] }],
    ['description', {}, { name: 'x'.repeat(17 * 2 ** 20) }],
    ['comments must be an array', {}, { comments: 'A glider' }],
    ['comments must be a string', {}, { comments: ['A', 5] }],
    ['author must be a string', {}, { author: 5 }],
    ['rule', { rule: { ...CONWAY, name: 'my own' } }, {}],
    ['another table', { rule: { ...HIGH_LIFE, name: 'B3/S23' } }, {}],
    ['generation', { generation: -1 }, {}],
  ])('is refused before its first byte: %s', async (cause, changes, description) => {
    const first = writeBoard({ ...boardOf(GLIDER), ...changes }, format, { description }).next();
    await expect(first).rejects.toThrow(InputError);
    await expect(first).rejects.toThrow(cause);
  });
});

test('the longest description that a file can give can be saved again', async () => {
  const { description, warnings } = await read(`#N Long\n${'#C 1234567\n'.repeat(140_000)}3o!`);
  expect(warnings).toEqual([expect.stringContaining('left out')]);
  await expectGlider('snapshot', CONWAY, description);
});

test.each([
  ['out of order', [4, 0]],
  ['off the board', [7]],
])("a caller's own board is refused if its bands are %s", async (_, rows) => {
  const bands = () => rows.map((y) => ({ x: 0, y, cells: GLIDER }));
  await expect(bytesOf({ ...boardOf(new Bitmap(3, 9)), bands }, 'snapshot')).rejects.toThrow(/bands must lie/);
});

test('a file is refused as soon as it grows too large to open', async () => {
  const pieces = [new Uint8Array(600), new Uint8Array(424)];
  expect(await joinChunks(withinFileLimit(pieces, 1024))).toHaveLength(1024);
  await expect(joinChunks(withinFileLimit(pieces, 1023))).rejects.toThrow(InputError);
});
