import { expect, test } from 'vitest';
import { warnOfFreeze } from '../../src/app/freeze-warning.ts';

const warning = () => document.querySelector('[role=status]')?.textContent;

test('the warning has been in a whole frame before the freeze begins, and goes after it', async () => {
  let painted: string | undefined;
  // Observers hear of an element after a frame's callbacks, just before it is painted.
  const observer = new ResizeObserver(() => (painted ??= warning()));
  const freezing = warnOfFreeze(async () => painted);
  observer.observe(document.querySelector('[role=status]'));
  expect(await freezing).toMatch('may stand still');
  expect(warning()).toBeUndefined();
});

test('the warning goes when the work fails', async () => {
  await expect(warnOfFreeze(() => Promise.reject(new Error('Lost.')))).rejects.toThrow('Lost.');
  expect(warning()).toBeUndefined();
});
