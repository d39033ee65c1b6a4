import { expect, test, vi } from 'vitest';
import { DeviceError } from '../../../src/core/errors.ts';
import { connectTo } from './channel.ts';

/** A service that counts without end, and says how far it has come. */
function counter() {
  const state = { made: 0, hasEnded: false };
  const connection = connectTo({
    async *count() {
      try {
        for (;;) yield ++state.made;
      } finally {
        state.hasEnded = true;
      }
    },
    ping: () => undefined,
  });
  return { state, connection };
}

test('a stream stays one item ahead of its reader, and ends when the reader leaves', async () => {
  const { state, connection } = counter();
  for await (const item of connection.stream('count', {})) {
    for (let trip = 0; trip < 5; trip++) await connection.call('ping', {});
    expect(state).toEqual({ made: item + 1, hasEnded: false });
    if (item === 3) break;
  }
  await expect.poll(() => state).toEqual({ made: 4, hasEnded: true });
});

test("a cancelled stream rejects with the signal's reason, and ends on the far side", async () => {
  const { state, connection } = counter();
  const cancel = new AbortController();
  const items = connection.stream('count', { signal: cancel.signal });
  await items.next();
  cancel.abort('enough');
  await expect(items.next()).rejects.toBe('enough');
  await expect.poll(() => state.hasEnded).toBe(true);
});

test('a stream gives its progress and its items, and then its error', async () => {
  const connection = connectTo({
    async *fail({ onProgress }) {
      onProgress(0.5);
      yield 'first';
      throw new DeviceError('Lost.');
    },
  });
  const onProgress = vi.fn();
  const items = connection.stream('fail', { onProgress });
  expect((await items.next()).value).toBe('first');
  await expect(items.next()).rejects.toThrow(DeviceError);
  expect(onProgress.mock.calls).toEqual([[0.5]]);
});

test('closing rejects what is under way and what comes later, and ends the far side once', async () => {
  const onClose = vi.fn();
  const connection = connectTo({ wait: () => new Promise(() => undefined) }, onClose);
  const underWay = [connection.call('wait', {}), connection.stream('wait', {}).next()];
  const reason = new DeviceError('Gone.');
  connection.close(reason);
  connection.close();
  await Promise.all([...underWay, connection.call('wait', {})].map((call) => expect(call).rejects.toBe(reason)));
  expect(onClose).toHaveBeenCalledOnce();
});
