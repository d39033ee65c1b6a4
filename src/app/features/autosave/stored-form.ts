/**
 * What is written to IndexedDB. A save must open for ever: to change its form, add a version beside this one, and a
 * fixture of it in tests/fixtures/.
 */
import * as v from 'valibot';
import { CELLS_PER_WORD } from '../../../core/bitmap.ts';
import { InputError } from '../../../core/errors.ts';
import { NEIGHBOURHOODS } from '../../../core/rule.ts';
import { BOOKMARKS } from '../../../formats/bookmarks.ts';
import type { BoardRecord, Checkpoint, Edit, PackedPatch, RecordedEdit } from '../../../simulation/history/history.ts';

export const SAVE_VERSION = 3;

export type Words = PackedPatch['data'];

/** An edit is stored as a list of changes. Only a stamp has more than one, and these are its kinds. */
const STAMP_CHANGES = /^(rule,)?(clear,)?write$/;

const integer = v.pipe(v.number(), v.safeInteger());
const count = v.pipe(integer, v.minValue(0));
const finite = v.pipe(v.number(), v.finite());
const size = { width: count, height: count };
const rect = { x: integer, y: integer, ...size };
const soup = v.object({ density: finite, seed: count });
const rule = v.object({ name: v.string(), table: v.pipe(v.instance(Uint8Array), v.length(NEIGHBOURHOODS)) });

const summaryOfVersion1 = v.object({
  version: v.literal(1),
  id: v.string(),
  savedAt: finite,
  /** The address's fragment that the board came from; empty if there was none. */
  link: v.string(),
  view: v.object({ x: finite, y: finite, zoom: finite }),
  ...size,
  ruleName: v.string(),
  generation: count,
  name: v.nullable(v.string()),
  /** An untouched soup, which its seed brings back as well as the save does. */
  isSoup: v.boolean(),
});

const summaryOfVersion2 = v.object({
  ...summaryOfVersion1.entries,
  version: v.literal(2),
  /** Null if it had not been counted. */
  population: v.nullable(count),
  /** Whether the user loaded the board, drew on it or bookmarked it. */
  holdsWork: v.boolean(),
  /** The id of the save that this one was copied from, if it has not been edited since. */
  copyOf: v.nullable(v.string()),
});

const summarySchema = v.object({
  ...summaryOfVersion2.entries,
  version: v.literal(SAVE_VERSION),
  bookmarks: BOOKMARKS,
});

/** Enough to choose between saves without reading their boards. */
export type Summary = v.InferOutput<typeof summarySchema>;

/** Null for a save that is damaged or from a later release. */
export function parseSummary(stored: unknown): Summary | null {
  if (v.is(summarySchema, stored)) return stored;
  if (v.is(summaryOfVersion2, stored)) return parseSummary({ ...stored, version: 3, bookmarks: [] });
  if (!v.is(summaryOfVersion1, stored)) return null;
  // Version 1 does not say whether a board came from a file or from a link, so all but soups count as work.
  return parseSummary({ ...stored, version: 2, population: null, holdsWork: !stored.isSoup, copyOf: null });
}

