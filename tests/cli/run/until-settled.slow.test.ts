import { describe, expect, test } from 'vitest';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { trueVerdict } from '../../support/grids.ts';
import { filesIn } from '../long-runs.ts';
import { enterFolder, runLine, stoppedAt } from './in-process.ts';

const SOUP = 'run --size 12x9 --random 0.4 --seed 4';
const FILES = '-o a.json -o a.png --every 7 --csv a.csv';

const soup = await createReferenceEngine({ width: 12, height: 9 });
await soup.randomize({ density: 0.4, seed: 4 });
const { earliest: generation, period } = await trueVerdict(soup);

/** The cap decides how many digits the numbered copies have. */
async function filesOf(line, alter) {
  const folder = enterFolder();
  const first = await runLine(line, alter);
  const { settled, stderr } = first.goOn ? await runLine(first.goOn) : first;
  const files = Object.entries(filesIn(folder)).filter(([name]) => !name.includes('interrupted'));
  return { settled, stderr, files: Object.fromEntries(files.map(([name, text]) => [name.replace(/-0*/, '-'), text])) };
}

test('every file is that of a plain run to the settled generation', async () => {
  const { files } = await filesOf(`${SOUP} ${FILES} -o a.gif --stride 5 -n ${generation}`);
  expect(await filesOf(`${SOUP} ${FILES} -o a.gif --stride 5 -n 5000 --until-settled`)).toEqual({
    settled: { generation, period },
    stderr: '',
    files,
  });
});

test('if the cap comes first, every file is that of a plain run to the cap', async () => {
  const line = `${SOUP} ${FILES} -o a.gif -n ${generation + period - 1}`;
  expect(await filesOf(`${line} --until-settled`)).toEqual({ ...(await filesOf(line)), settled: null });
});

test('a run that is stopped goes on to the same end, under the same cap', async () => {
  expect(generation).toBeGreaterThan(20);
  for (const cap of [generation + period - 1, generation + period]) {
    const line = `${SOUP} ${FILES} -n ${cap} --until-settled`;
    expect(await filesOf(line, stoppedAt(20))).toEqual(await filesOf(line));
  }
});

test('a run that starts after the board has settled says that it may have', async () => {
  const { settled, stderr } = await filesOf('run glider.rle --size 6x5 -o a.json -n 500 --until-settled', stoppedAt(9));
  expect(settled).toEqual({ generation: 9, period: 4 * 6 * 5 });
  expect(stderr).toMatch(/^warning: .*may have settled sooner/);
});

describe('with older files under the numbered names', () => {
  const LINE = `${SOUP} -o a.rle --every 1 --csv a.csv -n 999 --until-settled`;
  const olderFiles = (first, last, digits = 3) =>
    Object.fromEntries(
      Array.from({ length: last - first + 1 }, (_, index) => [
        `a-${String(first + index).padStart(digits, '0')}.rle`,
        'older',
      ]),
    );

  test.each([
    ['an unbroken run', undefined],
    ['a run stopped before it settles', stoppedAt(20)],
    ['a run stopped after it settles', stoppedAt(generation + 2)],
  ])('%s replaces only those up to the settled generation', async (_, alter) => {
    const clean = enterFolder();
    await runLine(LINE);
    const folder = enterFolder(olderFiles(0, 200));
    const first = await runLine(LINE, alter);
    const { settled } = alter ? await runLine(first.goOn) : first;
    expect(settled).toEqual({ generation, period });
    expect(filesIn(folder)).toMatchObject({ ...filesIn(clean), ...olderFiles(generation + 1, 200) });
  });

  test('a run that joins their series renames none past the settled generation', async () => {
    const folder = enterFolder(olderFiles(10, 99, 2));
    await runLine(`${SOUP} -n 10 -o start.json`);
    await runLine('run start.json -o a.rle --every 1 -n 900 --until-settled');
    const copies = Object.keys(filesIn(folder)).filter((name) => name.startsWith('a-'));
    expect(copies).toEqual(Object.keys({ ...olderFiles(10, generation), ...olderFiles(generation + 1, 99, 2) }));
  });
});
