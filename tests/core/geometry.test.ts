import { expect, test } from 'vitest';
import { withMargin } from '../../src/core/geometry.ts';

const torus = { width: 20, height: 10 };

test.each([
  ['grows on every side', [1, 8, 4, 3], 2, [-1, 6, 8, 7]],
  ['becomes a whole lap where its ends would meet', [1, 8, 4, 4], 3, [-2, 0, 10, 10]],
  ['shrinks, except along a whole lap', [-2, 0, 10, 10], -3, [1, 0, 4, 10]],
])('a window with a margin %s', (_, window, margin, expected) => {
  const rect = ([x, y, width, height]) => ({ x, y, width, height });
  expect(withMargin(rect(window), margin, torus)).toEqual(rect(expected));
});
