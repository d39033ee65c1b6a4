import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runForJson } from '../support/command.ts';
import { words, workingFolder } from './fixtures.ts';
import {
  browserProcesses,
  expectNoBrowserOrDraft,
  expectToGoOnAfter,
  filesIn,
  goOn,
  hasDraftOver,
  PATIENTLY,
  startLongRun,
} from './long-runs.ts';

const SOUP = 'run --size 40x30 --random 1/3 --rule B34/S34';

const hasFile = (name) => (cwd) => readdirSync(cwd).includes(name);

function killBrowser({ TMPDIR }) {
  const browser = browserProcesses(TMPDIR).find((line) => /--headless/.test(line) && !/--type=/.test(line));
  process.kill(-Number.parseInt(browser, 10), 'SIGKILL');
}

describe.skipIf(process.platform === 'win32')('with a browser', { timeout: 180_000 }, () => {
  test.each([
    ['SIGINT', 'group'],
    ['SIGTERM', 'process'],
  ])("%s to the %s keeps the work, and the printed command ends with an unbroken run's files", (signal, target) =>
    expectToGoOnAfter(signal, target, 'gpu', 400),
  );

  test('Ctrl+C in the middle of one long step keeps a whole generation', async () => {
    const run = await startLongRun(
      words(`${SOUP} -n 1e12 --every 1e11 -o a.json --engine gpu`),
      hasFile('a-0000000000000.json'),
    );
    run.signalGroup('SIGINT');
    expect(await run.finished).toMatchObject({ signal: 'SIGINT' });
    const { generation, hash } = await runForJson(words('run a.interrupted.json --engine cpu'), run);
    expect(await runForJson(words(`${SOUP} -n ${generation} --engine cpu`))).toMatchObject({ hash });
  });

  test('Ctrl+C during a WebM keeps the board, and the printed command films the rest', async () => {
    const args = words(`${SOUP} -n 600 --stride 2 --every 10 -o a.webm -o a.json --engine gpu --json`);
    const run = await startLongRun(args, hasFile('a-010.json'), { 'a.webm': 'older' });
    run.signalGroup('SIGINT');
    const { stderr } = await run.finished;
    expect(filesIn(run.cwd)['a.webm']).toBe('older');
    await expectNoBrowserOrDraft(run);
    const { hash } = await runForJson(words(`${SOUP} -n 600 --engine cpu`));
    expect(JSON.parse((await goOn(stderr, run.cwd)).stdout)).toMatchObject({ hash });
    expect(filesIn(run.cwd)['a.webm']).toContain('webm');
  });

  test('if the browser dies, the rows are kept and the run goes on from the last numbered copy', async () => {
    const args = words(`${SOUP} -n 400 --every 50 -o a.json --csv a.csv`);
    const run = await startLongRun([...args, '--engine', 'gpu'], hasFile('a-050.json'), { 'a.csv': 'older' });
    killBrowser(run);
    const { code, stderr } = await run.finished;
    expect({ code, stderr }).toEqual({ code: 3, stderr: expect.stringMatching(/copy is a-\d+\.json.*stopped unexp/s) });
    expect(readFileSync(join(run.cwd, 'a.csv'), 'utf8')).toBe('older');
    await expectNoBrowserOrDraft(run);

    await goOn(stderr, run.cwd);
    const cwd = workingFolder();
    await runForJson([...args, '--engine', 'cpu'], { cwd });
    expect(filesIn(run.cwd)).toMatchObject(filesIn(cwd));
  });

  test('a browser that only encoded the film does not take the board with it', async () => {
    const args = words(`${SOUP} -n 3000 --every 1500 -o a.webm -o a.json --engine cpu --json`);
    const run = await startLongRun(args, hasFile('a-0000.json'));
    killBrowser(run);
    const { code, stdout } = await run.finished;
    expect([code, JSON.parse(stdout).generation]).toEqual([3, 3000]);
    expect(readdirSync(run.cwd).filter((name) => name.startsWith('a.'))).toEqual(['a.json']);
  });

  test('a command that is killed outright leaves no browser, and a later one sweeps up its profile', async () => {
    const args = words(`${SOUP} -n 1e12 --csv a.csv --engine gpu`);
    const run = await startLongRun(args, hasDraftOver(60), { 'a.csv': 'older' });
    const { cwd, TMPDIR } = run;
    run.child.kill('SIGKILL');
    await expect.poll(() => browserProcesses(TMPDIR), PATIENTLY).toEqual([]);
    expect(readdirSync(TMPDIR)).not.toEqual([]);
    await runForJson(words('run glider.rle --engine cpu -o b.rle'), { cwd, env: { TMPDIR } });
    await expectNoBrowserOrDraft(run);
    expect(readFileSync(join(cwd, 'a.csv'), 'utf8')).toBe('older');
  });
});
