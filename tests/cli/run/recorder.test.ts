import { readdirSync } from 'node:fs';
import { constants } from 'node:os';
import { expect, onTestFinished, test, vi } from 'vitest';
import { explainSystemError } from '../../../src/cli/failure.ts';
import { Recorder } from '../../../src/cli/run/recorder.ts';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { enterFolder } from './in-process.ts';

test('a CSV that has filled the disk gives way to the board', async () => {
  enterFolder();
  const silence = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => silence.mockRestore());
  let isDiskFull = true;
  const write = () => {
    const noSpace = Object.assign(new Error(), { code: 'ENOSPC', errno: -constants.errno.ENOSPC });
    if (isDiskFull) explainSystemError('write', noSpace);
    return Uint8Array.of(1);
  };
  const log = { name: 'a.csv', add: write, discard: () => (isDiskFull = false) };
  async function* encode() {
    yield write();
  }

  const recorder = new Recorder(await createReferenceEngine({ width: 4, height: 4 }), log);
  expect(await recorder.writeStill('a.json', encode, {})).toBe(false);
  recorder.addRows([{}]);
  expect(await recorder.writeStill('a.json', encode, {})).toBe(true);
  expect([readdirSync('.'), recorder.keepRows()]).toEqual([['a.json', 'glider.rle'], undefined]);
});
