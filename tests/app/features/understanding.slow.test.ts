import axe from 'axe-core';
import { expect, test } from 'vitest';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { DESKTOP, eventually, PHONE, usePages } from '../../support/page.ts';

const open = usePages();
const SOUP = 'size=20x16&density=0.4&seed=3&paused';
const PATIENCE = { timeout: 20_000 };

async function choose(life, name) {
  await life.page.keyboard.press('l');
  await life.page.keyboard.type(`${name}\n`);
  await life.button('Place').waitFor();
}

async function place(life, name, cell) {
  await choose(life, name);
  await life.clickCell(cell);
}

async function goFullSpeed(life) {
  await life.control('Speed').focus();
  await life.page.keyboard.press('End');
}

test('every scene sets up its board', async () => {
  const life = await open('size=40x40&rule=B36/S23&paused', { reducedMotion: 'reduce' });
  await life.openFolder('Scenes');
  for (const [name, size, population] of [
    ['Classroom', '30×30', 0],
    ['Still lifes', '30×30', 34],
    ['Glider gun', '256×256', 36],
    ['Acorn', '4,096×4,096', 7],
    ['Glider on the seam', '16×16', 5],
  ]) {
    await life.press(name);
    await life.expectStats({ size, population, generation: 0, rule: 'B3/S23' });
  }
  await life.page.emulateMedia({ reducedMotion: 'no-preference' });
  await life.press('Still lifes');
  await life.expectStats({ settled: 'frozen', population: 34 });
  await life.button('Pause').waitFor();
});

test('pointing at a cell on the seam explains it, and follows the board', async () => {
  const life = await open();
  for (const x of [29, 0, 1]) await life.clickCell({ x, y: 8 });
  await life.press('Explain cells');
  const card = life.page.getByRole('region', { name: 'Explanation of a cell' });
  const expectExplained = async (words, line) => {
    await expect.poll(() => card.textContent(), PATIENCE).toContain(words);
    expect(await card.locator('[aria-current=true] strong').textContent()).toBe(`${line}.`);
  };

  const { x, y } = await life.pointOf({ x: 29, y: 8 });
  await life.page.mouse.move(x, y);
  await life.expectStats({ cell: '29, 8' });
  await expectExplained('Alive, with 1 live neighbour. It dies.', 'Underpopulation');
  await life.page.keyboard.press('n');
  await expectExplained('Dead, with 3 live neighbours. It comes to life.', 'Birth');
});

test("the plot's CSV holds the reference's counts, and its code loads only when it is opened", async () => {
  const life = await open(SOUP);
  const hasChart = () =>
    life.page.evaluate(() => performance.getEntriesByType('resource').some(({ name }) => name.includes('chart')));
  expect(await hasChart()).toBe(false);
  await life.press('Population plot');
  await life.page.locator('.plot canvas').waitFor();
  expect(await hasChart()).toBe(true);

  await life.openFolder('Understand');
  await life.page.getByText('Count all').click();
  await goFullSpeed(life);
  await life.control('Iterations').fill('40');
  await life.press('Start');
  await life.expectStats({ generation: 40 });

  const reference = await createReferenceEngine({ width: 20, height: 16 });
  await reference.randomize({ density: 0.4, seed: 3 });
  const rows = ['generation,population,births,deaths', `0,${await reference.population()},,`];
  while (reference.generation < 40) {
    const { population, births, deaths } = await reference.stepAndCount();
    rows.push([reference.generation, population, births, deaths].join(','));
  }
  const { bytes } = await life.download(() => life.press('Export CSV'));
  expect(bytes.toString().trim().split('\n')).toEqual(rows);
});

test("at full speed it stops where a board dies, and after a glider's lap", async () => {
  const life = await open('size=20x18&density=0&paused');
  await life.openFolder('Understand');
  await life.control('When settled').selectOption('Stop there');
  await goFullSpeed(life);
  await place(life, 'Diehard', { x: 10, y: 9 });
  await life.press('Start');
  await life.expectNotice('The board died out at generation 130.');
  await life.expectStats({ generation: 130, population: 0, settled: 'died out' });

  await place(life, 'Glider', { x: 10, y: 9 });
  await life.expectStats({ population: 5, settled: '' });
  await life.press('Start');
  await life.expectNotice('with period 720.');
  await life.expectStats({ generation: 130 + 720, settled: 'period 720' });
});

