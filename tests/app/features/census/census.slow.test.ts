import { describe, expect, test } from 'vitest';
import { THEME_IDS } from '../../../../src/core/themes.ts';
import { DESKTOP, eventually, PHONE, usePages } from '../../../support/page.ts';
import { expectRingInSight, expectRingRound, pixelsOf, plant, ringOf } from '../../../support/ring.ts';

const STILL = { reducedMotion: 'reduce' };
const SIZE = { width: 300, height: 200 };
/** One block lies on all four corners, and the pulsar on the side. */
const GARDEN = [
  ['Block', 299, 199],
  ['Block', 150, 20],
  ['Block', 200, 150],
  ['Blinker', 100, 40],
  ['Blinker', 230, 60],
  ['Pulsar', 294, 60],
  ['Glider', 40, 120],
];
const [BLOCK, BLINKER, GLIDER] = ['xs4_33', 'xp2_7', 'xq4_153'];
const PULSAR = 'xp3_co9nas0san9oczgoldlo0oldlogz1047210127401';

const sheetOf = (life) => life.page.getByRole('region', { name: 'Census' });
const rowOf = (life, apgcode) =>
  sheetOf(life)
    .getByRole('row')
    .filter({ hasText: new RegExp(apgcode) });
const expectSheetSays = (life, words) => eventually(() => sheetOf(life).innerText()).toMatch(words);
const rowsOf = (life) =>
  life.page.$$eval('.census tbody tr', (rows) => rows.map(({ cells }) => [...cells].map((cell) => cell.textContent)));
const codesOf = async (life) => (await rowsOf(life)).map(([, apgcode]) => apgcode);

async function censusOfGarden(open, options = STILL) {
  const life = await open(undefined, options);
  await plant(life, SIZE, ...GARDEN);
  await life.press('Census');
  await expectSheetSays(life, '7 objects of 4 kinds at generation 0.');
  return life;
}

describe('on the GPU', () => {
  const open = usePages();

  test('a row flies to its object, on the seam too, and Next visits each specimen', async () => {
    const life = await censusOfGarden(open, {});
    await rowOf(life, PULSAR).click();
    expect(await expectRingRound(life, PULSAR)).toEqual({ x: 294, y: 60 });
    await expectRingInSight(life);

    await life.page.emulateMedia(STILL);
    await rowOf(life, BLOCK).click();
    const visited = [];
    for (const place of [1, 2, 3, 1]) {
      await expectSheetSays(life, `${place} of 3`);
      visited.push(await expectRingRound(life, BLOCK));
      await life.press('Next');
    }
    expect(visited.map(({ x, y }) => `${x},${y}`).sort()).toEqual(['150,20', '150,20', '200,150', '299,199']);

    await life.type('3');
    await rowOf(life, GLIDER).click();
    await expectSheetSays(life, 'the only one');
    expect(await expectRingRound(life, GLIDER)).toEqual({ x: 40, y: 120 });
    await expectRingInSight(life);
    await life.expectStats({ generation: 0, population: 71 });
  });

  test("one click leads from a soup to its rarest object, and Undo back to the user's board", async () => {
    const life = await open();
    await life.openFolder('Scenes');
    await life.press('Rarest object');
    await life.button('Next').waitFor({ timeout: 120_000 });
    const rows = await rowsOf(life);
    const counts = rows.map(([, , count]) => Number(count.replaceAll(',', '')));
    expect(counts[0]).toBe(Math.min(...counts));
    expect(counts.at(-1)).toBeGreaterThan(400);
    await expectRingRound(life, rows[0][1]);
    await life.press('Undo');
    await life.expectStats({ size: '30×30' });
    await expectSheetSays(life, 'Out of date: this is another board.');
  });

  test('a cell that is drawn on the way does not keep the soup from its census', async () => {
    const life = await open();
    await life.openFolder('Scenes');
    await life.press('Rarest object');
    await life.button('Pause').waitFor();
    await life.clickCell({ x: 200, y: 200 });
    await life.button('Next').waitFor({ timeout: 120_000 });
    await expectSheetSays(life, 'at generation 8,000');
  });
});

