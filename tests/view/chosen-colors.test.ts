import { expect, test } from 'vitest';
import { contrastOf, distanceOf, hexOfColor, parseHexColor } from '../../src/core/colors.ts';
import { THEME_IDS, THEMES } from '../../src/core/themes.ts';
import { paletteOf } from '../../src/view/display.ts';

const LEVELS = [0, 118, 255];
const COLORS = LEVELS.flatMap((red) => LEVELS.flatMap((green) => LEVELS.map((blue) => [red, green, blue])));

test.each(THEME_IDS)('in the %s theme every age stands out from dead cells and differs from a trail', (theme) => {
  const { young, grown, old, trail, dead } = THEMES[theme];
  for (const age of [young, grown, old]) {
    expect(contrastOf(age, dead)).toBeGreaterThanOrEqual(3);
    expect(distanceOf(age, trail)).toBeGreaterThan(0.25);
  }
});

test('chosen colours are kept exactly, and the others show on them whatever they are', () => {
  const least = { born: 3, active: 3, grown: 3, old: 3, accent: 3, ash: 2.2, died: 1.6, trail: 1.6, grid: 1.25 };
  const faults = COLORS.flatMap((dead, place) =>
    COLORS.flatMap((alive) => {
      const palette = paletteOf({ theme: THEME_IDS[place % THEME_IDS.length], colors: { alive, dead } });
      expect([palette.alive, palette.dead]).toEqual([alive, dead]);
      const faint = Object.keys(least).filter((role) => contrastOf(palette[role], dead) < least[role]);
      return faint.map((role) => `${role} with ${alive} on ${dead}`);
    }),
  );
  expect(faults).toEqual([]);
});

test('colours are read and written as hexadecimal digits', () => {
  expect(hexOfColor([255, 9, 0])).toBe('#ff0900');
  expect(parseHexColor('#FF0900')).toEqual([255, 9, 0]);
  expect(parseHexColor('ff8800')).toEqual([255, 136, 0]);
  expect(() => parseHexColor('red')).toThrow('six hex digits');
});