test('the plot keeps its rows while another card has its place on a phone, and counts after a pause', async () => {
  const life = await open('size=12x12&cells=$$2b3o&paused', PHONE);
  const rows = async () => {
    const { bytes } = await life.download(() => life.press('Export CSV'));
    return bytes.toString().trim().split('\n').slice(1);
  };
  await life.type('c', 'n', 'n');
  await life.expectStats({ generation: 2 });
  await life.press('Explain cells');
  expect(await life.button('Export CSV').isVisible()).toBe(false);
  await life.press('Population plot');
  expect(await rows()).toEqual(['0,3,,', '1,3,2,2', '2,3,2,2']);

  await life.press('Start');
  await eventually(async () => Number(await life.stat('generation'))).toBeGreaterThan(10);
  await life.press('Pause');
  await life.button('Start').waitFor();
  const counted = (await rows()).slice(1);
  expect(counted.filter((row) => !row.endsWith(',3,2,2'))).toEqual([]);
  expect(counted.at(-1)).toBe(`${await life.stat('generation')},3,2,2`);
});

test('a fast run of a set length gets its verdict, which leads to the exact generation even after a reload', async () => {
  const life = await open('size=20x20&seed=7&paused');
  await goFullSpeed(life);
  await life.control('Iterations').fill('600');
  await life.press('Start');
  await life.expectStats({ generation: 600, settled: 'frozen' });
  await life.reload();
  await life.openFolder('Understand');
  await life.control('When settled').selectOption('Stop there');
  await life.expectStats({ generation: 600, settled: 'frozen' });
  await life.press('Go to where it settled');
  await life.expectNotice('The board froze at generation 115');
  await life.expectStats({ generation: 115, settled: 'frozen' });
});

test('on a large board it jumps to the glider and not to the ash', async () => {
  const life = await open('size=3000x2000&density=0&paused');
  const placeAt = async (name, where) => {
    await life.button('Start').hover();
    await life.page.keyboard.press('j');
    await life.page.keyboard.type(`${where}\n`);
    await choose(life, name);
    await life.press('Place');
  };
  await life.page.keyboard.press('w');
  await life.expectNotice('Nothing is active');
  await placeAt('Glider', '2900, 1900');
  await placeAt('Blinker', '100, 100');
  await life.expectStats({ population: 8 });
  await life.page.keyboard.press('w');
  await life.expectNotice('Active area 1 of 1');
  const { x, y, width, height } = await life.page.locator('#clearing').boundingBox();
  const middle = (await life.camera()).cellAt({ x: x + width / 2, y: y + height / 2 });
  expect(Math.hypot(middle.x - 2900, middle.y - 1900)).toBeLessThan(3);
});

test('a paused page stays idle with the plot, the explanation and a ghost in view', async () => {
  const life = await open(SOUP);
  for (const key of ['c', 'i', 'Shift+ArrowLeft', 'n']) await life.page.keyboard.press(key);
  await choose(life, 'Glider');
  await life.page.locator('.plot canvas').waitFor();
  const wakingsInAWhile = () =>
    life.page.evaluate(async () => {
      const { setTimeout, requestAnimationFrame } = window;
      let wakings = 0;
      window.setTimeout = (...given) => ++wakings && setTimeout(...given);
      window.requestAnimationFrame = (given) => ++wakings && requestAnimationFrame(given);
      await new Promise((resolve) => setTimeout(resolve, 400));
      Object.assign(window, { setTimeout, requestAnimationFrame });
      return wakings;
    });
  await expect.poll(wakingsInAWhile, PATIENCE).toBe(0);
});

test.each([
  ['desktop', DESKTOP],
  ['phone', PHONE],
])('the bars, cards and library have no axe violation on a %s', async (_, device) => {
  const life = await open(SOUP, device);
  await life.page.evaluate(axe.source);
  const expectNoViolation = async () => {
    const { violations } = await life.page.evaluate('axe.run()');
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  };
  for (const key of ['i', 'Shift+ArrowLeft', 'Control+a']) await life.page.keyboard.press(key);
  await life.page.getByText('live neighbour').first().waitFor();
  await expectNoViolation();
  await life.page.keyboard.press('c');
  await life.page.keyboard.press('l');
  await expectNoViolation();
  await life.page.getByRole('button', { name: /^Pulsar/ }).click();
  await life.button('Place').waitFor();
  await life.page.locator('.plot canvas').waitFor();
  await expectNoViolation();
});
