import { expect, test } from 'vitest';
import { Bitmap } from '../../../../src/core/bitmap.ts';
import { wholeRect } from '../../../../src/core/geometry.ts';
import { createReferenceEngine } from '../../../../src/engines/reference/engine.ts';
import { readPattern } from '../../../../src/formats/read.ts';
import { GLIDER } from '../../../support/boards.ts';
import { PHONE, usePages } from '../../../support/page.ts';

const open = usePages();
const SOUP = 'size=30x24&density=0.5&seed=7&paused';
/** Over the board's corner. */
const CORNER = { x: 27, y: 22, width: 6, height: 4 };

async function referenceSoup() {
  const engine = await createReferenceEngine({ width: 30, height: 24 });
  await engine.randomize({ density: 0.5, seed: 7 });
  return engine;
}

async function expectBoard(life, reference) {
  await life.expectStats({ population: await reference.population() });
  expect((await life.cells()).toRows()).toEqual((await reference.read(wholeRect(reference))).toRows());
}

const pasting = (life) => life.page.getByRole('group', { name: 'Pasting' });
const readClipboard = (life) => life.page.evaluate(() => navigator.clipboard.readText());
const writeClipboard = (life, text) => life.page.evaluate((text) => navigator.clipboard.writeText(text), text);
const rotated = (rows) =>
  [...rows[0]].map((_, x) =>
    rows
      .map((row) => row[x])
      .reverse()
      .join(''),
  );

test('the brush, the eraser and the hand work across the seam, and Go to finds a cell', async () => {
  const life = await open(SOUP);
  const reference = await referenceSoup();
  await life.openFolder('Edit');
  await life.control('Brush size').focus();
  await life.type('ArrowRight', 'ArrowRight');
  await life.dragCells({ x: 28, y: 10 }, { x: 31, y: 10 });
  await reference.randomize({ density: 1, seed: 0 }, { region: { x: 27, y: 9, width: 6, height: 3 } });
  await life.press('Eraser');
  await life.clickCell({ x: 15, y: 23 });
  await reference.clear({ region: { x: 14, y: 22, width: 3, height: 3 } });

  await life.type('h');
  const before = await life.camera();
  await life.dragCells({ x: 10, y: 10 }, { x: 14, y: 10 });
  expect((await life.camera()).x).toBeCloseTo(before.x - 4, 1);
  await expectBoard(life, reference);

  await life.goToCell('30, 2');
  await life.expectNotice('x must be a whole number, from 0 to 29');
  await life.control('Go to cell').fill('29,2');
  await life.type('Enter');
  const { x, y, width, height } = await life.page.locator('#clearing').boundingBox();
  expect((await life.camera()).cellAt({ x: x + width / 2, y: y + height / 2 })).toEqual({ x: 29, y: 2 });
});

test('a selection over the corner is cut as RLE, and pasted turned in every mode', async () => {
  const life = await open(SOUP);
  const reference = await referenceSoup();
  const rows = (await reference.read(CORNER)).toRows();
  await life.press('Select');
  await life.dragCells({ x: 27, y: 22 }, { x: 32, y: 25 });
  await life.type('Control+x');
  await life.expectNotice('as RLE');
  const text = await readClipboard(life);
  expect(text).toMatch(/^x = 6, y = 4, rule = B3\/S23\n/);
  expect((await readPattern(text)).population).toBe(Bitmap.fromRows(rows).population());
  await reference.clear({ region: CORNER });
  await expectBoard(life, reference);

  const pastes = [
    { mode: 'or', keys: ['>'], turned: rotated(rows) },
    { mode: 'xor', keys: ['m', 'x'], turned: rows.map((row) => [...row].reverse().join('')) },
    { mode: 'copy', keys: ['m', 'y', '<'], turned: rotated(rotated(rotated(rows.toReversed()))) },
  ];
  for (const [index, { mode, keys, turned }] of pastes.entries()) {
    await life.type('Control+v');
    await pasting(life).waitFor();
    await life.type(...keys);
    const centre = { x: 28, y: 8 + 4 * index };
    await life.clickCell(centre);
    const cells = Bitmap.fromRows(turned);
    await reference.write({ x: centre.x - cells.width / 2, y: centre.y - cells.height / 2 }, cells, mode);
    await expectBoard(life, reference);
  }
});

