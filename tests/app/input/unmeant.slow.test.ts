/** Input must change the board only when and where the user means it to. */
import { expect, test } from 'vitest';
import { EMPTY_BOARD, eventually, PHONE, usePages } from '../../support/page.ts';

const open = usePages();
const blockAt = (x, y) => [`${x - 1},${y - 1}`, `${x},${y - 1}`, `${x - 1},${y}`, `${x},${y}`];

async function liftBlock(life) {
  await life.type('l');
  await life.page.getByRole('searchbox').fill('block');
  await life.type('Enter');
  await life.button('Place').waitFor();
}

async function takeCells(life) {
  const cells = await life.liveCells();
  await life.press('Clear');
  await life.expectStats({ population: 0 });
  return cells;
}

async function glideTo(life, name) {
  const { x, y, width, height } = await life.button(name).boundingBox();
  await life.page.mouse.move(x + width / 2, y + height / 2, { steps: 8 });
}

test('the cursor, the ghost and the explanation stay on one cell as the view and the mouse move', async () => {
  const life = await open('size=60x60&density=0&view=30,30,14&paused');
  const explained = () => life.page.locator('.explanation h2').textContent();
  await life.type('i');
  await life.goToCell('20 20');
  await liftBlock(life);
  await life.type('Shift+ArrowRight', 'ArrowLeft', 'ArrowUp', 'f');
  await eventually(explained).toBe('Cell 21, 20');
  await life.type('t');
  expect(await takeCells(life)).toEqual(blockAt(21, 20));

  await liftBlock(life);
  await life.goToCell('40 7');
  await eventually(explained).toBe('Cell 40, 7');
  await life.type('t');
  expect(await takeCells(life)).toEqual(blockAt(40, 7));

  await liftBlock(life);
  await life.dragCells({ x: 52, y: 6 }, { x: 55, y: 4 });
  await glideTo(life, 'Place');
  await life.press('Place');
  expect(await takeCells(life)).toEqual(blockAt(55, 4));

  // The mouse ends a drag of the keyboard's, and does not draw it out.
  await life.type('d', 'Shift+ArrowRight');
  const { x, y } = await life.pointOf({ x: 50, y: 1 });
  await life.page.mouse.move(x, y);
  await life.type('Shift+ArrowRight');
  await life.expectStats({ cell: '51, 1' });
  expect(await takeCells(life)).toEqual(['55,4', '56,4']);
});

test('a cursor that the view leaves behind shows where it starts afresh, before T acts there', async () => {
  const life = await open('size=600x600&density=0&view=300,300,14&paused');
  const explained = () => life.page.locator('.explanation h2').textContent();
  await life.type('i', 'Shift+ArrowRight');
  await eventually(explained).toMatch(/^Cell \d/);
  const before = await explained();
  await life.type(...Array(12).fill('ArrowDown'));
  await eventually(explained).not.toBe(before);
  const shown = await explained();
  await life.type('t');
  expect((await life.liveCells()).map((cell) => `Cell ${cell.replace(',', ', ')}`)).toEqual([shown]);
});

test('the second click of a double click counts only where it means the same, and the middle button never pastes', async () => {
  const life = await open();
  const { page } = life;
  const { mouse } = page;
  /** As a hand does it: the page has answered the first click before the second comes. */
  const doubleClick = async ({ x, y }, answered) => {
    await mouse.click(x, y);
    await answered();
    await mouse.down({ clickCount: 2 });
    await mouse.up({ clickCount: 2 });
  };

  await life.press('Pattern library');
  const entry = await page.getByRole('button', { name: /^Block\b/ }).boundingBox();
  const onEntry = { x: entry.x + entry.width - 9, y: entry.y + entry.height - 9 };
  await doubleClick(onEntry, async () => {
    await life.button('Place').waitFor();
    expect(await page.evaluate(({ x, y }) => document.elementFromPoint(x, y).id, onEntry)).toBe('board');
  });
  expect(await life.liveCells()).toEqual([]);
  await doubleClick(await life.pointOf({ x: 9, y: 9 }), () => life.expectStats({ population: 4 }));
  expect(await life.liveCells()).toEqual(blockAt(9, 9));

  await life.button('Step').dblclick();
  await life.expectStats({ generation: 2 });
  await life.button('Back').dblclick();
  await life.expectStats({ generation: 0 });
  await life.button('Start').dblclick();
  await eventually(async () => Number(await life.stat('generation'))).toBeGreaterThan(20);
  await life.button('Pause').dblclick();
  await life.press('Start');
  await life.press('Pause');
  await life.button('Start').waitFor();

  await page.evaluate(() => {
    window.pastes = 0;
    addEventListener('paste', () => pastes++);
  });
  await life.dragCells({ x: 5, y: 5 }, { x: 8, y: 5 }, 'middle');
  await page.locator('#status').click({ button: 'middle' });
  expect(await page.evaluate(() => pastes)).toBe(0);
});

