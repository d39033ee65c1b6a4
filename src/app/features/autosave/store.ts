import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { InputError } from '../../../core/errors.ts';
import type { BoardRecord } from '../../../simulation/history/history.ts';
import { parseRecord, parseSummary, type Summary, toStoredRecord, type Words } from './stored-form.ts';

interface Schema extends DBSchema {
  summaries: { key: string; value: unknown };
  records: { key: string; value: unknown };
  parts: { key: [save: string, part: number]; value: unknown };
}

const STORES = ['summaries', 'records', 'parts'] as const;
/** Patches from this size up are stored on their own, once, and not again with every later save of the board. */
const SMALLEST_PART_BYTES = 4096;
/** Copying more than this to the database in one go would make the page stutter. */
const MOST_BYTES_AT_ONCE = 8 * 2 ** 20;

/** The keys of the parts of one save. */
export class PartKeys {
  readonly #keys = new WeakMap<Words, number>();
  #next = 0;
  /** Those that are certain to be in the database when the next transaction starts. */
  stored = new Set<number>();
  /** Whether a large board is on its way to the database, and would be lost if the page closed now. */
  isWritingAhead = false;

  of(data: Words): number {
    if (!this.#keys.has(data)) this.#keys.set(data, this.#next++);
    return this.#keys.get(data) ?? 0;
  }

  noteRead(key: number, data: Words): void {
    this.#keys.set(data, key);
    this.#next = Math.max(this.#next, key + 1);
    this.stored.add(key);
  }
}

export interface Save {
  readonly summary: Summary;
  readonly record: BoardRecord;
  readonly keys: PartKeys;
}

/** The saves in IndexedDB. Only a write's last transaction changes a save, so one that is cut short leaves it whole. */
export class SaveStore {
  #database: IDBPDatabase<Schema> | null = null;

  /** Newest first, and how many more are there that this release cannot read. */
  async list(): Promise<{ saves: Summary[]; unreadable: number }> {
    const stored = await (await this.#open()).getAll('summaries');
    const saves = stored.flatMap((summary) => parseSummary(summary) ?? []).sort((a, b) => b.savedAt - a.savedAt);
    return { saves, unreadable: stored.length - saves.length };
  }

  async summary(id: string): Promise<Summary | null> {
    return parseSummary(await (await this.#open()).get('summaries', id));
  }

  /** Reads in one transaction, since the tab that owns the save may be writing it. */
  async read(id: string): Promise<Save> {
    const transaction = (await this.#open()).transaction(STORES);
    const parts = new Map<number, unknown>();
    const keys = new PartKeys();
    const [storedSummary, record] = await Promise.all([
      transaction.objectStore('summaries').get(id),
      transaction.objectStore('records').get(id),
    ]);
    for await (const { key, value } of transaction.objectStore('parts').iterate(partsBetween(id, -1, Infinity))) {
      parts.set(key[1], value);
      if (value instanceof Uint32Array) keys.noteRead(key[1], value as Words);
    }
    const summary = parseSummary(storedSummary);
    if (!summary) throw new InputError('That board is no longer among the saves.');
    return { summary, record: parseRecord(summary, record, parts), keys };
  }

  /** With the database open and little to write, the work is handed over before this returns, as a closing page needs. */
  async write(summary: Summary, record: BoardRecord, keys: PartKeys): Promise<void> {
    const database = this.#database ?? (await this.#open());
    const parts = new Map<number, Words>();
    const stored = toStoredRecord(record, (data) => {
      if (data.byteLength < SMALLEST_PART_BYTES) return data;
      parts.set(keys.of(data), data);
      return keys.of(data);
    });
    const missing = [...parts].filter(([key]) => !keys.stored.has(key));
    // Parts that this write deletes must not be counted on by another that starts before it ends.
    const certain = new Set([...keys.stored].filter((key) => parts.has(key)));
    keys.stored = certain;
    const isLarge = missing.reduce((sum, [, data]) => sum + data.byteLength, 0) > MOST_BYTES_AT_ONCE;
    try {
      if (isLarge) {
        keys.isWritingAhead = true;
        for (const [key, data] of missing.splice(0)) await database.put('parts', data, [summary.id, key]);
      }
      await commit(database, summary, stored, missing, [...parts.keys()]);
      if (keys.stored === certain) keys.stored = new Set(parts.keys());
    } catch (error) {
      // The user may have cleared the site's data.
      keys.stored = new Set();
      throw error;
    } finally {
      if (isLarge) keys.isWritingAhead = false;
    }
  }

  async delete(id: string): Promise<void> {
    const transaction = (await this.#open()).transaction(STORES, 'readwrite');
    await Promise.all([
      transaction.objectStore('summaries').delete(id),
      transaction.objectStore('records').delete(id),
      transaction.objectStore('parts').delete(partsBetween(id, -1, Infinity)),
      transaction.done,
    ]);
  }

  /** The ids of the saves that have parts. A save whose first write was cut short has parts and nothing else. */
  async idsWithParts(): Promise<Set<string>> {
    return new Set((await (await this.#open()).getAllKeys('parts')).map(([id]) => id));
  }

  async has(id: string): Promise<boolean> {
    return (await (await this.#open()).getKey('summaries', id)) !== undefined;
  }

  async #open(): Promise<IDBPDatabase<Schema>> {
    const close = (): void => {
      this.#database?.close();
      this.#database = null;
    };
    this.#database ??= await openDB<Schema>('torus-life', 1, {
      upgrade: (database) => {
        for (const name of STORES) database.createObjectStore(name);
      },
      blocking: close,
      terminated: close,
    });
    return this.#database;
  }
}

/** Writes the save and deletes the parts that it no longer uses, all or nothing. */
async function commit(
  database: IDBPDatabase<Schema>,
  summary: Summary,
  record: object,
  newParts: readonly [number, Words][],
  usedKeys: readonly number[],
): Promise<void> {
  const { id } = summary;
  const transaction = database.transaction(STORES, 'readwrite');
  const requests: Promise<unknown>[] = [];
  try {
    const parts = transaction.objectStore('parts');
    let last = -1;
    for (const key of [...usedKeys.toSorted((a, b) => a - b), Infinity]) {
      if (key > last + 1) requests.push(parts.delete(partsBetween(id, last, key)));
      last = key;
    }
    for (const [key, data] of newParts) requests.push(parts.put(data, [id, key]));
    requests.push(transaction.objectStore('records').put(record, id));
    requests.push(transaction.objectStore('summaries').put(summary, id));
    transaction.commit();
  } catch (error) {
    // If a request throws while it is being made, the earlier ones would still commit unless this aborts them.
    transaction.abort();
    throw error;
  } finally {
    // Only the transaction is awaited: when Chromium aborts one that was committed early, its requests may never end.
    void Promise.allSettled([...requests, transaction.done]);
  }
  // Unlike `transaction.done`, this waits until the cause of a failure is known.
  await new Promise((resolve, reject) => {
    transaction.addEventListener('complete', resolve);
    transaction.addEventListener('abort', () => reject(transaction.error));
  });
}

function partsBetween(id: string, after: number, before: number): IDBKeyRange {
  return IDBKeyRange.bound([id, after], [id, before], true, true);
}
