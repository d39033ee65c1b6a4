import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findGollyPattern, TURING_MACHINE } from '../../../src/cli/bgolly.ts';
import { runCommand, runForJson, startCommand } from '../../support/command.ts';
import { hasGolly } from '../../support/golly.ts';
import { words, workingFolder } from '../fixtures.ts';

const jump = (line, cwd?) => runForJson(words(`${line} --engine hashlife`), { cwd });
const boardOf = ({ generation, population, hash }) => ({ generation, population, hash });

const ACORN = { 'acorn.rle': 'x = 7, y = 3\nbo$3bo$2o2b3o!' };
const GUN = {
  'gun.rle':
    'x = 36, y = 9\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!',
};

test.each([
  'acorn.rle --size 301x257 -n 20011',
  'gun.rle --size 256 -n 30000',
  'gun.rle --size 509x131 -n 20000 --memory 1MiB',
  '--size 131x67 --random 1/3 --rule B36/S23 -n 10007',
  '--size 97x64 --random 1/2 --rule B017/S01 -n 1001',
])('a long run that wraps ends with the hash of the GPU engine: %s', async (line) => {
  const cwd = workingFolder({ ...ACORN, ...GUN });
  const [own, gpu] = [await jump(`run ${line}`, cwd), await runForJson(words(`run ${line} --engine gpu`), { cwd })];
  expect(own).toMatchObject({ ...boardOf(gpu), engine: 'hashlife', renderer: null });
});

test.each([
  'run acorn.rle -n 9000 -o a.rle -o a.json --every 3000 -o a.png --scale 1/3',
  'run gun.rle --size 64x48 -n 300 --csv a.csv -o a.gif --stride 7 --on-plane 0,0,64,48',
  'census --size 70x50 --random 1/3 -n 20000 --until-settled -o a.csv -o a.cells',
  'sweep --size 20 --random 1/3 --seeds 1-3 -n 3000 -o a.csv --census b.csv',
])('the result, the warnings and the files are those of the CPU engine: %s', async (line) => {
  const outcomeOn = async (engine) => {
    const cwd = workingFolder({ ...ACORN, ...GUN });
    const result = await runForJson(words(`${line} --engine ${engine}`), { cwd });
    const files = readdirSync(cwd).map((name) => [name, readFileSync(join(cwd, name), 'latin1')]);
    return { ...result, engine: null, seconds: null, files };
  };
  expect(await outcomeOn('hashlife')).toEqual(await outcomeOn('cpu'));
});

test('a glider reaches generation 10¹², and its speed is told in generations', async () => {
  const cwd = workingFolder();
  const { stdout } = await runCommand(words('run glider.rle --size 4096 -n 1e12 --engine hashlife'), { cwd });
  const { hash } = await runForJson(words(`run glider.rle --size 4096 -n ${1e12 % (4 * 4096)} --engine cpu`), { cwd });
  expect(stdout).toMatch(new RegExp(`${hash}\\nEngine +HashLife\\nStepping .* generations a second`));
});

test('compare checks HashLife without a browser, and finds a fault in it', async () => {
  const line = 'compare --size 131x67 --random 1/3 -n 200 --engine hashlife';
  const env = { CHROME_PATH: 'none' };
  expect(await runForJson(words(line), { env })).toMatchObject({ match: true, engine: 'hashlife' });
  const { code, stdout } = await runCommand(words(`${line} --inject-fault 100,5,6`), { env });
  expect([code, stdout]).toEqual([1, expect.stringMatching(/generation 100, cell \(5, 6\)[\s\S]*\nHashLife: /)]);
});

test('Ctrl+C keeps a whole board of the generation that it names, and the way to go on', async () => {
  const cwd = workingFolder(GUN);
  const line = 'run gun.rle --size 1000003 -n 1e15 --every 1e14 -o a.mc --engine hashlife --memory 5GiB';
  const { child, finished } = startCommand(words(line), { cwd });
  await expect.poll(() => existsSync(join(cwd, 'a-0000000000000000.mc')), { timeout: 30_000, interval: 5 }).toBe(true);
  child.kill('SIGINT');
  const { signal, stderr } = await finished;
  const kept = await jump('run a.interrupted.json', cwd);
  expect(signal).toBe('SIGINT');
  expect(stderr).toContain(`generation ${kept.generation.toLocaleString('en-US')} is kept`);
  expect(stderr).toContain('--engine hashlife --memory 5242880KiB');
  expect(boardOf(kept)).toEqual(boardOf(await jump(`run gun.rle --size 1000003 -n ${kept.generation}`, cwd)));
});

