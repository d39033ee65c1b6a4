import { expect, test } from 'vitest';
import { admit } from '../../src/embed/consent.ts';
import { costOfLink } from '../../src/link/cost.ts';

test('large boards share the memory that needs no asking, and give it back', async () => {
  const [first, rest] = [new AbortController(), new AbortController()];
  const ask = async (side, { signal }) => admit(await costOfLink({}, { width: side, height: side }), signal);
  expect(await ask(32_768, first)).toBeNull();
  expect(await ask(8192, rest)).toMatch('8,192×8,192 board takes');
  expect(await ask(64, rest)).toBeNull();
  first.abort();
  expect(await ask(8192, rest)).toBeNull();
  rest.abort();
});
