import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { describe, expect, test } from 'vitest';
import { temporaryFolder } from '../support/command.ts';

/** Signals end a process, so each case runs in one of its own. */
async function runScript(body) {
  const outDir = temporaryFolder();
  const ssr = fileURLToPath(new URL('../../src/cli/signals.ts', import.meta.url));
  const rollupOptions = { output: { entryFileNames: 'signals.mjs' } };
  await build({ configFile: false, publicDir: false, logLevel: 'silent', build: { ssr, outDir, rollupOptions } });
  const script = `
    import { once } from 'node:events';
    import { handleStopSignals, interruptible } from ${JSON.stringify(join(outDir, 'signals.mjs'))};
    handleStopSignals();
    setInterval(() => {}, 1000);
    const press = () => (process.kill(process.pid, 'SIGINT'), once(process, 'SIGINT'));
    const notice = new Promise((resolve) => (process.stderr.write = resolve));
    ${body}
    console.log('went on');`;
  return spawnSync(process.execPath, ['--input-type=module', '--eval', script], { encoding: 'utf8', timeout: 30_000 });
}

describe.skipIf(process.platform === 'win32')('Ctrl+C', () => {
  test.each([
    ['ends the command at once if there is nothing to keep', 'await press();', ''],
    [
      'waits for the work, even if a parent passes it on again',
      'await interruptible(async (signal) => { await press(); await press(); console.log(signal.aborted); });',
      'true\n',
    ],
    [
      'does not wait when pressed again',
      "await interruptible(async () => { await press(); console.log(await notice); await press(); console.log('kept'); });",
      expect.stringMatching(/Ctrl\+C again.*\n\n$/),
    ],
  ])('%s', async (_, body, stdout) => {
    expect(await runScript(body)).toMatchObject({ signal: 'SIGINT', stdout });
  });
});
