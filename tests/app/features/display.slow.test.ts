import { decode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { THEMES } from '../../../src/core/themes.ts';
import { EMPTY_BOARD, eventually, usePages } from '../../support/page.ts';

const { young, trail, dead, alive } = THEMES.dark;
const CELL = { x: 15, y: 15 };

async function expectColor(life, cell, color) {
  const clip = { ...(await life.pointOf(cell)), width: 1, height: 1 };
  // The pointer's own mark must not lie on the cell.
  await life.page.mouse.move(0, 0);
  await eventually(async () => [...decode(await life.page.screenshot({ clip })).data.subarray(0, 3)]).toEqual(color);
}

describe.each([
  ['with WebGL', []],
  ['without WebGL', ['--disable-3d-apis']],
])('%s', (_, flags) => {
  const open = usePages(flags);

  test('a cell is young, leaves a trail, is young again after Back, and Clear wipes its trail', async () => {
    const life = await open();
    await life.openFolder('View');
    await life.control('Colouring').selectOption('Age');
    await life.control('Trails').check();
    expect(await life.page.getByLabel('What the colours mean').textContent()).toMatch(/Just born.*Trail/);
    await life.clickCell(CELL);
    await expectColor(life, CELL, young);
    for (const [button, color] of [
      ['Step', trail],
      ['Back', young],
      ['Step', trail],
      ['Clear', dead],
    ]) {
      await life.press(button);
      await expectColor(life, CELL, color);
    }
  });
});

describe('choices', () => {
  const open = usePages();

  test("chosen colours outlive a reload and someone else's link, and give way to the theme's", async () => {
    const life = await open();
    await life.clickCell(CELL);
    await life.openFolder('View');
    await life.control('Live colour').fill('#7a7a7a');
    await life.control('Dead colour').fill('#777777');
    await life.page.getByText('hard to tell apart').waitFor();
    expect(await life.violations()).toEqual([]);
    await life.control('Live colour').fill('#ffcc00');
    await expectColor(life, CELL, [255, 204, 0]);

    const linked = await open(`${EMPTY_BOARD}&theme=light&coloring=age`, { context: life.page.context() });
    await linked.openFolder('View');
    expect(await linked.control('Colouring').inputValue()).toBe('Age');
    expect(await linked.control('Dead colour').inputValue()).toBe('#ffffff');
    await linked.page.close();

    await life.reload();
    await expectColor(life, CELL, [255, 204, 0]);
    await expectColor(life, { x: 13, y: 15 }, [119, 119, 119]);
    await life.openFolder('View');
    await life.press("Theme's colours");
    await expectColor(life, CELL, alive);
  });

  test('the 3D button rolls the board up, a key cuts that short, and the same button leads back', async () => {
    // With the clock stopped, the rolling cannot end by itself.
    const life = await open();
    await life.page.evaluate(() => {
      const stopped = performance.now();
      performance.now = () => stopped;
    });
    const rolling = life.page.locator('#board[data-rolling][data-flying]');
    await life.press('3D view');
    await rolling.waitFor();
    expect(await life.button('3D view').getAttribute('aria-pressed')).toBe('true');
    await life.type('ArrowLeft');
    await rolling.waitFor({ state: 'detached' });
    await life.press('3D view');
    await life.button('Flat view').waitFor({ state: 'hidden' });

    await life.page.emulateMedia({ reducedMotion: 'reduce' });
    await life.press('3D view');
    await life.button('Flat view').waitFor();
    expect(await rolling.count()).toBe(0);
  });
});
