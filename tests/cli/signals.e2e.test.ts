import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runForJson } from '../support/command.ts';
import { words } from './fixtures.ts';
import { expectNoBrowserOrDraft, expectToGoOnAfter, hasDraftOver, startLongRun } from './long-runs.ts';

const ENDLESS = 'run glider.rle --size 32 -n 1e12 --engine cpu';

describe.skipIf(process.platform === 'win32')('on the CPU', () => {
  test("Ctrl+C keeps the work, and the printed command ends with an unbroken run's files", () =>
    expectToGoOnAfter('SIGINT', 'group', 'cpu', 3000));

  test.each(['SIGTERM', 'SIGHUP'])('%s keeps the board and the rows, and still ends the command', async (signal) => {
    const run = await startLongRun(words(`${ENDLESS} -o a.rle.gz --csv a.csv`), hasDraftOver(60));
    run.child.kill(signal);
    expect(await run.finished).toMatchObject({ signal, stdout: '' });
    expect(readdirSync(run.cwd).sort()).toEqual(['a.interrupted.csv', 'a.interrupted.json', 'glider.rle']);
  });

  test("a later run sweeps up after a killed one, and leaves a live one's draft", async () => {
    const run = await startLongRun(words(`${ENDLESS} --csv a.csv`), hasDraftOver(60));
    const runBeside = () => runForJson(words('run glider.rle --engine cpu -o b.rle'), { cwd: run.cwd });
    await runBeside();
    run.child.kill('SIGKILL');
    await run.finished;
    expect(hasDraftOver(60)(run.cwd)).toBe(true);
    await runBeside();
    await expectNoBrowserOrDraft(run);
  });
});
