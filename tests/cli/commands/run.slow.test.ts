import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { GifReader } from 'omggif';
import { expect, test } from 'vitest';
import { COMMAND, runCommand, runForJson } from '../../support/command.ts';
import { GLIDER, words, workingFolder } from '../fixtures.ts';

test('both engines give the same result and the same files', async () => {
  const runOn = async (engine) => {
    const cwd = workingFolder();
    const board = '--size 131x300 --random 1/3 --seed 7 --rule B36/S23 -n 25';
    const files = '-o a.json -o a.rle -o a.png -o a.gif --stride 10 --every 12 --csv a.csv';
    const result = await runForJson(words(`run ${board} ${files} --engine ${engine}`), { cwd });
    return { result, files: readdirSync(cwd).map((name) => [name, readFileSync(join(cwd, name), 'base64')]) };
  };
  const [gpu, cpu] = await Promise.all([runOn('auto'), runOn('cpu')]);
  expect(cpu.result).toEqual({
    width: 131,
    height: 300,
    rule: 'B36/S23',
    generation: 25,
    population: expect.any(Number),
    hash: expect.stringMatching(/^[0-9a-f]{16}$/),
    engine: 'cpu',
    renderer: null,
    seconds: expect.any(Number),
    warnings: [],
  });
  expect(gpu.result).toEqual({
    ...cpu.result,
    engine: 'gpu',
    renderer: expect.any(String),
    seconds: expect.any(Number),
  });
  expect(gpu.files).toEqual(cpu.files);
});

test('a run that is saved and taken up again ends as an unbroken one does, also in place', async () => {
  const cwd = workingFolder();
  const soup = 'run --size 45x33 --random 0.4 --seed 3';
  const { hash, population } = await runForJson(words(`${soup} -n 30 --engine cpu`));
  await runForJson(words(`${soup} -n 10 --engine cpu -o a.json.gz`), { cwd });
  await runForJson(words('run a.json.gz -n 10 --engine gpu -o a.json.gz -o a.mc'), { cwd });
  for (const file of ['a.json.gz', 'a.mc']) {
    const resumed = await runForJson(words(`run ${file} -n 10 --engine cpu`), { cwd });
    expect(resumed).toMatchObject({ width: 45, height: 33, generation: 30, hash, population });
  }
});

test('a pattern from standard input gets ample room, and the result is readable', async () => {
  const { code, stdout, stderr } = await runCommand(words('run - -n 130 --engine cpu'), {
    input: 'x = 8, y = 3\n6bo$2o$bo3b3o!',
  });
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(stdout).toMatch(/^Generation +130\nPopulation +0$/m);
});

test('--size and --rule override the torus and the rule of the file', async () => {
  const input = GLIDER.replace('B3/S23', 'B3/S23:K20*,20');
  const result = await runForJson(words('run - --size 9x7 --rule B/S012345678 -n 3 --engine cpu'), { input });
  expect(result).toMatchObject({ width: 9, height: 7, rule: 'B/S012345678', population: 5 });
});

test('--json repeats every warning', async () => {
  const input = GLIDER.replace('B3/S23', 'B3/S23:K20*,20');
  const line = 'run - --rule B3/S23 -n 1 -o a.cells -o a.lif --engine cpu --json';
  const { stdout, stderr } = await runCommand(words(line), { cwd: workingFolder(), input });
  expect(stderr.match(/^warning: /gm)).toHaveLength(3);
  expect(JSON.parse(stdout).warnings).toEqual(stderr.match(/(?<=^warning: ).*/gm));
});

test.skipIf(process.platform === 'win32')('a CSV and a GIF that outgrow the disk cost neither board nor rows', () => {
  const cwd = workingFolder();
  const line = 'run glider.rle --size 8 -n 2000 -o a.gif -o a.json --csv a.csv --engine cpu --json';
  const limited = ['-c', 'ulimit -f 8; exec "$@"', 'sh', process.execPath, COMMAND, ...words(line)];
  const { status, stdout } = spawnSync('sh', limited, { cwd, encoding: 'utf8' });
  expect([status, JSON.parse(stdout).generation]).toEqual([2, 2000]);
  expect(readdirSync(cwd).sort()).toEqual(['a.interrupted.csv', 'a.json', 'glider.rle']);
  expect(readFileSync(join(cwd, 'a.interrupted.csv'), 'utf8')).toMatch(/\n\d+,5,2,2\n$/);
});

test('numbered snapshots and the CSV follow the generations of the file', async () => {
  const cwd = workingFolder({ 'blinker.rle': '#CXRLE Pos=0,0 Gen=98\nx = 3, y = 1, rule = B3/S23:T8,8\n3o!' });
  await runForJson(words('run blinker.rle -n 5 --every 2 -o b.rle.gz --csv b.csv --engine cpu'), { cwd });
  const series = ['b-098.rle.gz', 'b-100.rle.gz', 'b-102.rle.gz'];
  expect(readdirSync(cwd).sort()).toEqual([...series, 'b.csv', 'b.rle.gz', 'blinker.rle', 'glider.rle']);
  expect(await runForJson(words('run b-102.rle.gz --engine cpu'), { cwd })).toMatchObject({ generation: 102 });
  expect(readFileSync(join(cwd, 'b.csv'), 'utf8')).toBe(
    'generation,population,births,deaths\n98,3,,\n99,3,2,2\n100,3,2,2\n101,3,2,2\n102,3,2,2\n103,3,2,2\n',
  );
});

