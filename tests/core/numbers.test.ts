import { expect, test } from 'vitest';
import { checkBoardSize } from '../../src/core/checks.ts';
import { parseShare, parseSize, parseWholeNumber, parseWholeNumbers } from '../../src/core/numbers.ts';

const count = (text) => parseWholeNumber('The count', text);
const share = (text) => parseShare('The share', text);
const cell = (text) => parseWholeNumbers('The cell', text, ['x', 'y']);

test.each([
  ['10,000', count, 10_000],
  [' 10 000 ', count, 10_000],
  ['1_000_000', count, 1e6],
  ['10.0', count, 10],
  ['0.000', count, 0],
  ['1.250e3', count, 1250],
  ['1.000', share, 1],
  ['12.500%', share, 0.125],
  ['1/2.5', share, 0.4],
  ['100,100', cell, { x: 100, y: 100 }],
  ['4,096', parseSize, { width: 4096, height: 4096 }],
  ['8,192 × 16,384', parseSize, { width: 8192, height: 16_384 }],
])('%s has one meaning', (text, parse, value) => {
  expect(parse(text)).toEqual(value);
});

test.each([
  ['10.000', count, 'The count is ambiguous: a point in "10.000" could mark decimals or thousands.'],
  [' +1.500', count, 'For thousands, write +1500.'],
  ['1.000.000', count, 'For thousands, write 1000000.'],
  ['0,500', count, 'The count must be a whole number, not "0,500".'],
  ['1/1.000', share, 'The share is ambiguous'],
  ['2.000, 5', cell, 'The x in The cell is ambiguous'],
  ['2.000x1.000', parseSize, 'The width is ambiguous'],
  ['2000x1.000', parseSize, 'The height is ambiguous'],
  ['100,100', parseSize, 'could be one number or two'],
  ['100 100', parseSize, 'could be one number or two'],
  ['64, 32', parseSize, 'could be one number or two'],
  ['1x2x3', parseSize, 'The size must be a width and a height'],
  ['1e30x5', parseSize, 'The width must be a whole number, from 1 to 1,048,576, not 1e+30.'],
  ['5x1e999', parseSize, 'The height must be a whole number, from 1 to 1,048,576'],
])('%s is refused with its cause', (text, parse, message) => {
  expect(() => parse(text)).toThrow(message);
});

test("a board too wide to count is told a board's limit", () => {
  expect(() => checkBoardSize({ width: 1e30, height: 5 })).toThrow('from 1 to 1,048,576');
});
