import fc from 'fast-check';
import { expect, test } from 'vitest';
import { separations } from '../../../src/analysis/census/separate.ts';
import { cellAt, pointOf } from '../../../src/analysis/census/shape.ts';
import { mix } from '../../../src/core/mix.ts';
import { CENTRE_BIT } from '../../../src/core/rule.ts';

const SIDE = 8;

/** The neighbourhood of every cell in and round the square. */
function neighbourhoodsOf(points) {
  const all = [];
  for (let y = -1; y <= SIDE; y++) {
    for (let x = -1; x <= SIDE; x++) {
      const near = points.filter((point) => Math.abs(point.x - x) <= 1 && Math.abs(point.y - y) <= 1);
      all.push(near.reduce((bits, point) => bits | (256 >> (3 * (point.y - y + 1) + point.x - x + 1)), 0));
    }
  }
  return all;
}

/** Nothing dies in it, and the points are a still life. A part of them has births at random. */
function ruleThatKeeps(points, seed) {
  const table = Uint8Array.from({ length: 512 }, (_, bits) => (bits & CENTRE_BIT ? 1 : mix(seed + bits) % 5 === 0));
  for (const bits of neighbourhoodsOf(points)) if (!(bits & CENTRE_BIT)) table[bits] = 0;
  table[0] = 0;
  return { name: 'made to measure', table };
}

function* partitionsOf([first, ...rest]) {
  if (!first) return yield [];
  for (const parts of partitionsOf(rest)) {
    yield [first, ...parts];
    for (const [index, part] of parts.entries()) yield parts.with(index, [...first, ...part]);
  }
}

test('a group is split into as many parts as trying every partition gives', () => {
  // Each piece is part of a 2×2 square. No two squares touch, and the cells between them see up to four.
  const corners = [0, 3].flatMap((y) => [0, 3, 6].map((x) => ({ x, y })));
  const pieceOf = (bits, index) =>
    [0, 1, 2, 3]
      .filter((bit) => bits & (1 << bit))
      .map((bit) => ({ x: corners[index].x + (bit & 1), y: corners[index].y + (bit >> 1) }));
  const squares = fc.array(fc.constantFrom(6, 7, 9, 11, 13, 14, 15), { minLength: 6, maxLength: 6 });
  const partCounts = new Set();
  let choices = 0;
  const property = fc.property(squares, fc.nat(), (fillings, seed) => {
    const pieces = fillings.map(pieceOf);
    const points = pieces.flat();
    const rule = ruleThatKeeps(points, seed);
    const isStill = (part) => neighbourhoodsOf(part).every((bits) => bits & CENTRE_BIT || !rule.table[bits]);
    const most = Math.max(...[...partitionsOf(pieces)].map((parts) => (parts.every(isStill) ? parts.length : 0)));
    const cells = points.map(({ x, y }) => cellAt(x, y));
    const found = separations({ phases: [cells], shift: 0 }, rule);
    for (const parts of found) {
      expect(parts.map((part) => isStill(part.map(pointOf)))).toEqual(Array(most).fill(true));
      expect(parts.flat().sort()).toEqual(cells.toSorted());
    }
    partCounts.add(most);
    if (found.length > 1) choices++;
  });
  fc.assert(property, { seed: 14, numRuns: 100 });
  expect([...partCounts]).toEqual(expect.arrayContaining([2, 3, 4, 5, 6]));
  expect(choices).toBeGreaterThan(0);
});
