import { expect, test } from 'vitest';
import { Bitmap } from '../../../src/core/bitmap.ts';
import {
  ContextLostError,
  DeviceError,
  InputError,
  TorusLifeError,
  UnsupportedRuleError,
} from '../../../src/core/errors.ts';
import { CONWAY } from '../../../src/core/rule.ts';
import { receiveMessages, sendMessage } from '../../../src/engines/remote/port.ts';
import { portPair } from './channel.ts';

function carry(message) {
  const [near, far] = portPair();
  sendMessage(near, message);
  return new Promise((resolve) => receiveMessages(far, resolve));
}

test('messages carry bitmaps, rules, bytes and every number', async () => {
  const args = [CONWAY, Uint8Array.of(10), Bitmap.fromRows(['.O.', 'OOO']), new Bitmap(0, 0), null, Number.NaN, -1 / 0];
  const request = { id: 1, name: 'a\nname', args };
  expect(await carry(request)).toStrictEqual(request);
});

test('an error keeps its class, or the nearest that callers tell apart', async () => {
  const errors = [
    new DeviceError('Too large.'),
    new InputError('Bad.'),
    new TorusLifeError('No.'),
    new ContextLostError(),
  ];
  expect(await carry(errors)).toStrictEqual(errors);
  expect(await carry(new UnsupportedRuleError('Three states.'))).toBeInstanceOf(InputError);
  const defect = await carry(new RangeError('Outside.'));
  expect(defect).toMatchObject({ name: 'RangeError', message: 'Outside.' });
  expect(defect).not.toBeInstanceOf(TorusLifeError);
});

test('a bitmap that shares its buffer arrives with its own cells, and the sender keeps them', async () => {
  const shared = Uint32Array.of(1, 2);
  expect(await carry(new Bitmap(2, 1, shared.subarray(1)))).toStrictEqual(Bitmap.fromRows(['.O']));
  expect([...shared]).toEqual([1, 2]);
});
