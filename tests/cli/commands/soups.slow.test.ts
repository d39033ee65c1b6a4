import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runCommand, runForJson } from '../../support/command.ts';
import { words, workingFolder } from '../fixtures.ts';
import { expectNoBrowserOrDraft, filesIn, goOn, hasDraftOver, startLongRun } from '../long-runs.ts';

function recordsOf(csv) {
  const [header, ...rows] = csv.trimEnd().split('\n');
  return rows.map((row) =>
    Object.fromEntries(row.split(',').map((field, column) => [header.split(',')[column], field])),
  );
}

describe('census', () => {
  const ASH = { 'ash.rle': 'x = 30, y = 12, rule = B3/S23:T30,12\n$b2o3b2o6b3o$b2o3b2o5$22bo!' };

  test('prints a table, gives the same as JSON, and writes it beside the other files', async () => {
    const cwd = workingFolder(ASH);
    const { stdout } = await runCommand(words('census ash.rle --engine cpu -o a.csv -o a.rle --csv b.csv'), { cwd });
    expect(stdout).toMatch(/^Objects +3\nKinds +2\nUnsettled cells +1$/m);
    expect(stdout).toMatch(/^ +2 +block +Still life +1,1 +xs4_33\n +1 +blinker +Oscillator, period 2 +14,1 +xp2_7$/m);
    expect(filesIn(cwd)).toMatchObject({
      'a.csv': 'apgcode,name,count,x,y\nxs4_33,block,2,1,1\nxp2_7,blinker,1,14,1\n',
      'a.rle': expect.stringContaining('3o'),
      'b.csv': 'generation,population,births,deaths\n0,12,,\n',
    });
    const result = await runForJson(words('census ash.rle --engine cpu -n 1'), { cwd });
    expect(result).toMatchObject({ generation: 1, population: 11, unsettled: 0, warnings: [] });
    expect(result).not.toHaveProperty('settled');
    expect(result.objects[1]).toEqual({
      ...{ apgcode: 'xp2_7', name: 'blinker', count: 1, at: [{ x: 15, y: 0 }] },
      ...{ population: 3, period: 2, speed: null },
    });
  });

  test('of a board that has settled is the same on every engine', async () => {
    const results = [];
    for (const choice of ['reference', 'cpu', 'gpu']) {
      const line = `census --size 45x37 --random 3/8 -n 1e5 --until-settled --engine ${choice}`;
      const { engine, renderer: _, seconds: __, ...result } = await runForJson(words(line));
      expect(engine).toBe(choice);
      results.push(result);
    }
    const [first] = results;
    expect(results).toEqual([first, first, first]);
    expect(first).toMatchObject({ settled: { generation: first.generation }, unsettled: 0 });
    expect(first.objects).not.toEqual([]);
  });

  test.skipIf(process.platform === 'win32')(
    "keeps its board at Ctrl+C, and goes on to an unbroken run's files",
    async () => {
      const args = words('census --size 700 --random 3/8 -n 1e6 --until-settled --engine cpu -o a.csv --csv b.csv');
      const run = await startLongRun(args, hasDraftOver(1000));
      run.signalGroup('SIGINT');
      const { signal, stderr } = await run.finished;
      expect([signal, ...Object.keys(filesIn(run.cwd))]).toEqual([
        'SIGINT',
        'a.interrupted.json',
        'b.interrupted.csv',
        'glider.rle',
      ]);
      const cwd = workingFolder();
      await Promise.all([goOn(stderr, run.cwd), runForJson(args, { cwd })]);
      expect(filesIn(run.cwd)).toMatchObject(filesIn(cwd));
    },
  );
});

describe('--until-settled', () => {
  const cwd = () =>
    workingFolder({ 'r.rle': 'x = 3, y = 3\nb2o$2o$bo!', 'stripes.rle': 'x = 8, y = 4, rule = B3/S23:T8,4\n8o2$8o!' });

  test.each([
    ['run r.rle --size 1024x768 -n 1200', /6 spaceships in flight.* a glider 12,288 generations.*torus-life census/],
    ['census r.rle --size 1024x768 -n 1200', /6 spaceships in flight.*this census lists them all/],
    ['run r.rle -n 200', /in flight.*smaller --size\.$/],
    ['run r.rle -n 10', /within 10 generations\. To let it settle, raise -n\.$/],
    ['run --size 16 --random 0.5 --rule B03/S23 -n 2', /If it has spaceships/],
    ['census stripes.rle -n 10', /has settled, yet .* 16 cells .* an object that winds round the torus/],
  ])('`%s` says why it fell short', async (line, warning) => {
    const { warnings } = await runForJson(words(`${line} --until-settled --engine cpu`), { cwd: cwd() });
    expect(warnings).toEqual([expect.stringMatching(warning)]);
  });
});

