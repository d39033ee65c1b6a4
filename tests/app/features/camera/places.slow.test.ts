import { describe, expect, test } from 'vitest';
import { storedSaves } from '../../../support/history.ts';
import { eventually, PHONE, usePages } from '../../../support/page.ts';
import { aimOfPage, expectAimAt, recordZooms } from './view.ts';

/** A block with one cell in each corner of the board. */
const CORNERS = 'size=3000x2000&cells=o2998bo1999$o2998bo&view=1500,1000,12&paused';
const SOUP = 'size=300x200&density=0.3&seed=2&paused';
const NAME = '<b>Home</b> & "away"';

describe.each([
  ['with a GPU', []],
  ['without WebGL2', ['--disable-3d-apis']],
])('%s', (_device, flags) => {
  const open = usePages(flags);

  test('Fit pattern flies to a pattern that lies across the seam, and tells of an empty board', async () => {
    const life = await open(CORNERS);
    const zooms = await recordZooms(life);
    await life.type('Shift+F');
    await expectAimAt(life, { x: 0, y: 0 });
    // It sets out by zooming out. Its top may go unseen while a shader compiles.
    expect(Math.min(...(await zooms()))).toBeLessThan(12);
    expect((await aimOfPage(life)).zoom).toBeGreaterThan(20);
    await life.press('Clear');
    await life.type('Shift+F');
    await life.expectNotice('The board is empty');
  });
});

describe('bookmarks', () => {
  const open = usePages();

  async function add(life, name) {
    await life.type('k');
    await life.page.keyboard.type(`${name}\n`);
    await life.answer('Close');
  }

  async function names(life) {
    await life.type('k');
    const fields = life.page.getByRole('dialog').getByRole('listitem').getByRole('textbox');
    const found = await fields.evaluateAll((all) => all.map((field) => field.value));
    await life.answer('Close');
    return found;
  }

  test('are added, renamed, deleted and gone to, and outlive a reload', async () => {
    const life = await open(SOUP);
    await life.goToCell('250, 20');
    await expectAimAt(life, { x: 250.5, y: 20.5 });
    await add(life, NAME);
    await life.type('f');
    await add(life, '');
    await add(life, 'Third');
    expect(await names(life)).toEqual([NAME, 'Bookmark 2', 'Third']);

    await life.type('k');
    const second = life.control('Name of bookmark 2');
    await second.fill(' ');
    await second.press('Enter');
    await life.page.getByText('A bookmark needs a name').waitFor();
    await second.fill('Dropped');
    await second.press('Escape');
    expect(await second.inputValue()).toBe('Bookmark 2');
    await second.fill('All of it');
    await life.answer(`Delete ${NAME}`);
    await life.answer('Bring it back');
    await life.answer('Delete Third');
    expect(await life.violations()).toEqual([]);

    await life.reload();
    expect(await names(life)).toEqual([NAME, 'All of it']);
    await life.type('k');
    await life.answer(`Go to ${NAME}`);
    await expectAimAt(life, { x: 250.5, y: 20.5 });
    expect((await aimOfPage(life)).zoom).toBe(8);
  });

  test('stay with their board through a new one, Undo, Earlier boards and a snapshot', async () => {
    const life = await open();
    await add(life, NAME);
    await life.press('Randomize');
    await eventually(() => life.stat('population')).not.toBe('0');
    expect(await names(life)).toEqual([]);
    await life.press('Undo');
    await life.expectStats({ population: 0 });
    expect(await names(life)).toEqual([NAME]);
    const { bytes } = await life.download(() => life.press('Save'));

    await life.press('Redo');
    await eventually(() => life.stat('population')).not.toBe('0');
    // The soup has a save from before the Undo, so only a newer one shows that the page is ready for a reload.
    const newest = async () => (await storedSaves(life)).sort((a, b) => b.savedAt - a.savedAt)[0];
    await eventually(newest).toMatchObject({ holdsWork: false });
    await life.reload();
    await life.press('Bring it back');
    await life.expectStats({ population: 0 });
    expect(await names(life)).toEqual([NAME]);

    const other = await open(SOUP);
    await other.pickFile(bytes);
    await other.expectStats({ size: '30×30' });
    expect(await names(other)).toEqual([NAME]);
  });

  test('one that a resize has left off the board waits for Undo', async () => {
    const life = await open('size=300x200&density=0&paused');
    await life.goToCell('250, 20');
    await expectAimAt(life, { x: 250.5, y: 20.5 });
    await add(life, 'East');
    await life.openFolder('Board');
    await life.control('Width').fill('100');
    await life.press('Resize');
    await life.expectStats({ size: '100×200' });
    await life.type('k');
    await life.page.getByText('x 250, y 20: off this 100×200 board').waitFor();
    expect(await life.button('Go to East').isDisabled()).toBe(true);
    await life.answer('Close');
    await life.press('Undo');
    await life.expectStats({ size: '300×200' });
    await life.type('k');
    await life.answer('Go to East');
    await expectAimAt(life, { x: 250.5, y: 20.5 });
  });

  test('on a phone under reduced motion, going to one takes no flight', async () => {
    const life = await open(CORNERS, { ...PHONE, reducedMotion: 'reduce' });
    const openDialog = async () => {
      await life.openFolder('View');
      await life.button('Bookmarks…').tap();
    };
    await openDialog();
    await life.button('Add this view').tap();
    await life.answer('Close');
    await life.button('Fit pattern').tap();
    await expectAimAt(life, { x: 0, y: 0 });
    await openDialog();
    const zooms = await recordZooms(life);
    await life.button('Go to Bookmark 1').tap();
    await expectAimAt(life, { x: 1500, y: 1000 }, 30);
    expect(new Set(await zooms())).toEqual(new Set([12]));
  });
});