describe('without WebGL2', () => {
  const open = usePages(['--disable-3d-apis']);

  test('the table counts, sorts, copies and exports', async () => {
    const life = await censusOfGarden(open);
    expect((await rowsOf(life)).slice(0, 2)).toEqual([
      ['Block', BLOCK, '3', '42.9%'],
      ['Blinker', BLINKER, '2', '28.6%'],
    ]);
    await life.press('Rarest first');
    expect(await codesOf(life)).toEqual([PULSAR, GLIDER, BLINKER, BLOCK]);
    await life.press('apgcode');
    expect(await codesOf(life)).toEqual([BLINKER, PULSAR, GLIDER, BLOCK]);

    const { name, bytes } = await life.download(() => life.press('Export CSV'));
    expect(name).toMatch(/gen-0\.census\.csv$/);
    expect(bytes.toString().split(/\r?\n/).slice(0, 2)).toEqual(['apgcode,name,count,x,y', 'xp2_7,blinker,2,100,40']);

    const clipboard = () => life.page.evaluate(() => navigator.clipboard.readText());
    await rowOf(life, GLIDER).click();
    await life.press('Copy RLE');
    await eventually(clipboard).toBe('x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n');
    await life.press('Copy apgcode');
    await eventually(clipboard).toBe(GLIDER);
  });

  test.each(['Copy RLE', 'Copy apgcode'])('what %s copies is pasted as a ghost, on the same board', async (copy) => {
    const life = await censusOfGarden(open);
    await rowOf(life, GLIDER).click();
    await life.press(copy);
    await life.expectNotice('Copied');
    await life.type('Control+v');
    await life.button('Place').waitFor();
    await life.expectStats({ size: '300×200', population: 71 });
  });

  test('the ring stays true to a board that runs on, is edited, undone and replaced', async () => {
    const life = await censusOfGarden(open);
    await life.control('Iterations').fill('41');
    await life.press('Start');
    await life.expectStats({ generation: 41 });
    await expectSheetSays(life, 'Out of date: this is another generation.');
    await rowOf(life, GLIDER).click();
    expect(await expectRingRound(life, GLIDER)).toEqual({ x: 50, y: 131 });
    for (let step = 0; step < 4; step++) await life.press('Step');
    await life.expectStats({ generation: 45 });
    expect(await expectRingRound(life, GLIDER)).toEqual({ x: 51, y: 132 });

    await rowOf(life, BLOCK).click();
    await expectSheetSays(life, '1 of 3, at 150, 20');
    await life.clickCell({ x: 150, y: 20 });
    await expectSheetSays(life, /Out of date: the board was edited.*no longer where the census saw it/s);
    expect(await ringOf(life)).toBeNull();
    await life.press('Undo');
    expect(await expectRingRound(life, BLOCK)).toEqual({ x: 150, y: 20 });
    await life.press('Redo');
    await rowOf(life, BLOCK).click();
    await expectSheetSays(life, '2 of 3, at 200, 150');

    await life.press('Take it again');
    await expectSheetSays(life, /6 objects of 4 kinds at generation 45.\s+3 live cells are unsettled.*128/);
    expect(await life.button('Take it again').isVisible()).toBe(false);
    await life.press('Clear');
    await expectSheetSays(life, 'Out of date: this is another board.');
    await rowOf(life, BLINKER).click();
    await expectSheetSays(life, /Blinker\s+no longer/);
    expect(await ringOf(life)).toBeNull();
    await life.press('Undo');
    await life.button('Take it again').waitFor({ state: 'hidden' });
  });

  test('the ring never passes to a neighbour of the same kind, and Next counts every press', async () => {
    const life = await open('size=60x60&cells=10$12b3o2$10bo5bo$10bo5bo$10bo5bo2$12b3o&paused', STILL);
    await life.press('Census');
    await rowOf(life, BLINKER).click();
    await expectSheetSays(life, '1 of 4, at 12, 10');
    await life.clickCell({ x: 13, y: 10 });
    await expectSheetSays(life, 'no longer where the census saw it');
    await life.press('Undo');
    await expectSheetSays(life, '1 of 4, at 12, 10');

    await life.button('Next').evaluate((next) => [1, 2, 3].map(() => next.click()));
    await expectSheetSays(life, '4 of 4');
  });

  test('a census leaves a run going, and the view keeps up with the spaceship that is chosen', async () => {
    const life = await open(undefined, STILL);
    await plant(life, { width: 300, height: 300 }, ['Glider', 280, 280], ['Block', 20, 150]);
    await life.press('Start');
    await life.press('Census');
    await rowOf(life, GLIDER).click();
    await expectSheetSays(life, 'the only one');
    const chosenAt = Number(await life.stat('generation'));
    await eventually(async () => Number(await life.stat('generation'))).toBeGreaterThan(chosenAt + 100);
    await life.press('Pause');
    await life.button('Start').waitFor();
    await expectRingRound(life, GLIDER);
    await expectRingInSight(life);
  });

  test("a kind's specimens are marked on the minimap, and on the board from near and far", async () => {
    const life = await censusOfGarden(open);
    await rowOf(life, BLINKER).click();
    await life.press('Mark all');
    const halvesMarked = async (canvas, middle) =>
      [...new Set((await pixelsOf(life, 'born', canvas)).map(([x]) => (x < middle ? 'left' : 'right')))].sort();
    await eventually(() => halvesMarked(life.page.locator('.minimap canvas').last(), 78)).toEqual(['left', 'right']);

    const markedCells = async () => {
      const camera = await life.camera();
      const near = ({ x, y }) => GARDEN.find(([, ...at]) => Math.hypot(x - at[0], y - at[1]) < 12)?.join();
      const pixels = await pixelsOf(life, 'born');
      return [...new Set(pixels.map(([x, y]) => near(camera.cellAt({ x, y }))))].sort();
    };
    await eventually(markedCells).toEqual(['Blinker,100,40']);
    await life.type('f');
    await eventually(markedCells).toEqual(['Blinker,100,40', 'Blinker,230,60']);
    await life.press('Close the table');
    await eventually(markedCells).toEqual([]);
  });

  test("the minimap's dots go with an edit, and come back with Undo", async () => {
    const life = await censusOfGarden(open);
    const hasDots = async () => (await pixelsOf(life, 'born', life.page.locator('.minimap canvas').last())).length > 0;
    await rowOf(life, BLINKER).click();
    await life.press('Mark all');
    await eventually(hasDots).toBe(true);
    await life.clickCell({ x: 101, y: 40 });
    await eventually(hasDots).toBe(false);
    await life.press('Undo');
    await eventually(hasDots).toBe(true);
  });

  test('in a window of middling size, the table and Identify take turns', async () => {
    const life = await censusOfGarden(open, { ...STILL, viewport: { width: 768, height: 1024 } });
    await life.press('Identify');
    await sheetOf(life).waitFor({ state: 'hidden' });
    await life.press('Census');
    await life.page.getByRole('region', { name: 'Identification' }).waitFor({ state: 'hidden' });
    expect(await sheetOf(life).isVisible()).toBe(true);
  });

  test('thumbnails move, but not under reduced motion', async () => {
    const life = await censusOfGarden(open);
    const frames = () =>
      rowOf(life, BLINKER)
        .locator('path')
        .evaluate(async (path) => {
          const seen = new Set();
          for (let look = 0; look < 8; look++) {
            seen.add(path.getAttribute('d'));
            await new Promise((resolve) => setTimeout(resolve, 100));
          }
          return seen.size;
        });
    expect(await frames()).toBe(1);
    await life.page.emulateMedia({ reducedMotion: 'no-preference' });
    await eventually(frames).toBe(2);
  });

  test('many kinds are listed a hundred at a time, and B0 is refused in words', async () => {
    // Nothing is born and nothing dies, so every clump is a still life.
    const life = await open('size=400x400&rule=B/S012345678&density=0.2&seed=1&paused', STILL);
    await life.press('Census');
    await eventually(async () => (await rowsOf(life)).length).toBe(100);
    await life.page.getByRole('button', { name: /^Show more/ }).click();
    expect(new Set(await codesOf(life)).size).toBe(200);
    await sheetOf(life).getByRole('row').nth(1).click();
    await life.press('Mark all');
    await expectSheetSays(life, /From afar, 1,000 of the [\d,]+ are marked/);

    await life.openFolder('Board');
    await life.control('Rule').fill('B0/S8');
    await life.type('Enter');
    await life.expectStats({ rule: 'B0/S8' });
    await expectSheetSays(life, 'Out of date: the rule was changed.');
    await life.press('Take it again');
    await life.expectNotice(/cells are born in empty space/);
  });

  test('a long census shows its progress and can be cancelled, which changes nothing', async () => {
    const life = await open('size=16384x16384&density=0.375&seed=1&generation=16&paused', STILL);
    await eventually(() => life.stat('population')).toMatch(/^\d+$/);
    const population = await life.stat('population');
    await life.press('Census');
    const bar = life.page.getByRole('progressbar', { name: 'Taking a census' });
    await bar.waitFor();
    await life.press('Cancel');
    await bar.waitFor({ state: 'detached' });
    await life.expectStats({ generation: 16, population });
    expect(await sheetOf(life).isVisible()).toBe(false);
  });

  test('the keyboard alone takes a census and tours it', async () => {
    const life = await open(undefined, STILL);
    await plant(life, SIZE, ...GARDEN);
    await life.type('Tab', 'u');
    await sheetOf(life).waitFor();
    await life.type(...Array(8).fill('Tab'), 'ArrowDown', 'Enter');
    expect(await expectRingRound(life, BLINKER)).toEqual({ x: 100, y: 40 });
    await life.type('a');
    await eventually(() => life.page.locator('#announcer').textContent()).toBe('Blinker: 2 of 2, at 230, 60');
    await life.type('Escape');
    expect(await ringOf(life)).toBeNull();
    await life.type('Escape');
    expect(await sheetOf(life).isVisible()).toBe(false);
  });

  test.each([
    ['a desktop', DESKTOP],
    ['a phone', PHONE],
  ])('on %s the table leaves its specimen in sight, and axe finds nothing', async (_name, device) => {
    const life = await censusOfGarden(open, { ...device, ...STILL });
    for (const dismiss of (await life.button('Dismiss').all()).reverse()) await dismiss.click();
    await rowOf(life, GLIDER).click();
    await life.press('Step');
    await life.expectStats({ generation: 1 });
    await expectRingRound(life, GLIDER);
    await expectRingInSight(life);
    expect(await life.violations()).toEqual([]);
    if (device === PHONE) return;
    await life.openFolder('View');
    for (const index of THEME_IDS.keys()) {
      await life.control('Theme').selectOption({ index });
      expect(await life.violations({ runOnly: ['color-contrast'] })).toEqual([]);
    }
  });
});
