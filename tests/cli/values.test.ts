import { expect, test } from 'vitest';
import { printable } from '../../src/cli/terminal.ts';
import { parseDensities, parseFault, parseMemory, parseRegion, parseScale, parseSeeds } from '../../src/cli/values.ts';
import { InputError } from '../../src/core/errors.ts';

test('options are read as people type them', () => {
  expect(parseRegion('-3, 4,10,20')).toEqual({ x: -3, y: 4, width: 10, height: 20 });
  expect(parseFault('7,1,2')).toEqual({ generation: 7, x: 1, y: 2 });
  expect(['4', '0.5', '1/16'].map(parseScale)).toEqual([4, 0.5, 0.0625]);
  expect(parseDensities('0.1, 1/4,50%')).toEqual([0.1, 0.25, 0.5]);
  expect(parseSeeds('0-1,000')).toEqual({ first: 0, last: 1000 });
  expect(parseSeeds('7 - 7')).toEqual({ first: 7, last: 7 });
  expect(['512M', '1.125GiB', '2 gb'].map(parseMemory)).toEqual([2 ** 29, 1.125 * 2 ** 30, 2 ** 31]);
});

test.each([
  [parseRegion, ['1,2,3', '1,2,3,4,5', '1,2,3,', '1,2,3,4.5', '0x1,2,3,4']],
  [parseScale, ['', 'big', '2x', '1/2/3', '1/1.024']],
  [parseDensities, ['', '0.1,', '0,5', '0.1-0.5', '0.1 0.2']],
  [parseSeeds, ['', '-5', '5-', '9-8', '1-2-3', '1..9', '1,2', '1-2.5', '1-4294967296']],
  [parseMemory, ['', '5', '0G', '-1G', 'GiB', '1e3G', '2.048M']],
])('%o refuses anything else', (parse, texts) => {
  for (const text of texts) expect(() => parse(text), text).toThrow(InputError);
});

test.each([
  ['1000', '1000-1000 for that seed alone, or 1-1000 for so many'],
  ['1e3', '1-1000'],
  ['1,000', '1-1000'],
  ...['1,100', '1 100', '1,2,3', '1-5,100', '1-5,100-200'].map((text) => [text, 'FIRST-LAST in plain digits']),
])('--seeds %s is ambiguous', (text, advice) => {
  expect(() => parseSeeds(text)).toThrow(new RegExp(`^--seeds is ambiguous.*${advice}`));
});

test('text for a terminal has no control characters, and JSON stays the same JSON', () => {
  const text = 'a\u001b[2J\u009b\r\u202e×';
  expect(printable(text)).toBe('a\\u001b[2J\\u009b\\u000d\\u202e×');
  expect(JSON.parse(printable(JSON.stringify(text)))).toBe(text);
});
