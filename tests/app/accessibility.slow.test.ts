import { expect, test } from 'vitest';
import { THEME_IDS } from '../../src/core/themes.ts';
import { DESKTOP, PHONE, usePages } from '../support/page.ts';

const open = usePages();
const BOARD = 'size=300x300&seed=1&view=0,0,8&paused';
const EVERYDAY_BUTTONS = ['Start', 'Step', 'Clear', 'Randomize', 'Save', 'Load', 'Quit'];

async function openEveryFolder(life) {
  const names = await life.page.$$eval('.panel-folder.panel-filled', (all) => all.map((one) => one.dataset.section));
  expect(names).toContain('Board');
  for (const name of names) await life.openFolder(name);
}

test.each([
  ['1280×800', DESKTOP],
  ['390×844', PHONE],
])('at %s the everyday controls are in sight, and axe finds nothing', async (_name, device) => {
  const life = await open(BOARD, device);
  // Not exact names: scripts that match loosely must find one control too.
  const everyday = EVERYDAY_BUTTONS.map((name) => life.page.getByRole('button', { name }));
  for (const control of [...everyday, life.page.getByLabel('Iterations')]) {
    const { x, y, width, height } = await control.boundingBox();
    const middle = [x + width / 2, y + height / 2];
    expect(await control.evaluate((own, point) => own.contains(document.elementFromPoint(...point)), middle)).toBe(
      true,
    );
  }
  expect(await life.violations()).toEqual([]);

  await life.page.keyboard.press('?');
  const help = await life.page.getByRole('dialog', { name: 'Help' }).textContent();
  expect(help).toMatch(/SpaceEnterRun or pause.*FFit the board/);
  expect(await life.violations()).toEqual([]);
  await life.page.keyboard.press('Escape');

  await openEveryFolder(life);
  expect(await life.violations()).toEqual([]);
  await life.press('Quit');
  await life.button('Go back').waitFor();
  expect(await life.violations()).toEqual([]);
});

test('text has enough contrast in every theme', async () => {
  const life = await open(BOARD, DESKTOP);
  await life.openFolder('View');
  for (const [index, theme] of THEME_IDS.entries()) {
    await life.control('Theme').selectOption({ index });
    expect(await life.page.locator('html').getAttribute('data-theme')).toBe(theme);
    expect(await life.violations({ runOnly: ['color-contrast'] })).toEqual([]);
  }
});
