import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Bitmap } from '../../../../src/core/bitmap.ts';
import { expectBoard, referenceSoup, SOUP_LINK, storedSaves, untilAutosaved } from '../../../support/history.ts';
import { EMPTY_BOARD, eventually, usePages } from '../../../support/page.ts';

const open = usePages();

test('a reload, Quit and a new tab each bring back a board that came from a link, with its rule and view', async () => {
  const life = await open(`${SOUP_LINK}&rule=B36/S23`);
  await life.type('n', 'n', ']', 'ArrowLeft');
  await life.clickCell({ x: 20, y: 15 });
  await life.type('n');
  await life.expectStats({ generation: 3 });
  const [cells, { pose }] = [await life.liveCells(), await life.camera()];
  const expectBack = async (tab) => {
    await tab.expectStats({ generation: 3, rule: 'B36/S23' });
    expect([await tab.liveCells(), (await tab.camera()).pose]).toEqual([cells, pose]);
  };

  await life.reload();
  await expectBack(life);
  await life.press('Quit');
  await life.press('Go back');
  await life.ready();
  await expectBack(life);

  await life.page.close();
  const next = await open('', { context: life.page.context() });
  await expectBack(next);
  expect(await storedSaves(next)).toHaveLength(1);
  await next.type('Control+z');
  await next.expectStats({ generation: 2 });
});

test('a reload in mid-run brings back a generation no earlier than the one shown', async () => {
  const life = await open(SOUP_LINK);
  await life.clickCell({ x: 1, y: 1 });
  await life.press('Start');
  await expect.poll(async () => Number(await life.stat('generation')), { timeout: 20_000 }).toBeGreaterThan(10);
  await life.reload();
  const generation = Number(await life.stat('generation'));
  expect(generation).toBeGreaterThan(10);
  const reference = await referenceSoup();
  await reference.write({ x: 1, y: 1 }, Bitmap.fromRows(['O']), 'xor');
  await expectBoard(life, reference, generation);
});

test('a different link wins, and the earlier board can still be had', async () => {
  const life = await open();
  await life.clickCell({ x: 2, y: 3 });
  await life.expectStats({ population: 1 });
  await life.page.goto(life.page.url().replace(EMPTY_BOARD, SOUP_LINK));
  await life.expectStats({ size: '40×30' });
  await life.reload();
  await life.expectStats({ size: '40×30' });

  await life.openFolder('History');
  await life.press('Earlier boards…');
  await life.answer('Open');
  await life.expectStats({ size: '30×30' });
  expect(await life.liveCells()).toEqual(['2,3']);
});

test('two tabs keep a board each', async () => {
  const first = await open();
  await first.clickCell({ x: 1, y: 1 });
  await untilAutosaved(first, { isSoup: false });
  const second = await open('', { context: first.page.context() });
  await second.clickCell({ x: 2, y: 2 });
  await second.expectStats({ population: 2 });
  await second.reload();
  await first.reload();
  expect([await first.liveCells(), await second.liveCells()]).toEqual([['1,1'], ['1,1', '2,2']]);
});

