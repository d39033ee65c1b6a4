import { expect, test } from 'vitest';
import { MOST_REPLACEABLE, surplusOf } from '../../../../src/app/features/autosave/prune.ts';

const saves = (count, name, fields) =>
  Array.from({ length: count }, (_, index) => ({ id: `${name} ${index}`, holdsWork: true, copyOf: null, ...fields }));

test('no number of other saves pushes out the user’s work, or a copy whose original is gone', () => {
  const newestFirst = [
    ...saves(100, 'drawn'),
    ...saves(MOST_REPLACEABLE + 2, 'link', { holdsWork: false }),
    ...saves(1, 'copy', { copyOf: 'old 0' }),
    ...saves(1, 'only copy', { copyOf: 'deleted' }),
    ...saves(1, 'old'),
  ];
  expect(surplusOf(newestFirst).map(({ id }) => id)).toEqual(['link 8', 'link 9', 'copy 0']);
});
