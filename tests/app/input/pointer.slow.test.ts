import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { THEMES } from '../../../src/core/themes.ts';
import { EMPTY_BOARD, eventually, PHONE, usePages } from '../../support/page.ts';

const open = usePages();
const span = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

async function colourAt(life, { x, y }) {
  const { data } = decode(await life.page.screenshot({ clip: { x, y, width: 1, height: 1 } }));
  return [...data.slice(0, 3)];
}

test.each([1.5, 2])('a click toggles the cell drawn under it on every side of the seam, at ratio %s', async (ratio) => {
  const life = await open('size=150x140&density=0&view=0,0,11&paused', { deviceScaleFactor: ratio });
  const corners = [
    { x: 0, y: 0 },
    { x: 149, y: 0 },
    { x: 0, y: 139 },
    { x: 148, y: 138 },
  ];
  for (const corner of corners) await life.clickCell(corner);
  await life.clickCell(corners[1]);
  await life.expectStats({ population: 3 });
  const point = await life.pointOf(corners[3]);
  await eventually(() => colourAt(life, point)).toEqual(THEMES.dark.alive);
  expect(await life.liveCells()).toEqual(['0,0', '148,138', '0,139']);
});

test('drags paint and erase without gaps across the seam, one undo step each, and Esc takes one back', async () => {
  const life = await open('size=30x30&density=0&view=0,15,12&paused');
  const { mouse, keyboard } = life.page;
  await life.dragCells({ x: 25, y: 10 }, { x: 35, y: 10 });
  const line = [...span(0, 5), ...span(25, 29)].map((x) => `${x},10`);
  expect(await life.liveCells()).toEqual(line);

  await life.dragCells({ x: 1, y: 10 }, { x: -2, y: 10 }, 'right');
  await life.clickCell({ x: 5, y: 10 }, 'right');
  expect(await life.liveCells()).toEqual([2, 3, 4, 25, 26, 27].map((x) => `${x},10`));

  const from = await life.pointOf({ x: 20, y: 12 });
  for (const takeBack of ['Control+z', 'Escape']) {
    await mouse.move(from.x, from.y);
    await mouse.down();
    await mouse.move(from.x + 6 * 12, from.y + 6 * 12, { steps: 6 });
    if (takeBack !== 'Escape') await mouse.up();
    await life.expectStats({ population: 13 });
    await keyboard.press(takeBack);
    await life.expectStats({ population: 6 });
  }
});

test('the wheel and the brackets zoom at the pointer; the middle button and arrows pan without end; F fits', async () => {
  const life = await open();
  const { mouse, keyboard } = life.page;
  const fitted = await life.camera();
  const cell = { x: 5, y: 20 };
  const point = await life.pointOf(cell);
  await mouse.move(point.x, point.y);
  for (const [zoom, factor] of [
    [() => mouse.wheel(0, -240), 2],
    [() => keyboard.press(']'), 4],
    [() => keyboard.press('['), 2],
  ]) {
    await zoom();
    await eventually(async () => (await life.camera()).zoom).toBeCloseTo(fitted.zoom * factor);
    expect((await life.camera()).cellAt(point)).toEqual(cell);
  }

  const before = await life.camera();
  await life.dragCells(cell, { x: 8, y: 18 }, 'middle');
  expect((await life.camera()).cellAt(point)).toEqual({ x: 2, y: 22 });
  for (let press = 0; press < 20; press++) await keyboard.press('ArrowLeft');
  const x = before.x - 3 - (20 * 64) / before.cellSize;
  expect((await life.camera()).x).toBeCloseTo(((x % 30) + 30) % 30, 1);

  await keyboard.press('f');
  expect((await life.camera()).pose).toEqual(fitted.pose);
  // A fitted board stays fitted as the window changes.
  await life.page.setViewportSize({ width: 900, height: 500 });
  await eventually(async () => (await life.camera()).zoom).toBeLessThan(fitted.zoom);
  await life.page.setViewportSize({ width: 900, height: 600 });
  await life.openFolder('View');
  for (const [button, factor] of [
    ['Zoom in', 2],
    ['Fit', 1],
    ['Zoom out', 1 / 2],
  ]) {
    await life.press(button);
    expect((await life.camera()).zoom).toBeCloseTo(fitted.zoom * factor);
  }
  await life.expectStats({ population: 0 });
});

test('where cells are smaller than a pixel, a drag pans and a click zooms in', async () => {
  const life = await open('size=2048x2048&density=0&paused');
  const { mouse } = life.page;
  const grabbed = (await life.camera()).cellAt({ x: 300, y: 250 });
  await mouse.move(300, 250);
  await mouse.down();
  await mouse.move(340, 280);
  await mouse.up();
  const panned = await life.camera();
  expect(Math.abs(panned.cellAt({ x: 340, y: 280 }).x - grabbed.x)).toBeLessThanOrEqual(1);
  await mouse.click(340, 280);
  expect((await life.camera()).zoom).toBeCloseTo(panned.zoom * 4);
  expect(await life.liveCells()).toEqual([]);
});

test('a finger toggles and draws; two fingers pan and pinch without drawing', async () => {
  const life = await open(EMPTY_BOARD, PHONE);
  const at = (x, y) => life.pointOf({ x, y });
  await life.touch([await at(10, 10)]);
  await life.touch([await at(12, 14)], [await at(14, 14)], [await at(16, 14)]);
  // The tap that follows a quick stroke must not be spent on stopping a fling.
  await life.touch([await at(2, 25)], [await at(12, 25)], [await at(27, 25)]);
  await life.button('Undo').tap();
  await life.expectStats({ population: 6 });
  const drawn = ['10,10', ...span(12, 16).map((x) => `${x},14`)];
  expect(await life.liveCells()).toEqual(drawn);

  const before = await life.camera();
  const { x, y } = await at(15, 15);
  const fingers = (reach, drop) => [-reach, reach].map((dx) => ({ x: x + dx, y: y + drop }));
  await life.touch(fingers(30, 0), fingers(45, 20), fingers(60, 40));
  const after = await life.camera();
  expect(after.zoom).toBeCloseTo(before.zoom * 2);
  expect(after.cellAt({ x, y: y + 40 })).toEqual({ x: 15, y: 15 });
  expect(await life.liveCells()).toEqual(drawn);
});

test('the keyboard alone toggles and draws, and says what is under its cursor', async () => {
  const life = await open(EMPTY_BOARD);
  await life.type('t');
  await eventually(() => life.page.locator('#announcer').textContent()).toMatch(/^\d+, \d+: alive$/);
  const [x, y] = (await life.liveCells())[0].split(',').map(Number);
  await life.type(
    'Shift+ArrowDown',
    'Shift+ArrowDown',
    'd',
    'Shift+ArrowLeft',
    'Shift+ArrowLeft',
    'd',
    'Shift+ArrowRight',
    't',
  );
  expect(await life.liveCells()).toEqual([`${x},${y}`, `${x - 2},${y + 2}`, `${x},${y + 2}`]);
});