describe('sweep', () => {
  const SOUPS = '--size 24x20 --rule B36/S23 -n 150';

  test('warns of soups whose census is not all their ash', async () => {
    const cwd = workingFolder();
    const sweep = (options) => runForJson(words(`sweep ${options} --seeds 1-9 -o a.csv`), { cwd });
    const { warnings } = await sweep(`${SOUPS} --random 0.3 --census b.csv`);
    const capped = recordsOf(filesIn(cwd)['a.csv']).filter(({ settled }) => settled === '').length;
    expect(warnings).toEqual([expect.stringContaining(`${capped} of 9 soups reached the cap`)]);
    expect((await sweep(`${SOUPS} --random 0.3`)).warnings).toEqual([]);
    expect((await sweep('--size 8 --rule B3/S238 -n 9 --random 0,1 --census b.csv')).warnings).toEqual([
      expect.stringMatching(/^9 soups settled with cells .* density 1 and seed 1\. .* winds round the torus/),
    ]);
  });

  test('writes the same files on every engine and any threads, and census finds what they say', async () => {
    const folders = [];
    for (const where of ['--threads 2', '--threads 1', '--engine reference', '--engine gpu']) {
      const cwd = workingFolder();
      const line = `sweep ${SOUPS} --random 1/3,0.1 --seeds 7-10 -o a.csv --census b.csv ${where}`;
      expect(await runForJson(words(line), { cwd })).toMatchObject({ soups: 8, rule: 'B36/S23' });
      folders.push(filesIn(cwd));
    }
    const [files] = folders;
    expect(folders).toEqual([files, files, files, files]);
    expect(files['a.csv']).toMatch(
      /^width,height,rule,density,seed,settled,period,population\n24,20,B36\/S23,0.33+,7,/,
    );

    const censusOf = ({ density, seed }) =>
      runForJson(words(`census ${SOUPS} --random ${density} --seed ${seed} --until-settled --engine cpu`));
    const rows = recordsOf(files['a.csv']);
    for (const row of [rows.find(({ period }) => period === ''), rows.find(({ period }) => period !== '')]) {
      const { settled, population } = await censusOf(row);
      expect(row).toMatchObject({
        settled: `${settled?.generation ?? ''}`,
        period: `${settled?.period ?? ''}`,
        population: `${population}`,
      });
    }
    const rarest = recordsOf(files['b.csv']).at(-1);
    const { at } = (await censusOf(rarest)).objects.find(({ apgcode }) => apgcode === rarest.apgcode);
    expect(at[0]).toEqual({ x: Number(rarest.x), y: Number(rarest.y) });
  });

  test.skipIf(process.platform === 'win32')('keeps its finished rows and their census at Ctrl+C', async () => {
    const line = (last) => words(`sweep ${SOUPS} --random 0.3 --seeds 1-${last} -o a.csv --census b.csv`);
    const older = { 'a.csv': 'older', 'b.csv': 'older' };
    const run = await startLongRun(line(1e7), hasDraftOver(2000), older);
    run.signalGroup('SIGINT');
    const { signal, stdout, stderr } = await run.finished;
    expect([signal, stdout]).toEqual(['SIGINT', '']);
    await expectNoBrowserOrDraft(run);

    const cwd = workingFolder();
    const lastSeed = Number(/rows up to density 0.3 and seed (\d+)/.exec(stderr)[1]);
    expect(stderr).toContain(
      ` sweep --size 24x20 --rule B36/S23 --random 0.3 --seeds ${lastSeed + 1}-10000000 -n 150 ` +
        '-o a.later-seeds.1.csv --census b.later-seeds.1.csv\n',
    );
    await runForJson(line(lastSeed), { cwd });
    const [rows, census] = ['a.csv', 'b.csv'].map((name) => readFileSync(join(cwd, name), 'latin1'));
    expect(filesIn(run.cwd)).toMatchObject({ ...older, 'a.interrupted.csv': rows, 'b.interrupted.csv': census });
  });
});
