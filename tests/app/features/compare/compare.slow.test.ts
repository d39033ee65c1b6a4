import { expect, test } from 'vitest';
import { createReferenceEngine } from '../../../../src/engines/reference/engine.ts';
import { PHONE, usePages } from '../../../support/page.ts';

const open = usePages();
const ONLY_HERE = [255, 45, 95];
const MISSING_HERE = [255, 176, 32];

async function setUp(fragment, fields, options = {}) {
  const life = await open(fragment, options);
  await life.openFolder('Compare');
  if ('Fault after' in fields) await life.control('Inject a fault').check();
  for (const [name, text] of Object.entries(fields)) await life.control(name).fill(text);
  return { life, dialog: life.page.getByRole('dialog'), compare: () => life.press('Compare GPU with CPU') };
}

/** The colour on each side, so many pixels right of the middle. */
function coloursAt(dialog, offset = 0) {
  return dialog.locator('canvas').evaluateAll(
    (canvases, dx) =>
      canvases.map((canvas) => {
        const { data } = canvas.getContext('2d').getImageData(canvas.width / 2 + dx, canvas.height / 2, 1, 1);
        return [...data.subarray(0, 3)];
      }),
    offset,
  );
}

test('a comparison can be cancelled or reported on, and either way the board stays as it was', async () => {
  const { life, dialog, compare } = await setUp('size=61x37&density=0.4&seed=3&paused', { Generations: '1000000' });
  const reference = await createReferenceEngine({ width: 61, height: 37 });
  await reference.randomize({ density: 0.4, seed: 3 });
  const before = await reference.read({ x: 0, y: 0, width: 61, height: 37 });
  await reference.step(70);
  const totals = { hash: await reference.hash(), population: await reference.population() };

  const [worker] = await Promise.all([life.page.waitForEvent('worker'), compare()]);
  const bar = life.page.getByRole('progressbar', { name: 'Comparing' });
  await expect.poll(() => bar.evaluate(({ value }) => value), { timeout: 20_000 }).toBeGreaterThan(0.05);
  await Promise.all([worker.waitForEvent('close'), life.press('Cancel')]);
  expect(await dialog.count()).toBe(0);

  await life.control('Generations').fill('70');
  await compare();
  expect(await dialog.textContent()).toMatch(/The engines agree.*Every cell was checked/);
  for (const name of ['GPU', 'CPU']) {
    const figures = await dialog.getByRole('region', { name }).getByRole('definition').allTextContents();
    expect(figures.slice(0, 3)).toEqual([
      `${totals.population}`,
      totals.hash,
      expect.stringMatching(/^[1-9].*a second/),
    ]);
  }
  const { bytes } = await life.download(() => life.answer('Download report'));
  expect(JSON.parse(bytes)).toMatchObject({
    ...totals,
    match: true,
    generation: 70,
    renderer: expect.stringMatching(/\w/),
  });

  await life.page.keyboard.press('Escape');
  await life.expectStats({ generation: 0 });
  expect((await life.cells()).toRows()).toEqual(before.toRows());
});

test('an injected fault is shown where it struck, under a camera that both sides share', async () => {
  const fields = { Generations: '20', 'Fault after': '21', 'Fault cell': '29, 0' };
  const { life, dialog, compare } = await setUp(undefined, fields);
  await compare();
  await life.expectNotice('Fault after must be a whole number, from 0 to 20, not 21.');
  await life.control('Fault after').fill('7');
  await compare();
  expect(await dialog.textContent()).toContain('The engines differ, first at generation 7, cell (29, 0).');

  await life.answer('Jump to first difference');
  expect(await dialog.getByRole('status').textContent()).toBe('Generation 7');
  const expectMarksAt = (offset) => expect.poll(() => coloursAt(dialog, offset)).toEqual([ONLY_HERE, MISSING_HERE]);
  await expectMarksAt(0);

  await dialog.locator('canvas').last().hover();
  const { x, y, width, height } = await dialog.locator('canvas').last().boundingBox();
  await life.page.mouse.down();
  await life.page.mouse.move(x + width / 2 + 80, y + height / 2);
  await life.page.mouse.up();
  await expectMarksAt(80);
  await life.page.keyboard.press('ArrowRight');
  await expectMarksAt(32);
  await life.answer('Zoom in');
  await expectMarksAt(64);

  await life.answer('Last generation');
  await expect.poll(() => coloursAt(dialog, 64)).toEqual(Array(2).fill([10, 14, 23]));
  expect(await life.violations()).toEqual([]);
});

test('a fault in no window of a large board is found, and marked on the minimap, also on a phone', async () => {
  const fields = { Generations: '2', 'Fault after': '', 'Fault cell': '3150, 1050' };
  const { life, dialog, compare } = await setUp('size=4200x4200&density=0&paused', fields, PHONE);
  await compare();
  expect(await dialog.textContent({ timeout: 60_000 })).toMatch(
    /first at generation 1, cell \(3150, 1050\).*sides with the CPU.*Every cell.*0.37% against the reference.*: 1 window/,
  );
  expect(await life.violations()).toEqual([]);

  await life.page.keyboard.press('Escape');
  const onMinimap = () =>
    life.page.locator('.minimap canvas:last-child').evaluate((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0.75 * canvas.width, 0.25 * canvas.height, 1, 1);
      return [...data.subarray(0, 3)];
    });
  expect(await onMinimap()).toEqual(ONLY_HERE);
  await life.press('Randomize');
  await expect.poll(onMinimap, { timeout: 20_000 }).not.toEqual(ONLY_HERE);
});
