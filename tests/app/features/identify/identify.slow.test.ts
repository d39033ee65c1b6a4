import { describe, expect, test } from 'vitest';
import { DESKTOP, eventually, PHONE, usePages } from '../../../support/page.ts';
import { expectRingInSight, expectRingRound, plant, ringOf } from '../../../support/ring.ts';

const STILL = { reducedMotion: 'reduce' };
const SIZE = { width: 120, height: 120 };
const GARDEN = [
  ['Beehive', 70, 50],
  ['Blinker', 62, 70],
  ['Glider', 50, 50],
];

const cardOf = (life) => life.page.getByRole('region', { name: 'Identification' });
const expectCardSays = (life, words) => eventually(() => cardOf(life).innerText()).toMatch(words);
const expectSelectionSays = (life, words) =>
  eventually(() => life.page.getByRole('group', { name: 'Selection' }).innerText()).toMatch(words);

async function gardenUnderIdentify(open, options = DESKTOP) {
  const life = await open(undefined, { ...STILL, ...options });
  await plant(life, SIZE, ...GARDEN);
  await life.goToCell('60, 60');
  await life.press('Identify');
  await expectCardSays(life, 'Point at an object');
  return life;
}

async function hover(life, cell) {
  const { x, y } = await life.pointOf(cell);
  await life.page.mouse.move(x, y);
}

describe.each([
  ['on the GPU', []],
  ['without WebGL2', ['--disable-3d-apis']],
])('%s', (_name, flags) => {
  const open = usePages(flags);

  test('an object that is clicked stays named and ringed as the board runs, and can be followed', async () => {
    const life = await gardenUnderIdentify(open);
    await life.clickCell({ x: 51, y: 52 });
    await expectCardSays(life, /Glider\s+xq4_153\s+Spaceship, c\/4 diagonal, period 4\s+Population 5/);
    await hover(life, { x: 71, y: 50 });
    await expectCardSays(life, /Beehive\s+xs6_696\s+Still life\s+Population 6/);
    await life.control('Iterations').fill('200');
    await life.button('Start').hover();
    await expectCardSays(life, 'Glider');
    await life.expectStats({ population: 14 });

    await cardOf(life).getByRole('button', { name: 'Follow' }).click();
    await life.press('Start');
    await life.expectStats({ generation: 200 });
    expect(await expectRingRound(life, 'xq4_153')).toEqual({ x: 100, y: 100 });
    await expectRingInSight(life);

    await life.press('Stop following');
    await life.press('Identify');
    expect(await ringOf(life)).toBeNull();
    expect(await life.button('Pencil').getAttribute('aria-pressed')).toBe('true');
  });
});

describe('with any pointer', () => {
  const open = usePages(['--disable-3d-apis']);

  test("the keyboard's cursor identifies, and unsettled cells are not guessed at", async () => {
    const life = await gardenUnderIdentify(open);
    await life.goToCell('63, 67');
    await life.type('Shift+ArrowDown', 'Shift+ArrowDown');
    await expectCardSays(life, /Blinker\s+xp2_7\s+Oscillator, period 2/);
    await eventually(() => life.page.locator('#announcer').textContent()).toMatch(/^Blinker, xp2_7/);
    await life.type('p', 't');
    await expectCardSays(life, /unsettled.*128/);
    await life.press('Undo');
    await expectCardSays(life, 'Blinker');
    expect(await life.violations()).toEqual([]);
  });

  test('turned off under a floating pattern, it leaves the pencil in hand; under B0 it says why it is idle', async () => {
    const life = await gardenUnderIdentify(open);
    await life.type('l');
    await life.page.keyboard.type('glider\n');
    await life.button('Place').waitFor();
    await life.type('q', 'Escape');
    expect(await life.button('Pencil').getAttribute('aria-pressed')).toBe('true');

    await life.type('q');
    await life.openFolder('Board');
    await life.control('Rule').fill('B0/S8');
    await life.type('Enter');
    await expectCardSays(life, 'B0');
  });

  test('the nearest live cell decides, though an object is within reach', async () => {
    const life = await open('size=400x400&cells=50$50b2o$50b2o4$50b2o$49b2o$50bo&paused', STILL);
    await life.type('f', 'q');
    await expectCardSays(life, 'Point at an object');
    await life.clickCell({ x: 50, y: 55 });
    await expectCardSays(life, 'unsettled');
    await life.type('Escape');
    expect(await cardOf(life).isVisible()).toBe(false);
  });

  test('half a beacon is a block only when alone', async () => {
    const life = await open('size=30x30&cells=10$10b2o$10b2o$12b2o$12b2o&paused', STILL);
    await life.press('Identify');
    await life.press('Select');
    await life.dragCells({ x: 8, y: 8 }, { x: 11, y: 11 });
    await expectCardSays(life, /Block.*would be this alone/s);
  });

  test('a selection that goes right round the torus is not cut at the seam', async () => {
    const life = await open('size=30x30&cells=5$o28bo$o28bo&paused', STILL);
    await life.press('Select');
    await life.dragCells({ x: 29, y: 10 }, { x: 0, y: 2 });
    await expectSelectionSays(life, '30×9');
    await life.press('Identify');
    await expectCardSays(life, /Block\s+xs4_33\s+Still life\s+Population 4\s+Copy RLE/);
  });

  test('a tap identifies, and changes no cell', async () => {
    const life = await open(undefined, { ...PHONE, ...STILL });
    await plant(life, SIZE, ...GARDEN);
    await life.goToCell('70, 66');
    await life.press('Identify');
    await expectCardSays(life, 'Point at an object');
    await life.touch([await life.pointOf({ x: 71, y: 50 })]);
    await expectCardSays(life, 'Beehive');
    await life.expectStats({ population: 14 });
    expect(await life.violations()).toEqual([]);
  });

  test('a selection is counted and identified, and follows the board', async () => {
    const life = await gardenUnderIdentify(open);
    await life.press('Select');
    await life.dragCells({ x: 48, y: 48 }, { x: 54, y: 54 });
    await expectSelectionSays(life, /7×7\s+5 live cells/);
    await expectCardSays(life, /Glider\s+xq4_153/);
    await life.dragCells({ x: 60, y: 48 }, { x: 71, y: 72 });
    await expectSelectionSays(life, /12×25\s+6 live cells/);
    await expectCardSays(life, /1 × Blinker.*3 live cells are unsettled/s);
    await life.press('Delete');
    await expectSelectionSays(life, '0 live cells');
    await expectCardSays(life, 'no live cells');
  });

  test('a selection of any size shows its population', async () => {
    const life = await open('size=8192x8192&density=1&paused', DESKTOP);
    await life.press('Select');
    await life.dragCells({ x: 1000, y: 1000 }, { x: 7000, y: 7000 });
    const bar = life.page.getByRole('group', { name: 'Selection' });
    await expectSelectionSays(life, 'live cells');
    const [width, height, population] = (await bar.innerText()).replaceAll(',', '').match(/\d+/g).map(Number);
    expect(width).toBeGreaterThan(5900);
    expect(population).toBe(width * height);
    await life.press('Identify');
    await expectCardSays(life, 'Select at most 2,048×2,048 cells');
    await life.press('Step');
    await expectSelectionSays(life, /\s0 live cells/);
  });
});
