import { expect, test } from 'vitest';
import { Bitmap } from '../../../../src/core/bitmap.ts';
import { expectBoard, referenceSoup, SOUP_LINK } from '../../../support/history.ts';
import { usePages } from '../../../support/page.ts';

const open = usePages();
const CELL = Bitmap.fromRows(['O']);

test('Back, the timeline, Go there and Reset cross an edit exactly', async () => {
  const life = await open(SOUP_LINK);
  await life.type('n', 'n', 'n');
  await life.clickCell({ x: 5, y: 6 });
  await life.type('n', 'n', 'n');
  const expectAt = async (generation) => {
    const reference = await referenceSoup();
    await reference.step(Math.min(generation, 3));
    if (generation >= 3) await reference.write({ x: 5, y: 6 }, CELL, 'xor');
    await expectBoard(life, reference, generation);
  };

  await life.type('b', ',');
  await life.press('Back');
  await expectAt(3);
  await life.type('b');
  await expectAt(2);

  await life.openFolder('History');
  await life.control('Generation').fill('40');
  await life.press('Go there');
  await expectAt(40);

  const { x, y, width, height } = await life.control('Timeline').boundingBox();
  await life.page.mouse.move(x + width - 4, y + height / 2);
  await life.page.mouse.down();
  await life.page.mouse.move(x + width / 2, y + height / 2, { steps: 8 });
  await life.page.mouse.up();
  await expectAt(20);

  await life.press('Reset');
  await expectAt(0);
});

test('Undo and Redo take back and bring back a stroke and a clear, each whole', async () => {
  const life = await open();
  await life.dragCells({ x: 3, y: 4 }, { x: 9, y: 4 });
  await life.expectStats({ population: 7 });
  await life.type('n');
  await life.press('Clear');
  await life.expectStats({ generation: 0, population: 0 });

  await life.type('Control+z');
  await life.expectStats({ generation: 1, population: 15 });
  await life.press('Undo');
  await life.expectStats({ generation: 0, population: 0 });
  expect(await life.button('Undo').isDisabled()).toBe(true);

  await life.type('Control+Shift+z');
  await life.expectStats({ generation: 1, population: 15 });
  await life.press('Redo');
  await life.expectStats({ generation: 0, population: 0 });
});

test('a load past the budget is announced first, and so is the step that would lose it', async () => {
  const life = await open('size=4096x2048&density=0.5&seed=1&paused');
  const population = await life.stat('population');
  const file = await life.download(() => life.press('Save'));
  await life.press('Clear');
  await life.openFolder('History');
  await life.control('Budget (MiB)').fill('1');
  await life.type('Enter');

  const [chooser] = await Promise.all([life.page.waitForEvent('filechooser'), life.press('Load')]);
  await chooser.setFiles({ name: file.name, mimeType: 'application/json', buffer: file.bytes });
  await life.page.getByRole('dialog', { name: 'Too large to autosave' }).waitFor();
  expect(await life.stat('population')).toBe('0');
  await life.answer('Go ahead');
  await life.expectStats({ population });

  await life.press('Clear');
  await life.page.getByRole('dialog', { name: 'This cannot be undone' }).waitFor();
  await life.answer('Cancel');

  const [warning] = await Promise.all([life.page.waitForEvent('dialog'), life.page.close({ runBeforeUnload: true })]);
  expect(warning.type()).toBe('beforeunload');
  await warning.dismiss();
  await life.expectStats({ population });
});
