import { expect, test } from 'vitest';
import { Bitmap } from '../../../../src/core/bitmap.ts';
import { expectBoard, referenceSoup, SOUP_LINK, untilAutosaved } from '../../../support/history.ts';
import { eventually, PHONE, usePages } from '../../../support/page.ts';

const open = usePages(['--disable-3d-apis']);

test('without WebGL2 a board is drawn, edited, run, undone and brought back after a reload', async () => {
  const [life, reference] = await Promise.all([open(SOUP_LINK), referenceSoup()]);
  await life.expectNotice('WebGL2 is not available in this browser. Torus Life runs on the CPU.');
  await life.type('n', 'n');
  await life.clickCell({ x: 8, y: 9 });
  await life.clickCell({ x: 9, y: 9 });
  await life.press('Undo');
  await reference.step(2);
  await reference.write({ x: 8, y: 9 }, Bitmap.fromRows(['O']), 'xor');
  await life.press('Step');
  await expectBoard(life, reference, 3);
  await life.expectOnCpu(reference);

  await untilAutosaved(life, { generation: 3 });
  await life.reload();
  await expectBoard(life, reference);
  await life.expectOnCpu(reference);
});

test('the first board runs, and the page says why it is on the CPU and what is off', async () => {
  const life = await open('', PHONE);
  const { page } = life;
  await life.expectStats({ size: '120×120' });
  await eventually(async () => Number(await life.stat('generation'))).toBeGreaterThan(10);
  await life.press('Pause');

  await life.press('Runs on the CPU: see why');
  expect(await page.getByRole('dialog').textContent()).toMatch(/WebGL2 is not available.*acceleration/);
  await life.answer('Close');
  await life.type('3');
  await life.expectNotice('The 3D view is off');
  for (const folder of ['Board', 'View', 'Compare']) await life.openFolder(folder);
  expect(await life.control('3D torus').isDisabled()).toBe(true);
  expect(await page.locator('#panel').innerText()).toMatch(/\nMemory.*The 3D view is off.*Compare is off/s);
  expect(await life.button('Compare GPU with CPU').count()).toBe(0);
  expect(await life.violations()).toEqual([]);
});

test('a board past the memory that a tab can be trusted with is refused', async () => {
  const life = await open('size=131072');
  await life.expectNotice(/past the CPU engine's limit/);
});
