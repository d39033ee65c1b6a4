import { expect, test } from 'vitest';
import { printable } from '../../src/cli/terminal.ts';
import { parseFault, parseMemory, parseRegion, parseScale } from '../../src/cli/values.ts';
import { InputError } from '../../src/core/errors.ts';

test('options are read as people type them', () => {
  expect(parseRegion('-3, 4,10,20')).toEqual({ x: -3, y: 4, width: 10, height: 20 });
  expect(parseFault('7,1,2')).toEqual({ generation: 7, x: 1, y: 2 });
  expect(['4', '0.5', '1/16'].map(parseScale)).toEqual([4, 0.5, 0.0625]);
  expect(['512M', '1.125GiB', '2 gb'].map(parseMemory)).toEqual([2 ** 29, 1.125 * 2 ** 30, 2 ** 31]);
});

test.each([
  [parseRegion, ['1,2,3', '1,2,3,4,5', '1,2,3,', '1,2,3,4.5', '0x1,2,3,4']],
  [parseScale, ['', 'big', '2x', '1/2/3', '1/1.024']],
  [parseMemory, ['', '5', '0G', '-1G', 'GiB', '1e3G', '2.048M']],
])('%o refuses anything else', (parse, texts) => {
  for (const text of texts) expect(() => parse(text), text).toThrow(InputError);
});

test('text for a terminal has no control characters, and JSON stays the same JSON', () => {
  const text = 'a\u001b[2J\u009b\r\u202e×';
  expect(printable(text)).toBe('a\\u001b[2J\\u009b\\u000d\\u202e×');
  expect(JSON.parse(printable(JSON.stringify(text)))).toBe(text);
});
