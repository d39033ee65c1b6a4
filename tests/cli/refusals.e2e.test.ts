import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCommand, startCommand } from '../support/command.ts';
import { words, workingFolder } from './fixtures.ts';

/** A "browser" that only leaves a note that it was started. */
function tellTale(cwd) {
  const CHROME_PATH = join(cwd, 'browser');
  writeFileSync(CHROME_PATH, `#!/bin/sh\ntouch "${cwd}/started"\necho Broken. >&2\nexit 9\n`, { mode: 0o755 });
  return { CHROME_PATH };
}

test.each([
  ['rnu', 2, "unknown command 'rnu'"],
  ['run', 2, 'Give a file'],
  ['run missing.rle', 2, 'Cannot read missing.rle'],
  ['run glider.rle -n 12x', 2, '--generations must be a whole number'],
  ['run glider.rle --size 2', 2, '2×2'],
  ['run glider.rle --rule 345/2/4', 2, 'Generations'],
  ['run glider.rle --random 1/2', 2, 'not both'],
  ['run glider.rle -o a.csv', 2, 'use --csv'],
  ['run glider.rle -o a.bmp', 2, '.png'],
  ['run glider.rle -o missing/a.rle', 2, 'Cannot write missing/a.rle'],
  ['run glider.rle -o a.rle -o ./a.rle', 2, 'twice'],
  ['run glider.rle --csv glider.rle', 2, '.csv'],
  ['run glider.rle -o a.rle --scale 2', 2, '--scale'],
  ['run glider.rle -o a.png --stride 2', 2, '--stride'],
  ['run glider.rle --every 2', 2, '--every'],
  ['run glider.rle --every 1 -n 1e9 -o a.rle', 2, '1,000,000,001 files'],
  ['run glider.rle --csv a.csv --continue-csv missing.csv', 2, 'Cannot read missing.csv'],
  ['run --size 65536 --random 1/2 -o a.gif', 2, 'past the limit'],
  ['run --size 2000000x1', 3, 'past the limit'],
  ['run --size 65536 --memory 100MiB', 3, '100 MiB'],
  ['run --size 262144 --engine cpu', 3, "CPU engine's limit of 5 GiB"],
  ['run --size 65536 --engine reference', 3, "reference engine's limit"],
  ['run --size 8 --threads 0', 2, '--threads'],
  ['run glider.rle --until-settled', 2, 'needs -n'],
  ['census glider.rle --rule B03/S23', 2, 'B0'],
  ['sweep --size 8 --random 0.5 --seeds 0-4e9 -n 9 -o a.csv --engine gpu', 2, 'past the limit'],
  ['sweep --size 8 --random 0.5 --seeds 1-2 -n 9 -o a.csv --census ./a.csv --engine gpu', 2, 'twice'],
  ['compare glider.rle -n 5 --inject-fault 6,0,0', 2, "fault's generation"],
])('`%s` exits with %i before a browser starts', async (line, expectedCode, cause) => {
  const cwd = workingFolder();
  const { code, stdout, stderr } = await runCommand([...words(line), '--json'], { cwd, env: tellTale(cwd) });
  expect(stderr).toContain(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect({ code, stdout }).toEqual({ code: expectedCode, stdout: '' });
  expect(readdirSync(cwd).sort()).toEqual(['browser', 'glider.rle']);
});

test('without a browser, auto takes the CPU with a notice, and gpu exits with 3', async () => {
  const cwd = workingFolder();
  const env = { CHROME_PATH: join(cwd, 'nothing') };
  const auto = await runCommand(words('run glider.rle --json'), { cwd, env });
  expect(JSON.parse(auto.stdout)).toMatchObject({ engine: 'cpu', population: 5 });
  expect(auto.stderr).toMatch(/^notice: Using the CPU engine.*CHROME_PATH/);
  expect(await runCommand(words('run glider.rle --engine gpu'), { cwd, env })).toMatchObject({ code: 3, stdout: '' });
});

test.skipIf(process.platform === 'win32')('a browser that fails is quoted', async () => {
  const cwd = workingFolder();
  const { code, stderr } = await runCommand(words('compare glider.rle'), { cwd, env: tellTale(cwd) });
  expect({ code, stderr }).toEqual({ code: 3, stderr: expect.stringContaining('(exit code 9). Broken.') });
});

test('a browser without WebGL2 gives exit code 3', async () => {
  const env = { TORUS_LIFE_BROWSER_ARGS: '--disable-webgl --disable-webgl2' };
  const { code, stderr } = await runCommand(words('run --size 8 --engine gpu'), { env });
  expect({ code, stderr }).toEqual({ code: 3, stderr: expect.stringContaining('WebGL2') });
});

test('a reader that has gone is no error', async () => {
  const { child, finished } = startCommand(words('info glider.rle glider.rle'), { cwd: workingFolder() });
  child.stdout.destroy();
  expect(await finished).toMatchObject({ code: 0, stderr: '' });
});
