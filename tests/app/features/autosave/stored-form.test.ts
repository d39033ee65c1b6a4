import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseRecord, toStoredRecord } from '../../../../src/app/features/autosave/stored-form.ts';
import { InputError } from '../../../../src/core/errors.ts';

const fixture = readFileSync(new URL('../../../fixtures/autosave-v1.json', import.meta.url), 'utf8');
const { record, parts } = JSON.parse(fixture, (_key, value) => {
  if (value?.Uint32Array) return Uint32Array.from(value.Uint32Array);
  return value?.Uint8Array ? Uint8Array.from(value.Uint8Array) : value;
});
const parse = (stored) => parseRecord(stored, new Map(parts.entries()));
const store = (parsed) => toStoredRecord(parsed, (data) => (data === parts[0] ? 0 : data));

const [clear, rule, write] = ['clear', 'rule', 'write'].map((kind) =>
  record.edits.flatMap(({ edit }) => edit.changes ?? []).find((change) => change.kind === kind),
);
const endingIn = (changes) => ({
  ...record,
  edits: [...record.edits, { generation: 8, edit: { kind: 'changes', changes }, label: 'Place', continuesStep: false }],
});

test('a save of version 1 is written back as it was read, also with a stamp that sets a rule and clears first', () => {
  const stored = endingIn([rule, clear, write]);
  const parsed = parse(stored);
  expect(parsed.edits.at(-1).edit).toEqual({ ...write, kind: 'stamp', rule: rule.rule, clearFirst: clear.region });
  expect(store(parsed)).toStrictEqual(stored);
});

test('a list of changes that no action makes is damage', () => {
  for (const changes of [[], [write, clear]]) expect(() => parse(endingIn(changes))).toThrow(InputError);
});
