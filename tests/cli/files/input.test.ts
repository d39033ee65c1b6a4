import { appendFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FileBlob } from '../../../src/cli/files/file-blob.ts';
import { temporaryFolder } from '../../support/command.ts';

// Windows would really write the empty gigabytes.
test.skipIf(process.platform === 'win32')('a file past 4 GiB is read to its end, unless it changes', async () => {
  const file = join(temporaryFolder(), 'sparse');
  const gap = 5 * 2 ** 30;
  writeFileSync(file, '');
  truncateSync(file, gap);
  appendFileSync(file, 'end');
  const blob = new FileBlob(file);
  expect(blob.size).toBe(gap + 3);
  expect(await blob.slice(gap, gap + 10).text()).toBe('end');
  truncateSync(file, gap);
  expect(() => blob.slice(gap)).toThrow('changed');
});
