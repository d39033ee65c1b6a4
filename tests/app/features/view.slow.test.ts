import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { THEMES } from '../../../src/core/themes.ts';
import { PHONE, usePages } from '../../support/page.ts';

const open = usePages();
const PATIENCE = { timeout: 20_000 };

async function colorAt(life, { x, y }) {
  const clip = { x: Math.floor(x), y: Math.floor(y), width: 1, height: 1 };
  return [...decode(await life.page.screenshot({ clip })).data.subarray(0, 3)];
}

function expectColor(life, cell, color) {
  return expect.poll(async () => colorAt(life, await life.pointOf(cell)), PATIENCE).toEqual(color);
}

async function middleCell(life) {
  const { x, y, width, height } = await life.page.locator('#clearing').boundingBox();
  return (await life.camera()).cellAt({ x: x + width / 2, y: y + height / 2 });
}

test('the theme, the colouring and the grid change the picture, and persist', async () => {
  const life = await open();
  await life.dragCells({ x: 13, y: 14 }, { x: 15, y: 14 });
  await life.openFolder('View');
  await life.control('Theme').selectOption('Yellow on purple');
  await life.control('Colouring').selectOption('Births and deaths');
  await life.press('Step');
  await expectColor(life, { x: 14, y: 13 }, THEMES.purple.born);
  await expectColor(life, { x: 13, y: 14 }, THEMES.purple.died);
  await expectColor(life, { x: 14, y: 14 }, THEMES.purple.alive);

  await life.control('Colouring').selectOption('Activity');
  await expectColor(life, { x: 14, y: 13 }, THEMES.purple.ash);

  const onGridLine = { x: 3.52, y: 8 };
  await expectColor(life, onGridLine, THEMES.purple.grid);
  await life.page.locator('#board').focus();
  await life.page.keyboard.press('g');
  await expectColor(life, onGridLine, THEMES.purple.dead);

  await life.reload();
  await life.openFolder('View');
  expect(await life.control('Grid lines').isChecked()).toBe(false);
  expect(await life.page.getByRole('list', { name: 'What the colours mean' }).textContent()).toBe('ActiveAsh');
});

test('the minimap shows the board, and moves the view by click, drag and key', async () => {
  const life = await open('size=2000x1000&density=1&paused');
  const minimap = life.page.locator('.minimap canvas').first();
  const { x, y, width, height } = await minimap.boundingBox();
  await expect.poll(async () => (await colorAt(life, { x: x + 9, y: y + 9 }))[1], PATIENCE).toBeGreaterThan(120);
  const expectNear = async (cell) => {
    const found = await middleCell(life);
    expect(Math.hypot(found.x - cell.x, found.y - cell.y)).toBeLessThan(25);
  };

  await life.page.mouse.click(x + width * 0.25, y + height * 0.75);
  await expectNear({ x: 500, y: 750 });
  await life.page.mouse.down();
  await life.page.mouse.move(x + width * 0.9, y + height * 0.2);
  await life.page.mouse.up();
  await expectNear({ x: 1800, y: 200 });

  await life.page.keyboard.press('Tab');
  await life.page.keyboard.press('Shift+Tab');
  await life.page.keyboard.press('ArrowRight');
  await life.page.keyboard.press('ArrowRight');
  await expectNear({ x: 50, y: 200 });

  await life.openFolder('View');
  await life.control('Minimap').uncheck();
  expect(await minimap.isVisible()).toBe(false);
});

test('the torus turns by pointer, touch and key, takes no edits, and gives way to the flat view', async () => {
  const life = await open('size=30x30&density=0.4&seed=1&paused', PHONE);
  const { page } = life;
  const population = await life.stat('population');
  const picture = async () =>
    (await page.screenshot({ clip: { x: 95, y: 300, width: 200, height: 150 } })).toString('hex');
  let last = await picture();
  const expectChange = async (act) => {
    await act();
    await expect.poll(async () => (await picture()) === last, PATIENCE).toBe(false);
    last = await picture();
  };
  const { pose } = await life.camera();

  await expectChange(() => page.keyboard.press('3').then(() => life.camera()));
  await expectChange(() => life.touch([{ x: 150, y: 350 }], [{ x: 220, y: 380 }]));
  await expectChange(async () => {
    await page.mouse.move(150, 350);
    await page.mouse.down();
    await page.mouse.move(100, 340);
    await page.mouse.up();
  });
  await expectChange(() => page.keyboard.press('ArrowLeft'));
  await expectChange(() => page.keyboard.press('Shift+ArrowUp'));
  await expectChange(() => page.keyboard.press('Escape'));
  expect(await life.button('Flat view').isVisible()).toBe(false);
  expect((await life.camera()).pose).toEqual(pose);
  await life.expectStats({ population });
});

test('the benchmark shows progress and can be cancelled, leaving the board as it was', async () => {
  const life = await open('size=30x30&density=0.4&seed=1&paused');
  const population = await life.stat('population');
  await life.openFolder('Benchmark');
  await life.press('Run benchmark');
  await life.page.getByRole('progressbar', { name: 'Benchmarking' }).waitFor();
  await life.press('Cancel');
  await expect.poll(() => life.button('Run benchmark').isEnabled(), PATIENCE).toBe(true);
  await life.expectStats({ generation: 0, population });
  expect(await life.page.getByRole('dialog').count()).toBe(0);
});