test('pictures take their region, scale, theme, stride and delay', async () => {
  const cwd = workingFolder();
  const picture = '--region 3,3,4,5 --scale 2 --theme purple --stride 4 --delay 50';
  await runForJson(words(`run glider.rle --size 8 -n 8 ${picture} -o a.gif -o a.png --engine cpu`), { cwd });
  const png = decode(readFileSync(join(cwd, 'a.png')));
  expect(png).toMatchObject({ width: 8, height: 10 });
  expect(png.palette).toContainEqual([255, 226, 52]);
  const gif = new GifReader(readFileSync(join(cwd, 'a.gif')));
  expect([gif.width, gif.height, gif.numFrames(), gif.frameInfo(0).delay]).toEqual([8, 10, 3, 5]);
});

test('the browser encodes a WebM of what the CPU engine runs', async () => {
  const cwd = workingFolder();
  const result = await runForJson(words('run glider.rle --size 16x12 -n 4 --scale 4 -o a.webm --engine cpu'), { cwd });
  expect(result).toMatchObject({ engine: 'cpu', generation: 4, population: 5 });
  const { BufferSource, Input, WEBM } = await import('mediabunny');
  const video = new Input({ source: new BufferSource(readFileSync(join(cwd, 'a.webm'))), formats: [WEBM] });
  const track = await video.getPrimaryVideoTrack();
  expect([track.displayWidth, track.displayHeight, (await track.computePacketStats()).packetCount]).toEqual([
    64, 48, 5,
  ]);
});

test('the CPU engine on any number of threads gives what the reference engine gives', async () => {
  const run = (flags) => runForJson(words(`run --size 3500x3700 --random 1/2 --rule B36/S23 -n 3 ${flags}`));
  const { engine, hash, population } = await run('--engine reference');
  expect(engine).toBe('reference');
  for (const threads of [1, 3]) {
    expect(await run(`--engine cpu --threads ${threads}`)).toMatchObject({ engine: 'cpu', hash, population });
  }
});

test('compare agrees with run, and finds an injected fault at its generation and cell', async () => {
  const cwd = workingFolder();
  const soup = '--size 70x41 --random 1/2 --seed 5 -n 40';
  const { seconds, renderer, engine, ...expected } = await runForJson(words(`run ${soup} --engine cpu`));
  const agreed = await runForJson(words(`compare ${soup} -o end.json`), { cwd });
  expect(agreed).toMatchObject({ ...expected, engine: 'gpu', match: true, seconds: expect.any(Number) });
  expect(agreed).not.toHaveProperty('firstDifference');
  expect(agreed.checked).toMatchObject({ share: 1, referenceShare: 1 });
  expect(await runForJson(words('run end.json --engine cpu'), { cwd })).toMatchObject(expected);

  const { code, stdout } = await runCommand(words(`compare ${soup} --inject-fault 17,69,3 --json`));
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ match: false, firstDifference: { generation: 17, x: 69, y: 3 } });
});

test('info gives a line a file, goes on past a bad one, and then exits with 2', async () => {
  const cwd = workingFolder({ 'torus.rle': 'x = 0, y = 0, rule = b36s23:T10,20\n2o!', 'bad.rle': '\0\u0001\u0002' });
  const { code, stdout } = await runCommand(words('info glider.rle bad.rle missing.rle torus.rle --json'), { cwd });
  expect(code).toBe(2);
  expect(stdout.trim().split('\n').map(JSON.parse)).toMatchObject([
    {
      file: 'glider.rle',
      format: 'rle',
      rule: 'B3/S23',
      width: 3,
      height: 3,
      population: 5,
      torus: null,
      warnings: [],
    },
    { file: 'bad.rle', error: expect.any(String) },
    { file: 'missing.rle', error: 'Cannot read missing.rle: no such file or directory.' },
    { file: 'torus.rle', rule: 'B36/S23', width: 2, height: 1, torus: { width: 10, height: 20 } },
  ]);
});

test("info shows a file's name and comments as text", async () => {
  const input = `#N \u001b]0;title\u0007Glider\n#C Small \u009b2J ship\n${GLIDER.split('\n').slice(1).join('\n')}`;
  const { stdout } = await runCommand(words('info -'), { input });
  expect(stdout).toMatch(/Glider.*Small.*ship/s);
  expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});

test('info names each bad file once, whatever it is called', async () => {
  const cwd = workingFolder({ 1: 'x = one, y = 1\no!' });
  const { stderr } = await runCommand(words('info 1 missing -'), { cwd, input: '' });
  expect(stderr).toMatch(/^error: 1: Line 1: .*\nerror: Cannot read missing: .*\nerror: standard input: .*empty/);
});
