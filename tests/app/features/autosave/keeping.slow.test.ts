/** The ways in which a board that somebody drew could be overwritten or pushed out. */
import { expect, test } from 'vitest';
import {
  follow,
  goToGeneration,
  openEarlierBoard,
  SOUP_LINK,
  showEarlierBoards,
  storedSaves,
  untilAutosaved,
} from '../../../support/history.ts';
import { EMPTY_BOARD, eventually, usePages } from '../../../support/page.ts';

const open = usePages();
const BLOCK = ['14,14', '15,14', '14,15', '15,15'];

/** A still life in two strokes, on an empty board. */
async function drawBlock(life) {
  for (const y of [14, 15]) await life.dragCells({ x: 14, y }, { x: 15, y });
  await life.expectStats({ population: 4 });
}

async function expectBlock(life) {
  await life.expectStats({ size: '30×30', population: 4 });
  expect(await life.liveCells()).toEqual(BLOCK);
}

const addressOf = (life) => new URL(life.page.url()).hash;

test('a drawing outlives Clear and a reload, and has a picture and a population', async () => {
  const life = await open(EMPTY_BOARD, {
    initScript: () => {
      navigator.storage.persist = async () => Boolean(sessionStorage.setItem('asked to persist', 'yes'));
    },
  });
  await untilAutosaved(life, { holdsWork: false });
  const wasAsked = () => life.page.evaluate(() => sessionStorage.getItem('asked to persist'));
  expect(await wasAsked()).toBeNull();
  await drawBlock(life);
  await life.press('Clear');
  await life.expectStats({ population: 0 });
  await life.reload();
  await life.expectStats({ size: '30×30', population: 0 });
  await life.expectNotice('Your earlier board is kept');
  expect(await wasAsked()).toBe('yes');

  const rows = await showEarlierBoards(life);
  expect(await rows.allTextContents()).toEqual([expect.stringContaining('Generation 0, population 4')]);
  const brightPixels = await rows.getByRole('img').evaluate(async (image) => {
    const context = new OffscreenCanvas(128, 128).getContext('2d');
    await image.decode();
    context.drawImage(image, 0, 0);
    return context.getImageData(0, 0, 128, 128).data.filter((value, index) => index % 4 === 1 && value > 128).length;
  });
  expect(brightPixels).toBe(4 * 8 ** 2);
  expect(await life.violations()).toEqual([]);
  await life.answer('Open');
  await expectBlock(life);
});

test('a drawing that lies ahead outlives a reload, and a new course', async () => {
  const life = await open();
  await goToGeneration(life, 200);
  await drawBlock(life);
  await goToGeneration(life, 300);
  await goToGeneration(life, 50);
  await life.reload();
  await life.expectStats({ generation: 50, population: 0 });
  await goToGeneration(life, 300);
  await expectBlock(life);

  await goToGeneration(life, 50);
  await life.clickCell({ x: 16, y: 12 });
  await life.expectNotice('The drawing that lay ahead');
  await life.reload();
  await life.expectStats({ generation: 50, population: 1 });
  await openEarlierBoard(life, 'Generation 200');
  await expectBlock(life);
});

test('a link opened afresh leaves the drawing on it, and bringing that back leaves other links their own', async () => {
  const first = await open();
  const context = first.page.context();
  await drawBlock(first);
  await untilAutosaved(first, { population: 4 });
  await first.page.close();

  const life = await open(EMPTY_BOARD, { context });
  await life.expectStats({ population: 4 });
  await life.press('Open the link afresh');
  await life.expectStats({ population: 0 });
  await life.reload();
  await life.page.close();

  const recipient = await open(SOUP_LINK, { context });
  await recipient.press('Bring it back');
  await expectBlock(recipient);
  expect(addressOf(recipient)).toBe(`#${EMPTY_BOARD}`);
  await recipient.page.close();
  await (await open(SOUP_LINK, { context })).expectStats({ size: '40×30' });
});

test('links push out no drawing, refused ones add no save, and Undo once too often overwrites nothing', async () => {
  const life = await open();
  await drawBlock(life);
  for (let count = 5; count < 22; count++) {
    await follow(life, `size=40x20&paused&cells=${count}o`);
    await life.expectStats({ population: count });
    if (count === 5) await life.expectNotice('Your earlier board is kept in the History folder');
  }
  await untilAutosaved(life, { population: 21 });
  await eventually(async () => (await storedSaves(life)).length).toBe(9);
  const ids = async () => (await storedSaves(life)).map(({ id }) => id);
  const before = await ids();
  await follow(life, 'size=0');
  await life.expectNotice('This link cannot be opened');
  await life.reload();
  expect(await ids()).toEqual(before);

  await openEarlierBoard(life, 'population 4');
  await expectBlock(life);
  await life.type('Control+z', 'Control+z', 'Control+z');
  await life.expectStats({ population: 21 });
  await life.reload();
  await life.expectStats({ population: 21 });
  await openEarlierBoard(life, 'population 4');
  await expectBlock(life);
});

test.each([
  ['with Web Locks', () => {}],
  ['over plain http', () => ['locks', 'storage'].map((name) => delete Navigator.prototype[name])],
])(
  '%s, a save can be deleted unless another tab has it, and Undo never writes over that tab',
  async (_name, initScript) => {
    const first = await open(EMPTY_BOARD, { initScript });
    await drawBlock(first);
    await first.press('Clear');
    await untilAutosaved(first, { population: 0 });
    const second = await open(SOUP_LINK, { context: first.page.context(), initScript });
    await second.press('Bring it back');
    await second.expectStats({ population: 4 });
    await second.clickCell({ x: 18, y: 12 });
    await untilAutosaved(second, { population: 5 });

    const rows = await showEarlierBoards(first);
    const remove = async (text) => {
      await rows.filter({ hasText: text }).getByRole('button', { name: 'Delete' }).click();
      await first.page
        .getByRole('dialog', { name: 'Delete this board?' })
        .getByRole('button', { name: 'Delete' })
        .click();
    };
    await remove(/population 5\D/);
    await rows.getByText('open in another tab').waitFor();
    await remove('40×30 soup');
    await eventually(() => rows.count()).toBe(1);
    await first.answer('Close');

    await first.press('Undo');
    await untilAutosaved(first, { population: 4 });
    expect((await storedSaves(first)).map(({ population }) => population).sort()).toEqual([4, 5]);
  },
);
