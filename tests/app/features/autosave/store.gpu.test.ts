import { afterEach, expect, test, vi } from 'vitest';
import { PartKeys, SaveStore } from '../../../../src/app/features/autosave/store.ts';
import { InputError } from '../../../../src/core/errors.ts';
import { CONWAY } from '../../../../src/core/rule.ts';

const ID = 'test';
const SIZE = { width: 2 ** 16, height: 2 ** 11 };
const SUMMARY = {
  ...{
    version: 3,
    bookmarks: [],
    id: ID,
    savedAt: 0,
    link: '',
    view: { x: 0, y: 0, zoom: 1 },
    ...SIZE,
    ruleName: CONWAY.name,
  },
  ...{ generation: 0, population: null, name: null, isSoup: false, holdsWork: true, copyOf: null },
};
const store = new SaveStore();

afterEach(async () => {
  vi.restoreAllMocks();
  await store.delete(ID);
});

/** A board of so many 2 MiB bands, each filled with `word`. */
function recordOf(bands, word) {
  const patches = Array.from({ length: bands }, (_, band) => ({
    ...{ x: 0, y: 256 * band, width: SIZE.width, height: 256 },
    isSparse: false,
    data: new Uint32Array(2 ** 19).fill(word),
  }));
  const start = { ...SIZE, rule: CONWAY, generation: 0, soup: null, patches };
  const origin = { link: '', isLoaded: true, isFromPlane: false };
  const ahead = { reached: 0, edits: [], onTimeline: 0 };
  return { origin, start, edits: [], shortcut: null, generation: 0, description: null, recipe: null, ahead };
}

const storedWords = async () => (await store.read(ID)).record.start.patches.map(({ data }) => data[0]);

async function countParts() {
  const opening = indexedDB.open('torus-life');
  await new Promise((resolve) => opening.addEventListener('success', resolve));
  const counting = opening.result.transaction('parts').objectStore('parts').count();
  await new Promise((resolve) => counting.addEventListener('success', resolve));
  opening.result.close();
  return counting.result;
}

test.each([
  ['among its parts', 3],
  ['at its very last request', 7],
])('a large write that is cut short %s leaves the save before it whole', async (_name, failingPut) => {
  const keys = new PartKeys();
  await store.write(SUMMARY, recordOf(2, 1), keys);
  const { put } = IDBObjectStore.prototype;
  let puts = 0;
  vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (...parameters) {
    if (++puts === failingPut) throw new DOMException('Full.', 'QuotaExceededError');
    return put.apply(this, parameters);
  });
  await expect(store.write(SUMMARY, recordOf(5, 2), keys)).rejects.toMatchObject({ name: 'QuotaExceededError' });
  expect(await storedWords()).toEqual([1, 1]);

  await store.write(SUMMARY, recordOf(1, 3), keys);
  expect([await storedWords(), await countParts()]).toEqual([[3], 1]);
});

test('a checkpoint is written once, however often its board is saved, also after a reload', async () => {
  await store.write(SUMMARY, recordOf(2, 1), new PartKeys());
  const { record, keys } = await store.read(ID);
  const put = vi.spyOn(IDBObjectStore.prototype, 'put');
  await store.write(SUMMARY, { ...record, generation: 9 }, keys);
  expect(put.mock.contexts.map((objectStore) => objectStore.name)).toEqual(['records', 'summaries']);
  expect(await storedWords()).toEqual([1, 1]);
});

test('writes that overlap never leave a save without its parts', async () => {
  const keys = new PartKeys();
  const [first, second] = [recordOf(1, 1), recordOf(1, 2)];
  await store.write(SUMMARY, first, keys);
  await Promise.all([store.write(SUMMARY, second, keys), store.write(SUMMARY, first, keys)]);
  expect([await storedWords(), await countParts()]).toEqual([[1], 1]);
});

test('a damaged save is refused by name', async () => {
  const record = recordOf(1, 1);
  await store.write(SUMMARY, { ...record, start: { ...record.start, generation: 5 } }, new PartKeys());
  await expect(store.read(ID)).rejects.toThrow(InputError);
});
