/** What the browser tests of history, autosave and recovery share. */
import { expect } from 'vitest';
import { createReferenceEngine } from '../../src/engines/reference/engine.ts';
import { cellsOf, expectSameCells } from './boards.ts';
import type { LifePage } from './page.ts';

export const SOUP_LINK = 'size=40x30&density=0.5&seed=7&paused';

/** The reference engine with the board that `SOUP_LINK` opens. */
export async function referenceSoup(size = { width: 40, height: 30 }) {
  const engine = await createReferenceEngine(size);
  await engine.randomize({ density: 0.5, seed: 7 });
  return engine;
}

/** Steps the reference to `generation`, and expects the page to show that very board. */
export async function expectBoard(life: LifePage, reference, generation = reference.generation) {
  await reference.step(generation - reference.generation);
  await life.expectStats({ generation, population: await reference.population() });
  expectSameCells(await life.cells(), await cellsOf(reference));
}

/** The summaries and records in the page's IndexedDB, both in the order of their ids. */
export function readStorage(life: LifePage) {
  return life.page.evaluate(async () => {
    const result = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const database = await result(indexedDB.open('torus-life'));
    const stores = ['summaries', 'records'];
    const transaction = database.transaction(stores);
    const [summaries, records] = await Promise.all(
      stores.map((name) => result(transaction.objectStore(name).getAll())),
    );
    database.close();
    return { summaries, records };
  });
}

export async function storedSaves(life: LifePage) {
  return (await readStorage(life)).summaries;
}

/** Opens Earlier boards, and gives its rows, newest first. */
export async function showEarlierBoards(life: LifePage) {
  await life.openFolder('History');
  await life.press('Earlier boards…');
  await life.page.getByRole('dialog', { name: 'Earlier boards' }).waitFor();
  return life.page.locator('.earlier-boards li');
}

/** Opens the newest earlier board whose row has this text. */
export async function openEarlierBoard(life: LifePage, text: string | RegExp) {
  const rows = await showEarlierBoards(life);
  await rows.filter({ hasText: text }).first().getByRole('button', { name: 'Open' }).click();
}

/** Puts a link in the address of the open page. */
export function follow(life: LifePage, fragment: string) {
  return life.page.evaluate((hash) => Object.assign(location, { hash }) && null, fragment);
}

/** Presses Share, and gives the fragment of the link that it copies. */
export async function share(life: LifePage) {
  await life.press('Share');
  await life.expectNotice('Link copied.');
  return new URL(await life.page.evaluate(() => navigator.clipboard.readText())).hash.slice(1);
}

export async function goToGeneration(life: LifePage, generation: number) {
  await life.openFolder('History');
  await life.control('Generation').fill(String(generation));
  await life.press('Go there');
  await life.expectStats({ generation });
}

export function untilAutosaved(life: LifePage, summary: object) {
  return expect.poll(() => storedSaves(life), { timeout: 20_000 }).toContainEqual(expect.objectContaining(summary));
}