/** In a stored record, a patch's `data` may be a number: the key of a part that is stored on its own. */
export function parseRecord(summary: Summary, stored: unknown, parts: ReadonlyMap<number, unknown>): BoardRecord {
  const data = v.pipe(
    v.unknown(),
    v.transform((value) => (typeof value === 'number' ? parts.get(value) : value)),
    v.custom<Words>((value) => value instanceof Uint32Array),
  );
  const patches = v.array(
    v.pipe(
      v.object({ ...rect, isSparse: v.boolean(), data }),
      v.check((patch) => isWhole(patch)),
    ),
  );
  const checkpoint = v.object({ ...size, rule, generation: count, soup: v.nullable(soup), patches });
  const change = v.variant('kind', [
    v.object({ kind: v.literal('write'), patches, mode: v.picklist(['copy', 'or', 'xor', 'erase']) }),
    v.object({ kind: v.literal('clear'), region: v.object(rect) }),
    v.object({ kind: v.literal('randomize'), region: v.object(rect), soup }),
    v.object({ kind: v.literal('rule'), rule }),
  ]);
  const changes = v.pipe(
    v.tupleWithRest([change], change),
    v.check((list) => list.length === 1 || STAMP_CHANGES.test(list.map(({ kind }) => kind).join())),
    v.transform((list): Edit => {
      const last = list.at(-1) ?? list[0];
      if (last.kind !== 'write') return last;
      const clearFirst = list.find((each) => each.kind === 'clear')?.region;
      return { ...last, kind: 'stamp', clearFirst, rule: list.find((each) => each.kind === 'rule')?.rule };
    }),
  );
  const edit = v.variant('kind', [
    v.object({ kind: v.literal('changes'), changes }),
    v.object({ kind: v.literal('resize'), size: v.object(size) }),
  ]);
  const text = v.optional(v.string());
  const description = v.nullable(v.object({ name: text, author: text, comments: v.array(v.string()) }));
  const entry = v.object({ generation: count, edit, label: v.string(), continuesStep: v.boolean() });
  const undone = v.nullable(v.object({ generation: count, inEffect: count, onTimeline: count }));
  const asRecorded = ({
    generation,
    edit: logged,
    label,
    continuesStep,
  }: v.InferOutput<typeof entry>): RecordedEdit => ({
    madeAt: generation,
    edit: logged.kind === 'changes' ? logged.changes : logged,
    label,
    continuesGesture: continuesStep,
  });
  const entryAhead = v.pipe(
    v.object({ ...entry.entries, description, reached: count, undone }),
    v.transform((ahead) => ({
      ...asRecorded(ahead),
      description: ahead.description,
      reached: ahead.reached,
      undone: ahead.undone,
    })),
  );
  const record = v.pipe(
    v.object({
      start: checkpoint,
      edits: v.array(v.pipe(entry, v.transform(asRecorded))),
      shortcut: v.nullable(v.object({ checkpoint, edits: count })),
      generation: count,
      description,
      recipe: v.nullable(soup),
      // Version 1 has neither of these.
      origin: v.optional(v.object({ link: v.string(), isLoaded: v.boolean(), isFromPlane: v.boolean() })),
      ahead: v.optional(v.object({ reached: count, edits: v.array(entryAhead), onTimeline: count })),
    }),
    v.transform(({ origin, ahead, ...rest }) => ({
      ...rest,
      population: summary.population,
      origin: origin ?? {
        link: summary.link,
        isLoaded: summary.holdsWork && rest.start.patches.length > 0,
        isFromPlane: false,
      },
      ahead: ahead ?? { reached: rest.generation, edits: [], onTimeline: 0 },
    })),
  );
  const { success, output } = v.safeParse(record, stored);
  if (success && isInOrder(output)) return output;
  throw new InputError('That autosave is damaged, and cannot be opened.');
}

/** The record with each patch's `data` replaced by what `store` gives for it: the words themselves, or a key. */
export function toStoredRecord(record: BoardRecord, store: (data: Words) => Words | number): object {
  const storePatches = (patches: readonly PackedPatch[]): object[] =>
    patches.map((patch) => ({ ...patch, data: store(patch.data) }));
  const storeCheckpoint = (checkpoint: Checkpoint): object => ({
    ...checkpoint,
    patches: storePatches(checkpoint.patches),
  });
  const storeEdit = (edit: Edit): object => {
    if (edit.kind === 'resize') return edit;
    if (edit.kind !== 'stamp') return { kind: 'changes', changes: [edit] };
    const changes = [
      edit.rule && { kind: 'rule', rule: edit.rule },
      edit.clearFirst && { kind: 'clear', region: edit.clearFirst },
      { kind: 'write', patches: storePatches(edit.patches), mode: edit.mode },
    ];
    return { kind: 'changes', changes: changes.filter(Boolean) };
  };
  const storeEntry = ({ madeAt, edit, continuesGesture, ...rest }: RecordedEdit): object => ({
    ...rest,
    generation: madeAt,
    edit: storeEdit(edit),
    continuesStep: continuesGesture,
  });
  const { origin, start, edits, shortcut, generation, description, recipe, ahead } = record;
  return {
    ...{ origin, generation, description, recipe },
    start: storeCheckpoint(start),
    edits: edits.map(storeEntry),
    ahead: { ...ahead, edits: ahead.edits.map(storeEntry) },
    shortcut: shortcut && { ...shortcut, checkpoint: storeCheckpoint(shortcut.checkpoint) },
  };
}

function isWhole({ width, height, isSparse, data }: PackedPatch): boolean {
  return isSparse ? data.length % 2 === 0 : data.length === Math.ceil(width / CELLS_PER_WORD) * height;
}

function isInOrder({ start, edits, shortcut, generation, ahead }: BoardRecord): boolean {
  const madeAt = (edit: RecordedEdit): number => edit.madeAt;
  const past = [start.generation, ...edits.map(madeAt)];
  const toPresent = [...past, generation];
  if (shortcut) toPresent.splice(shortcut.edits + 1, 0, shortcut.checkpoint.generation);
  const canBeRedone = ahead.edits.every(
    ({ undone }, index) => !undone || undone.generation >= (ahead.edits[index + undone.inEffect]?.madeAt ?? Infinity),
  );
  const areCountsInRange = (shortcut?.edits ?? 0) <= edits.length && ahead.onTimeline <= ahead.edits.length;
  return isRising(toPresent) && isRising([...past, ...ahead.edits.map(madeAt)]) && canBeRedone && areCountsInRange;
}

function isRising(generations: readonly number[]): boolean {
  return generations.every((each, index) => each >= (generations[index - 1] ?? 0));
}