test('the keyboard alone selects, deletes, fills and places a classic, and each is one undo', async () => {
  const life = await open(SOUP);
  const reference = await referenceSoup();
  await life.goToCell('28 22');
  await life.type('s', 'Shift+ArrowRight');
  const [x, y] = (await life.page.locator('[data-stat="cell"]').textContent()).split(', ').map(Number);
  await life.type('d', ...Array(4).fill('Shift+ArrowRight'), ...Array(3).fill('Shift+ArrowDown'), 'd', 'Delete');
  await reference.clear({ region: { x, y, width: 5, height: 4 } });
  await expectBoard(life, reference);

  await life.type('r');
  await expect.poll(async () => Number(await life.stat('population'))).toBeGreaterThan(await reference.population());
  await life.type('Delete');
  await expectBoard(life, reference);

  await life.type('Control+a', 'Delete');
  await life.expectStats({ population: 0 });
  await life.type('Control+z');
  await expectBoard(life, reference);

  await life.type('l');
  await life.page.keyboard.type('glider\n');
  await pasting(life).waitFor();
  await life.type('Shift+ArrowLeft', 't');
  await reference.write({ x: x + 2, y: y + 2 }, GLIDER, 'or');
  await expectBoard(life, reference);
});

test('a finger selects, copies, moves the ghost and places it', async () => {
  const life = await open(SOUP, PHONE);
  const reference = await referenceSoup();
  await life.button('Select').tap();
  const [start, { cellSize }] = [await life.pointOf({ x: 12, y: 22 }), await life.camera()];
  await life.touch([start], [{ x: start.x + 5 * cellSize, y: start.y + 3 * cellSize }]);
  await life.button('Copy').tap();
  await life.expectNotice('Copied');
  await life.button('Paste').tap();
  await life.button('Rotate right').tap();
  await pasting(life).getByRole('button', { name: 'Copy' }).tap();
  await life.touch([await life.pointOf({ x: 20, y: 10 })]);
  await life.button('Place').tap();

  const rows = (await reference.read({ ...CORNER, x: 12 })).toRows();
  await reference.write({ x: 18, y: 7 }, Bitmap.fromRows(rotated(rows)), 'copy');
  await expectBoard(life, reference);
});

test('text from elsewhere opens, becomes a ghost under the Select tool, or sets the board', async () => {
  const life = await open();
  await writeClipboard(life, 'Look at this:\n[code]x = 3, y = 3, rule = B3/S23\nbo$2bo$3o![/code]');
  await life.type('Control+v');
  await life.expectStats({ population: 5, size: '30×30' });

  await life.type('s', 'Control+v');
  await pasting(life).waitFor();
  await life.type('Escape');
  await pasting(life).waitFor({ state: 'hidden' });
  await life.type('Control+v');
  await pasting(life).waitFor();
  await life.clickCell({ x: 6, y: 20 });
  await life.expectStats({ population: 10 });

  await writeClipboard(life, 'x = 3, y = 1, rule = B36/S23:T20,12\n3o!');
  await life.type('Control+v');
  await life.expectStats({ population: 3, size: '20×12', rule: 'B36/S23' });
});

test('the hand keeps the selection, and Paste says when it replaces the board', async () => {
  const life = await open(SOUP);
  const reference = await referenceSoup();
  await life.press('Select');
  await life.dragCells({ x: 27, y: 22 }, { x: 32, y: 25 });
  await life.press('Hand');
  await life.dragCells({ x: 10, y: 10 }, { x: 12, y: 10 });
  await life.press('Delete');
  await reference.clear({ region: CORNER });
  await expectBoard(life, reference);

  await writeClipboard(life, 'x = 0, y = 0\n!');
  await life.press('Paste');
  await life.expectNotice('The pasted pattern has no live cells.');
  await writeClipboard(life, 'x = 3, y = 1, rule = B3/S23:T20,12\n3o!');
  expect(await life.button('Paste').getAttribute('title')).toContain('replaces the board');
  await life.press('Paste');
  await life.expectNotice('The pasted pattern has replaced the board.');
  await life.press('Undo that');
  await expectBoard(life, reference);
});

