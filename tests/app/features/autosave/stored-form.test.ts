import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseRecord, parseSummary, toStoredRecord } from '../../../../src/app/features/autosave/stored-form.ts';
import { InputError } from '../../../../src/core/errors.ts';
import { createReferenceEngine } from '../../../../src/engines/reference/engine.ts';
import { Simulation } from '../../../../src/simulation/simulation.ts';
import { rowsOf } from '../../../support/watched-engines.ts';

function fixtureOf(version) {
  const text = readFileSync(new URL(`../../../fixtures/autosave-v${version}.json`, import.meta.url), 'utf8');
  const fixture = JSON.parse(text, (_key, value) => {
    if (value?.Uint32Array) return Uint32Array.from(value.Uint32Array);
    return value?.Uint8Array ? Uint8Array.from(value.Uint8Array) : value;
  });
  return {
    ...fixture,
    parse: (stored = fixture.record) =>
      parseRecord(parseSummary(fixture.summary), stored, new Map(fixture.parts.entries())),
    store: (parsed) => toStoredRecord(parsed, (data) => (data === fixture.parts[0] ? 0 : data)),
  };
}
const [v1, v2, v3] = [1, 2, 3].map(fixtureOf);

const [clear, rule, write] = ['clear', 'rule', 'write'].map((kind) =>
  v1.record.edits.flatMap(({ edit }) => edit.changes ?? []).find((change) => change.kind === kind),
);
const endingIn = (changes) => ({
  ...v1.record,
  edits: [
    ...v1.record.edits,
    { generation: 8, edit: { kind: 'changes', changes }, label: 'Place', continuesStep: false },
  ],
});

test('a save of version 1 loses nothing on its way to the present version, and counts as the user’s work', () => {
  const stored = endingIn([rule, clear, write]);
  const parsed = v1.parse(stored);
  expect(parsed.edits.at(-1).edit).toEqual({ ...write, kind: 'stamp', rule: rule.rule, clearFirst: clear.region });
  expect(v1.store(parsed)).toStrictEqual({
    ...stored,
    origin: { link: '', isLoaded: true, isFromPlane: false },
    ahead: { reached: 8, edits: [], onTimeline: 0 },
  });
  expect(parseSummary(v1.summary)).toEqual({
    ...v1.summary,
    version: 3,
    bookmarks: [],
    population: null,
    holdsWork: true,
    copyOf: null,
  });
});

test('a save of version 1 that began empty was drawn, not loaded', () => {
  const start = { ...v1.record.start, soup: null, patches: [] };
  expect(v1.parse({ ...v1.record, start }).origin.isLoaded).toBe(false);
});

test('a save of version 2 opens with its timeline and what can be redone, and is written back as it was', async () => {
  expect(v2.store(v2.parse())).toStrictEqual(v2.record);
  const simulation = await Simulation.create(createReferenceEngine, { width: 1, height: 1 });
  await simulation.restore(v2.parse(), 'Open');
  expect(simulation.state).toMatchObject({ generation: 4, origin: { isFromPlane: true }, history: { latest: 12 } });
  expect(await rowsOf(simulation)).toEqual(v2.expectedRows);
  await simulation.goTo(12);
  expect(await rowsOf(simulation)).toEqual(v2.rowsAtGeneration12);
  await simulation.redo();
  expect(await rowsOf(simulation)).toEqual(v2.rowsAfterRedo);
});

test('a save of version 2 has no bookmarks, and one of version 3 opens with its own', async () => {
  expect(parseSummary(v2.summary)).toEqual({ ...v2.summary, version: 3, bookmarks: [] });
  expect(parseSummary(v3.summary).bookmarks).toEqual([
    { name: 'The "glider" <b>', x: 3.5, y: 3.5, zoom: 16 },
    { name: 'Off the board', x: 40, y: 2, zoom: 0.25 },
  ]);
  expect(v3.store(v3.parse())).toStrictEqual(v3.record);
  const simulation = await Simulation.create(createReferenceEngine, { width: 1, height: 1 });
  await simulation.restore(v3.parse(), 'Open');
  expect(await rowsOf(simulation)).toEqual(v3.expectedRows);
});

test('a list of changes that no action makes is damage', () => {
  for (const changes of [[], [write, clear]]) expect(() => v1.parse(endingIn(changes))).toThrow(InputError);
});

test('edits ahead that are out of order, or fewer than the timeline has, are damage', () => {
  const { ahead } = v2.record;
  for (const damaged of [{ edits: ahead.edits.toReversed() }, { onTimeline: 3 }]) {
    expect(() => v2.parse({ ...v2.record, ahead: { ...ahead, ...damaged } })).toThrow(InputError);
  }
});
