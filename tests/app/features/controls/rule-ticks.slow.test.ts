import { expect, test } from 'vitest';
import { usePages } from '../../../support/page.ts';

const open = usePages();

test('ticks set the rule however quickly they come, and follow Undo and the field', async () => {
  const life = await open();
  await life.openFolder('Board');
  const names = ['Born with 6 neighbours', 'Survives with 1 neighbour', 'Survives with 2 neighbours'];
  const clickAtOnce = (labels) => {
    for (const label of labels) document.querySelector(`[aria-label="${label}"]`).click();
  };
  await life.page.evaluate(clickAtOnce, [names[0], names[0], ...names]);
  await life.expectStats({ rule: 'B36/S13' });
  expect(await life.control('Rule').inputValue()).toBe('B36/S13');

  await life.press('Undo');
  await life.expectStats({ rule: 'B36/S123' });
  expect(await life.control(names[2]).isChecked()).toBe(true);
  await life.control(names[1]).click();
  await life.expectStats({ rule: 'B36/S23' });
  expect(await life.violations()).toEqual([]);

  await life.control('Rule').fill('B2-a/S12');
  await life.type('Enter');
  await life.page.getByText('so it cannot be ticked').waitFor();
  expect(await life.control(names[0]).count()).toBe(0);
});
