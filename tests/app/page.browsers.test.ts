/** One short visit to the page in Firefox and in WebKit, with real input. The reference engine does the same beside it. */
import { openAsBlob, readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { Bitmap } from '../../src/core/bitmap.ts';
import { wholeRect } from '../../src/core/geometry.ts';
import { createReferenceEngine } from '../../src/engines/reference/engine.ts';
import { placePattern, writePattern } from '../../src/formats/place.ts';
import { readPattern } from '../../src/formats/read.ts';
import { GLIDER } from '../support/boards.ts';
import { Desktop } from '../support/other-browsers/desktop.ts';
import { openFirefox } from '../support/other-browsers/firefox.ts';
import { eventually, RemotePage } from '../support/other-browsers/remote-page.ts';
import { openWebKit } from '../support/other-browsers/webkit.ts';
import { serveSite } from '../support/site.ts';

/** Not whole blocks, so that the margins are used. */
const BOARD = { width: 45, height: 27 };
const SOUP = { density: 0.4, seed: 11 };
const CELL = { x: 20, y: 9 };

const SOUP_LINK = `size=${BOARD.width}x${BOARD.height}&density=${SOUP.density}&seed=${SOUP.seed}&paused`;

async function visit(openBrowser, link = SOUP_LINK) {
  const site = await serveSite();
  onTestFinished(site.close);
  const desktop = new Desktop();
  onTestFinished(() => desktop.close());
  await desktop.open();
  const browser = await openBrowser(desktop);
  onTestFinished(browser.close);
  await browser.goTo(`${site.url}#${link}`);
  const life = new RemotePage(browser, desktop.home);
  await life.ready();
  return life;
}

async function hashOfFile(path) {
  const pattern = await readPattern(await openAsBlob(path));
  const board = await createReferenceEngine(pattern.torus);
  await writePattern(board, pattern, placePattern(pattern, board).area);
  return board.hash();
}

test.each([
  ['Firefox', openFirefox],
  ['WebKit', openWebKit],
])('%s: run, toggle, save, load, back, reload, compare', async (_name, openBrowser) => {
  const life = await visit(openBrowser);
  const reference = await createReferenceEngine(BOARD);
  const expectedRows = async () => (await reference.read(wholeRect(BOARD))).toRows();
  const expectReference = async () => {
    const figures = () => life.text('[data-stat=generation], [data-stat=population]');
    await eventually(figures).toBe(`${reference.generation}\n${await reference.population()}`);
    await eventually(() => life.rowsOnScreen(BOARD)).toEqual(await expectedRows());
    expect(await life.text('.notice.error, .notice.warning')).toBe('');
  };
  const run = async (generations) => {
    await life.fill('Iterations', String(generations));
    await life.press('Start');
  };
  await reference.randomize(SOUP);
  await expectReference();

  await run(21);
  await reference.step(21);
  await expectReference();

  await life.clickCell(CELL, BOARD);
  await reference.write(CELL, Bitmap.fromRows(['O']), 'xor');
  await expectReference();

  const snapshot = await life.download('Save');
  expect(await hashOfFile(snapshot)).toBe(await reference.hash());

  await life.press('Clear');
  await eventually(() => life.text('[data-stat=population]')).toBe('0');
  await life.browser.chooseFile(snapshot);
  await expectReference();

  await run(6);
  await eventually(() => life.text('[data-stat=generation]')).toBe('27');
  await life.press('Back');
  await reference.step(5);
  await expectReference();

  await life.browser.reload();
  await life.ready();
  await expectReference();

  await life.press('Compare');
  await life.fill('Generations', '50');
  await life.press('Compare GPU with CPU');
  await eventually(() => life.text('.compare-verdict')).toMatch('The engines agree on every checked cell.');
  const report = JSON.parse(readFileSync(await life.download('Download report'), 'utf8'));
  await reference.step(50);
  expect(report.gpu).toMatchObject({ population: await reference.population(), hash: await reference.hash() });
  expect(report.renderer).toMatch('only a class');
  expect(await life.text('.compare-sides')).toMatch(report.renderer);
});

test.each([
  ['Firefox', openFirefox],
  ['WebKit', openWebKit],
])('%s: jump a billion generations', async (_name, openBrowser) => {
  const life = await visit(openBrowser, 'size=45x27&cells=bo$2bo$3o&paused');
  const reference = await createReferenceEngine(BOARD);
  await reference.write({ x: 250_000_000, y: 250_000_000 }, GLIDER);
  await life.press('History');
  await life.fill('Generation', '1e9');
  await life.press('Go there');
  await eventually(() => life.text('[data-stat=generation]')).toBe('1000000000');
  await eventually(() => life.rowsOnScreen(BOARD)).toEqual((await reference.read(wholeRect(BOARD))).toRows());
});
