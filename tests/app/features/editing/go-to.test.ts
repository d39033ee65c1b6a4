import { expect, test } from 'vitest';
import { parseCell } from '../../../../src/app/features/editing/go-to.ts';

const BOARD = { width: 65_536, height: 2000 };

test.each(['12345,678', '12345 678', ' (12345, 678) ', '12345 , 678', '12,345, 678', '12,345 678', '12345;678'])(
  'reads "%s"',
  (text) => expect(parseCell(text, BOARD)).toEqual({ x: 12_345, y: 678 }),
);

test.each([
  ['', 'x and y'],
  ['12', 'x and y'],
  ['1,2,3', 'x and y'],
  ['1.5, 2', 'x must be a whole number'],
  ['3, 2000', 'y must be a whole number, from 0 to 1,999'],
])('refuses "%s"', (text, cause) => expect(() => parseCell(text, BOARD)).toThrow(cause));