test('a click that zooms in is not followed by one that draws', async () => {
  const life = await open('size=700x700&density=0&paused');
  const before = await life.camera();
  await life.page.mouse.dblclick(300, 250);
  expect((await life.camera()).zoom).toBeCloseTo(before.zoom * 4);
  expect(await life.liveCells()).toEqual([]);
});

test('a pinch leaves the ghost where it was, and a double tap on Place only places it', async () => {
  const life = await open(EMPTY_BOARD, PHONE);
  await liftBlock(life);
  await life.touch([await life.pointOf({ x: 15, y: 15 })]);
  const { x, y } = await life.pointOf({ x: 12, y: 18 });
  const fingers = (reach) => [-reach, reach].map((dx) => ({ x: x + dx, y }));
  await life.touch(fingers(40), fingers(50));

  const place = await life.button('Place').boundingBox();
  await life.doubleTap({ x: place.x + 9, y: place.y + 9 }, () => life.expectStats({ population: 4 }));
  expect(await life.liveCells()).toEqual(blockAt(15, 15));
});

test('a run stands still while a tool is down, and goes on however the press ends', async () => {
  // Under this rule no cell outlives a generation.
  const life = await open('size=30x30&rule=B/S&density=0');
  const { page } = life;
  const { mouse } = page;
  const [from, to] = await Promise.all([5, 14].map((x) => life.pointOf({ x, y: 5 })));
  await page.evaluate(() => addEventListener('pointerdown', ({ pointerId }) => Object.assign(window, { pointerId })));
  const onBoard = (act) => () => page.locator('#board').evaluate(act);
  const endings = [
    () => mouse.up(),
    () => life.type('Escape'),
    () => page.evaluate(() => dispatchEvent(new Event('blur'))),
    onBoard((board) => board.dispatchEvent(new PointerEvent('pointercancel', { pointerId }))),
    async () => {
      await onBoard((board) => board.releasePointerCapture(pointerId))();
      await mouse.move(to.x, to.y + 1);
    },
  ];
  const expectHeldUntil = async (population, end) => {
    await life.expectStats({ population });
    expect(await life.liveCells(() => life.type('Control+s'))).toHaveLength(population);
    const generation = Number(await life.stat('generation'));
    await end();
    await eventually(async () => Number(await life.stat('generation'))).toBeGreaterThan(generation + 1);
  };

  for (const end of endings) {
    await mouse.move(from.x, from.y);
    await mouse.down();
    await mouse.move(to.x, to.y, { steps: 3 });
    await expectHeldUntil(10, end);
    await mouse.up();
  }
  await life.type('d', 'Shift+ArrowDown', 'Shift+ArrowDown');
  await expectHeldUntil(3, () => life.type('d'));
  await life.type('d', 'Shift+ArrowDown');
  await expectHeldUntil(2, () => page.locator('#status').dispatchEvent('pointerdown'));

  // A stroke that has been undone already is not taken back a second time.
  await life.press('Pause');
  await life.clickCell({ x: 20, y: 20 });
  await life.type('Shift+ArrowUp', 'd', 'Shift+ArrowUp');
  await life.expectStats({ population: 3 });
  await life.type('Control+z');
  await life.expectStats({ population: 1 });
  await life.type('Escape');
  expect(await life.liveCells()).toEqual(['20,20']);
});

test('in the 3D view nothing acts on the flat board unseen', async () => {
  const life = await open('size=30x30&cells=2o$2o&paused');
  const { pose } = await life.camera();
  await life.openFolder('View');
  await life.type('Shift+ArrowRight', '3', 't', 'd', 'Shift+ArrowLeft', 'd', 'e', ']', 'l', 'Control+a', 'Delete');
  for (const name of ['Zoom in', 'Zoom out', 'Fit']) expect(await life.button(name).isDisabled()).toBe(true);
  await life.type('3', 'Control+a', '3', 'Delete', 'r', 'Control+x', '3');
  await liftBlock(life);
  await life.type('3', 't', '3', 'Escape');
  expect(await life.liveCells()).toEqual(blockAt(1, 1));
  expect((await life.camera()).pose).toEqual(pose);

  // What has something to show on the flat board goes back to it.
  await life.type('3');
  await life.goToCell('3 4');
  await life.button('Flat view').waitFor({ state: 'hidden' });
  await life.type('Control+a', 'Control+c');
  await life.expectNotice('Copied');
  await life.type('3', 'Control+v');
  await life.button('Place').waitFor();
});
