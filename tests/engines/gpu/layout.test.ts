import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOut, layoutBytes } from '../../../src/engines/gpu/layout.ts';
import { DEFAULT_TUNING } from '../../../src/engines/gpu/tuning.ts';

const side = fc.oneof(fc.integer({ min: 1, max: 2 ** 20 }), fc.integer({ min: 1, max: 70_000 }));

test('tiles cover any board once, within every driver’s limits', () => {
  const property = fc.property(
    side,
    side,
    fc.constantFrom(2048, 4096),
    fc.constantFrom(2, 4),
    (width, height, tileSide, layers) => {
      const { columns, rows } = layOut({ width, height }, { ...DEFAULT_TUNING, tileSide, layers });
      for (const [{ tiles, margin }, length] of [
        [columns, width],
        [rows, height],
      ]) {
        const ends = tiles.map(({ start, span }) => start + span);
        expect(tiles.map(({ start }) => start)).toEqual([0, ...ends.slice(0, -1)]);
        expect(ends.at(-1)).toBe(length);
        expect(
          tiles.every(({ start, span, blocks }) => start % 256 === 0 && span >= margin && blocks <= tileSide),
        ).toBe(true);
      }
      const [across, down] = [columns, rows].map(({ tiles }) => Math.max(...tiles.map(({ blocks }) => blocks)));
      expect(across * down * layers * 16).toBeLessThanOrEqual(64 * 2 ** 20);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a board of whole blocks in one texture has no margins: REPEAT alone wraps it', () => {
  const { columns, rows } = layOut({ width: 16_384, height: 16_384 }, DEFAULT_TUNING);
  expect([columns, rows].map(({ margin, tiles }) => [margin, tiles.length])).toEqual([
    [0, 1],
    [0, 1],
  ]);
});

test.each([1024, 4099, 16_384, 65_536, 131_072])('a board of %i² takes under 2.35 bits a cell', (length) => {
  const bytes = layoutBytes(layOut({ width: length, height: length }, DEFAULT_TUNING));
  expect((8 * bytes) / length ** 2).toBeLessThan(2.35);
});

test.each([32_768, 65_536])('no seam runs near the middle of a board of %i², where patterns start', (length) => {
  const { rows } = layOut({ width: length, height: length }, DEFAULT_TUNING);
  expect(Math.min(...rows.tiles.map(({ start }) => Math.abs(start - length / 2)))).toBeGreaterThan(3000);
});
