import { describe, expect, test } from 'vitest';
import { boardShare, layoutFaults } from '../../support/layout.ts';
import { eventually, PHONE, usePages } from '../../support/page.ts';

const open = usePages();
const GLIDER = 'cells=bo$2bo$3o&view=1,1,8&paused';
const MAP = 'MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAQ';
const NAMED_GLIDER = '#N A glider with a long name\n#O Somebody\nx = 3, y = 3, rule = B3/S23:T300,300\nbo$2bo$3o!';

/** `clear` is the least share of the window that the clearing has, and `usable` the least that a card leaves. */
const WINDOWS = [
  { width: 390, height: 844, clear: 0.55, usable: 0.35 },
  { width: 320, height: 568, clear: 0.45, usable: 0.25 },
  { width: 667, height: 375, clear: 0.58, usable: 0.35 },
  { width: 844, height: 390, clear: 0.58, usable: 0.4 },
  { width: 568, height: 320, clear: 0.52, usable: 0.3 },
  { width: 768, height: 1024, clear: 0.42, usable: 0.35 },
  { width: 900, height: 600, clear: 0.42, usable: 0.3 },
];

function deviceOf(width: number, height: number) {
  return { ...(width < 900 ? PHONE : {}), viewport: { width, height }, reducedMotion: 'reduce' } as const;
}

describe.each(WINDOWS)('at $width×$height', ({ width, height, clear, usable }) => {
  const expectTidy = async ({ page }, state: string) => {
    await eventually(() => layoutFaults(page).then((faults) => faults.map((fault) => `${state}: ${fault}`))).toEqual(
      [],
    );
    expect(await boardShare(page), state).toBeGreaterThan(usable);
  };

  test('the board has its room, and no card or bar collides with another', async () => {
    const life = await open(`size=2048&coloring=changes&${GLIDER}`, deviceOf(width, height));
    const { page } = life;
    const clearing = await page.locator('#clearing').boundingBox();
    expect((clearing.width * clearing.height) / (width * height)).toBeGreaterThan(clear);
    expect((await life.control('Speed').boundingBox()).width).toBeGreaterThan(23 * 5);
    expect(await page.getByText('0 = until paused').isVisible()).toBe(true);
    await life.type('Shift+ArrowLeft');
    await expectTidy(life, 'at first');
    expect(await life.violations()).toEqual([]);

    await life.pickFile('neither a pattern nor a picture');
    await page.locator('.notice.error').waitFor();
    await expectTidy(life, 'with an error');
    await life.pickFile(NAMED_GLIDER);
    await life.button('About').waitFor();
    for (const [key, shown] of [
      ['c', '.plot canvas'],
      ['i', '.explanation'],
      ['3', '.torus-caption'],
    ]) {
      await life.type(key, 'Shift+ArrowLeft');
      await page.locator(shown).waitFor();
      await expectTidy(life, shown);
      await life.type(key);
    }
    await life.type('Control+a');
    await expectTidy(life, 'selecting');
    await life.type('l');
    await page.getByRole('button', { name: /^Pulsar/ }).click();
    await life.button('Place').waitFor();
    await expectTidy(life, 'pasting');
    await life.press('Cancel pasting');
    await life.type('p', 'u');
    await page.locator('.census tbody tr').first().click();
    await expectTidy(life, 'census');
    expect(await life.violations()).toEqual([]);
  });
});

// The narrowest status line of each layout.
test.each([
  [320, 568],
  [568, 320],
  [900, 600],
])('at %i×%i the longest figures and rules are whole', async (width, height) => {
  const life = await open(`size=64&rule=${MAP}&generation=9000000000000000&${GLIDER}`, deviceOf(width, height));
  await life.control('Speed').press('End');
  await life.press('Start');
  await life.expectStats({ rule: MAP, method: 'by jumps of 1,073,741,824' });
  await life.type('Shift+ArrowLeft');
  await eventually(() => layoutFaults(life.page)).toEqual([]);
  await life.press('Pause');
  await life.press('Population plot');
  await life.page.locator('.plot canvas').waitFor();
  await life.openFolder('History');
  await eventually(() => layoutFaults(life.page)).toEqual([]);
});

test('counts show commas, and their text stays plain digits', async () => {
  const life = await open(`size=2048&generation=1078746&${GLIDER}`);
  await life.expectStats({ generation: 1078746 });
  const shown = await life.page.locator('[data-stat="generation"]').ariaSnapshot();
  expect(shown).toContain('1,078,746');
  await life.goToCell('1,024, 2,000');
  await life.expectStats({ cell: '1,024, 2,000' });
});

test('turning a phone keeps its open card off the board', async () => {
  const life = await open(`size=64&${GLIDER}`, PHONE);
  await life.openFolder('Understand');
  await life.control('Plot').click();
  await life.page.locator('.plot canvas').waitFor();
  await life.page.setViewportSize({ width: 844, height: 390 });
  const [plot, clearing] = await Promise.all(['.plot', '#clearing'].map((one) => life.page.locator(one).boundingBox()));
  expect(plot.x).toBeGreaterThanOrEqual(clearing.x + clearing.width);
  await life.press('More');
  expect(await life.button('Save').isVisible()).toBe(true);
});