test('a board whose snapshot would be vast is kept as a macrocell file', async () => {
  const cwd = workingFolder({ 'wide.rle': `x = 0, y = 0\n${'2o900000b2o$2o900000b2o500$'.repeat(40)}bo$2bo$3o!` });
  const line = 'run wide.rle --size 1000003 -n 1e15 --every 1e14 -o a.mc --engine hashlife';
  const { child, finished } = startCommand(words(line), { cwd });
  await expect.poll(() => existsSync(join(cwd, 'a-0000000000000000.mc')), { timeout: 30_000, interval: 5 }).toBe(true);
  child.kill('SIGINT');
  const { stderr } = await finished;
  const kept = await jump('run a.interrupted.mc', cwd);
  expect(stderr).toContain(`generation ${kept.generation.toLocaleString('en-US')} is kept in a.interrupted.mc`);
  expect(boardOf(kept)).toEqual(boardOf(await jump(`run wide.rle --size 1000003 -n ${kept.generation}`, cwd)));
});

const turing = findGollyPattern(TURING_MACHINE);
const hashLifeFile = (name) => findGollyPattern(`HashLife/${name}`);

describe.runIf(hasGolly && turing)("Golly's patterns", () => {
  const populationInGolly = (file, generations, cwd?) => {
    const output = execFileSync('bgolly', words(`-a HashLife -m ${generations} ${file}`), { cwd, encoding: 'utf8' });
    return Number(output.trim().split(': ').at(-1).replaceAll(',', ''));
  };

  test.each([
    [turing, '524288', 1_104_000, 36_814],
    [turing, '30011x29989', 110_400, 36_793],
    [hashLifeFile('metapixel-galaxy.mc.gz'), '32768', 70_656, 6_732_299],
  ])('%s on %s has the known population at generation %i', async (file, size, generations, population) => {
    expect(await jump(`run ${file} --size ${size} -n ${generations}`)).toMatchObject({ population });
  });

  test.each([
    'demonoid-c512-hashlife-friendly.mc.gz',
    'metapixel-p216-gun.mc.gz',
    'metapixel-parity64.mc.gz',
    'metacatacryst.mc',
  ])('%s runs as in bgolly, which reads the result', async (name) => {
    const cwd = workingFolder();
    const { population } = await jump(`run ${hashLifeFile(name)} -n 1024 -o a.mc`, cwd);
    expect([populationInGolly(hashLifeFile(name), 1024), populationInGolly('a.mc', 0, cwd)]).toEqual([
      population,
      population,
    ]);
  });

  test('one that is larger than any torus is refused with its size', async () => {
    const file = hashLifeFile('loafer-gun-p8388608-linear.mc.gz');
    const { code, stderr } = await runCommand(['run', file, '--engine', 'hashlife']);
    expect([code, stderr]).toEqual([3, expect.stringContaining('The pattern is 1,048,708×1,048,955, past the limit')]);
  });

  test('the Turing machine, spread over 524,288², comes back from each format', async () => {
    const cwd = workingFolder();
    const files = ['a.json', 'a.rle', 'a.lif', 'a.mc.gz'];
    const { hash } = await jump(
      `run ${turing} --size 524288 -n 1104000 -o ${files.join(' -o ')} -o a.png --scale 1/512`,
      cwd,
    );
    for (const file of files) expect(await jump(`run ${file}`, cwd), file).toMatchObject({ hash });
  });

  test('the benchmark times each beside bgolly', async () => {
    const { jumps } = await runForJson(words('bench --only-jumps --size 256'));
    expect(jumps.patterns.map(({ width, population }) => [width, population])).toEqual([
      [524_288, populationInGolly(turing, 256)],
      [30_011, populationInGolly(turing, 256)],
      [32_768, populationInGolly(hashLifeFile('metapixel-galaxy.mc.gz'), 256)],
    ]);
  });
});
