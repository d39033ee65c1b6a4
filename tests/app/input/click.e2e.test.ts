import { expect, test } from 'vitest';
import { usePages } from '../../support/page.ts';

const open = usePages();

test('a click counts during and after a run, and leaves it running', async () => {
  const life = await open('size=30x30&rule=B/S012345678&density=0');
  await life.clickCell({ x: 3, y: 4 });
  await life.expectStats({ population: 1 });
  await life.press('Pause');
  await life.clickCell({ x: 20, y: 9 });
  expect(await life.liveCells()).toEqual(['3,4', '20,9']);
});