test('a copy that the browser refuses still pastes within the page', async () => {
  const initScript = () => Object.defineProperty(navigator, 'clipboard', { value: undefined });
  const life = await open(SOUP, { initScript });
  await life.type('Control+a', 'Control+x');
  await life.expectNotice('for this page alone');
  await life.expectStats({ population: 0 });
  await life.press('Paste');
  await life.clickCell({ x: 15, y: 12 });
  await expectBoard(life, await referenceSoup());
});

test('a selection past the limit is neither copied nor cut', async () => {
  const life = await open('size=2048x1024&density=1&paused');
  await life.type('Control+a', 'Control+x');
  await life.expectNotice('at most 2,000,000 live cells');
  expect((await life.stat('population')).replaceAll(',', '')).toBe(String(2048 * 1024));
});

test('a classic that does not fit is offered a board that holds it', async () => {
  const life = await open();
  await life.press('Pattern library');
  await life.page.getByRole('searchbox').fill('gosper gun');
  await life.page.getByRole('button', { name: /Gosper glider gun.*Bill Gosper/ }).click();
  await life.expectNotice('The pattern is 36×9, and does not fit the 30×30 board.');
  await life.press('Enlarge to 64×30');
  await life.expectStats({ size: '64×30', population: 0 });
  await life.press('Place');
  await life.expectStats({ population: 36 });
});

test('a selection is turned, flipped and moved across the seam, and goes back with Undo', async () => {
  const life = await open('size=30x24&cells=12$3o$o$o5$6bo&paused');
  await life.type('s');
  await life.dragCells({ x: 0, y: 12 }, { x: 3, y: 14 });
  await life.type('>', '>', '>');
  await life.press('Rotate the selection right');
  await life.type('x');
  await life.press('Flip the selection top to bottom');
  await life.dragCells({ x: 1, y: 13 }, { x: -2, y: 12 });
  expect(await life.liveCells()).toEqual(['0,11', '0,12', '0,13', '28,13', '29,13', '6,19']);

  await life.press('Undo');
  expect(await life.liveCells()).toEqual(['3,12', '3,13', '1,14', '2,14', '3,14', '6,19']);
  await life.type('>');
  expect(await life.liveCells()).toEqual(['0,13', '0,14', '0,15', '1,15', '2,15', '6,19']);
  await life.type('Control+a', '<');
  await life.expectNotice('Turned, the selection would be 24×30');
});

test('the keyboard moves a selection on a running board, and Esc takes a move back', async () => {
  const life = await open('size=30x24&cells=5$5b2o$5b2o');
  await life.type('s');
  await life.dragCells({ x: 4, y: 4 }, { x: 7, y: 7 });
  await life.dragCells({ x: 7, y: 7 }, { x: 8, y: 7 });
  await life.type('d', 'Shift+ArrowDown', 'Shift+ArrowDown', 'd', 'd', 'Shift+ArrowRight', 'Escape');
  await expect.poll(() => life.liveCells()).toEqual(['6,7', '7,7', '6,8', '7,8']);
  await life.button('Pause').waitFor();
});

test('a selection that is turned over its neighbour and back leaves it whole', async () => {
  const life = await open('size=30x30&cells=10$12b2o$12b2o3$10b7o&paused');
  const before = await life.liveCells();
  await life.type('s');
  await life.dragCells({ x: 10, y: 14 }, { x: 16, y: 14 });
  await life.type('>', 'y', '<');
  await life.expectStats({ population: 11 });
  expect(await life.liveCells()).toEqual(before);
});
