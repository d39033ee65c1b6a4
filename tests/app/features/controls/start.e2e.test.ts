import { expect, test } from 'vitest';
import { eventually, usePages } from '../../../support/page.ts';
import { expectSoup, referenceSoup } from '../../reference.ts';

const open = usePages();
const SOUP = { width: 37, height: 29, seed: 5 };
const SOUP_LINK = 'size=37x29&seed=5&paused';

test('Start runs exactly the iterations typed, as often as it is pressed, and Step runs one', async () => {
  const life = await open(SOUP_LINK);
  await life.control('Iterations').fill('7');
  for (const generations of [7, 14]) {
    await life.press('Start');
    await life.expectStats((await referenceSoup({ ...SOUP, generations })).stats);
  }
  await life.press('Step');
  await expectSoup(life, { ...SOUP, generations: 15 });

  await life.page.keyboard.press('n');
  await life.page.keyboard.press('.');
  await expectSoup(life, { ...SOUP, generations: 17 });

  await life.control('Iterations').fill('0');
  await life.press('Start');
  await eventually(async () => Number(await life.stat('generation'))).toBeGreaterThan(30);
  await life.press('Pause');
  await life.button('Start').waitFor();
  await life.expectStats({ speed: 0 });
  const cells = await life.cells();
  const { rows } = await referenceSoup({ ...SOUP, generations: Number(await life.stat('generation')) });
  expect(cells.toRows()).toEqual(rows);
});