test('full storage is said once, the app goes on, and the save before stays whole', async () => {
  const life = await open();
  await life.clickCell({ x: 1, y: 1 });
  await untilAutosaved(life, { isSoup: false });
  const session = await life.page.context().newCDPSession(life.page);
  const { origin } = new URL(life.page.url());
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
  // Chromium asks for room only once the allowance that it has already been given is used up.
  await life.page.evaluate(async () => {
    const opening = indexedDB.open('ballast');
    opening.onupgradeneeded = () => opening.result.createObjectStore('ballast');
    await new Promise((resolve) => Object.assign(opening, { onsuccess: resolve, onerror: resolve }));
    for (let bytes = 2 ** 26, key = 0; opening.result && bytes >= 1; key++) {
      const transaction = opening.result.transaction('ballast', 'readwrite');
      transaction.objectStore('ballast').put(new Uint8Array(bytes), key);
      const { type } = await new Promise((resolve) =>
        Object.assign(transaction, { oncomplete: resolve, onabort: resolve }),
      );
      if (type === 'abort') bytes = Math.floor(bytes / 16);
    }
  });

  // Its accounting is loose, so a write may still get through: draw until one fails, and refuse all from then on.
  const saved = ['1,1'];
  const isFull = async () => (await life.page.locator('#notices').textContent()).includes('storage is full');
  for (let x = 2; ; x++) {
    const [{ savedAt }] = await storedSaves(life);
    await life.clickCell({ x, y: 1 });
    await eventually(async () => (await isFull()) || (await storedSaves(life))[0].savedAt > savedAt).toBe(true);
    if (await isFull()) break;
    saved.push(`${x},1`);
  }
  await life.page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('No room', 'QuotaExceededError');
    };
  });
  await life.press('Dismiss');
  await life.clickCell({ x: 3, y: 3 });
  await life.expectStats({ population: saved.length + 2 });
  await life.press('Quit');
  await life.page.getByRole('dialog', { name: 'Quit and lose the board?' }).waitFor();
  expect(await life.page.locator('#notices').textContent()).not.toContain('storage');
  await life.answer('Quit anyway');
  await life.press('Go back');
  await life.ready();
  expect(await life.liveCells()).toEqual(saved);
});

test('a write that is aborted without an answer to its requests is still reported', async () => {
  const life = await open();
  await untilAutosaved(life, { isSoup: true });
  await life.page.evaluate(() => {
    IDBObjectStore.prototype.put = () => new Promise(() => {});
    IDBTransaction.prototype.commit = IDBTransaction.prototype.abort;
  });
  await life.clickCell({ x: 1, y: 1 });
  await life.expectNotice('cannot be autosaved');
});

test('without storage the app says so and goes on', async () => {
  const life = await open(SOUP_LINK, {
    initScript: () => Object.defineProperty(window, 'indexedDB', { value: undefined }),
  });
  await life.expectNotice('storage is unavailable');
  await life.type('n');
  await expectBoard(life, await referenceSoup(), 1);
});

test('a save of version 1 opens, and one of a later version is left alone', async () => {
  const fixture = readFileSync(new URL('../../../fixtures/autosave-v1.json', import.meta.url), 'utf8');
  const life = await open();
  await untilAutosaved(life, { isSoup: true });
  await life.press('Quit');
  await life.button('Go back').waitFor();
  await life.page.evaluate(async (text) => {
    const withArrays = (_key, value) =>
      value?.Uint32Array
        ? Uint32Array.from(value.Uint32Array)
        : value?.Uint8Array
          ? Uint8Array.from(value.Uint8Array)
          : value;
    const { summary, record, parts } = JSON.parse(text, withArrays);
    const opening = indexedDB.open('torus-life');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const transaction = opening.result.transaction(['summaries', 'records', 'parts'], 'readwrite');
    transaction.objectStore('summaries').clear();
    transaction.objectStore('summaries').put(summary, summary.id);
    transaction.objectStore('summaries').put({ version: 99, id: 'later' }, 'later');
    transaction.objectStore('records').put(record, summary.id);
    for (const [key, part] of parts.entries()) transaction.objectStore('parts').put(part, [summary.id, key]);
    await new Promise((resolve) => transaction.addEventListener('complete', resolve));
  }, fixture);

  const next = await open('', { context: life.page.context() });
  await next.expectStats({ size: '36×10', rule: 'B36/S23', generation: 8 });
  expect((await next.cells()).toRows()).toEqual(JSON.parse(fixture).expectedRows);
  expect((await next.camera()).pose).toEqual({ x: 10.5, y: 4, zoom: 12 });
  await next.type('n');
  await untilAutosaved(next, { generation: 9 });
  expect(await storedSaves(next)).toContainEqual({ version: 99, id: 'later' });
});
