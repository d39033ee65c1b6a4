import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import fc from 'fast-check';
import { GifReader } from 'omggif';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Bitmap } from '../../../src/core/bitmap.ts';
import { DeviceError, InputError } from '../../../src/core/errors.ts';
import { readPattern } from '../../../src/formats/read.ts';
import { temporaryFolder } from '../../support/command.ts';
import { filesIn } from '../long-runs.ts';
import { atGeneration, enterFolder, runLine, stoppedAt } from './in-process.ts';

const SOUP = 'run --size 12x9 --random 0.4 --rule B34/S34';

const names = () => readdirSync('.').filter((name) => name !== 'glider.rle');
const generationOf = async (name) => (await readPattern(readFileSync(name))).generation;
const lastRow = (name) => Number.parseInt(readFileSync(name, 'utf8').trimEnd().split('\n').at(-1), 10);
const askedFor = (files) => Object.fromEntries(Object.entries(files).filter(([name]) => !/interrupted/.test(name)));

async function unbroken(line) {
  const folder = enterFolder();
  expect(await runLine(line)).toMatchObject({ error: undefined, failure: undefined });
  return filesIn(folder);
}

describe('a run that is stopped', () => {
  test("ends with an unbroken run's files, however often it is stopped and goes on", async () => {
    const endsAlike = async (stops, options) => {
      const line = `${SOUP} -n 120 -o a.rle ${options.join(' ')}`;
      const expected = await unbroken(line);
      const folder = enterFolder();
      let next = line;
      for (const generation of stops.sort((a, b) => a - b)) {
        ({ goOn: next } = await runLine(next, stoppedAt(generation)));
        expect(await generationOf('a.interrupted.json')).toBe(generation);
        if (line.includes('--csv')) expect(lastRow('a.interrupted.csv')).toBe(generation);
        expect(names().filter((name) => /^[ab]\.\w+$/.test(name))).toEqual([]);
      }
      expect((await runLine(next)).error).toBeUndefined();
      expect(askedFor(filesIn(folder))).toEqual(expected);
    };
    const stops = fc.uniqueArray(fc.oneof(fc.integer({ min: 1, max: 120 }), fc.constantFrom(50, 120)), {
      minLength: 1,
      maxLength: 3,
    });
    const options = fc.subarray(['--csv a.csv', '--every 50', '-o b.png --region -1,2,5,5 --scale 1/3 --theme red']);
    await fc.assert(fc.asyncProperty(stops, options, endsAlike), { seed: 11, numRuns: 8 });
  });

  test('keeps the board under each name that --out gave, and never in a file that was asked for', async () => {
    enterFolder({ 'a.interrupted.json': 'older' });
    await runLine(`${SOUP} -n 9 -o a.rle -o a.interrupted.json -o b.mc.gz -o b.png`, stoppedAt(4));
    expect(names()).toEqual(['a.interrupted.interrupted.json', 'a.interrupted.json', 'b.interrupted.json']);
    expect(readFileSync('a.interrupted.json', 'utf8')).toBe('older');
    expect(await generationOf('b.interrupted.json')).toBe(4);
  });

  test('replaces the work of the run that it went on from, and sets that of any other aside', async () => {
    enterFolder();
    const line = `${SOUP} -n 99 -o a.rle -o b.png --csv a.csv`;
    await runLine((await runLine(line, stoppedAt(50))).goOn, stoppedAt(90));
    expect(names()).toEqual(['a.interrupted.csv', 'a.interrupted.json', 'b.interrupted.json']);

    await runLine(line, stoppedAt(1));
    const { stderr } = await runLine(line, stoppedAt(2));
    expect(stderr).toContain('The a.interrupted.json of an earlier run is now a.interrupted.2.json.');
    for (const [stem, generation] of [
      ['a.interrupted.1', 90],
      ['a.interrupted.2', 1],
      ['a.interrupted', 2],
    ]) {
      expect([await generationOf(`${stem}.json`), lastRow(`${stem}.csv`)]).toEqual([generation, generation]);
    }
  });

  test('without --out keeps the rows, and says that it kept no board', async () => {
    enterFolder();
    const { stderr, goOn } = await runLine(`${SOUP} -n 9 --csv a.csv`, stoppedAt(4));
    expect([names(), goOn, stderr]).toEqual([['a.interrupted.csv'], undefined, expect.stringContaining('no --out')]);
  });

  test('says so if its rows cannot be kept, and goes on without them', async () => {
    enterFolder();
    mkdirSync('a.interrupted.csv');
    const { stderr, goOn } = await runLine(`${SOUP} -n 9 -o a.json --csv a.csv`, stoppedAt(4));
    expect(stderr).toContain('a.csv will hold only the rest');
    expect(goOn).toBe('run a.interrupted.json -n 5 -o a.json --csv a.csv');
  });

  test('during a film says that the film will show only the rest', async () => {
    enterFolder();
    const { stderr, goOn } = await runLine(`${SOUP} -n 10 -o a.gif --stride 2 --delay 50`, stoppedAt(4));
    expect([names(), stderr]).toEqual([['a.interrupted.json'], expect.stringContaining('only the rest')]);
    await runLine(goOn);
    const gif = new GifReader(readFileSync('a.gif'));
    expect([gif.numFrames(), gif.frameInfo(0).delay]).toEqual([4, 5]);
  });

  test('during the last write keeps the board, and going on does not spoil the finished film', async () => {
    const line = `${SOUP} -n 10 -o a.gif --stride 2 --scale 2 -o a.rle --csv a.csv`;
    const expected = await unbroken(line);
    const folder = enterFolder();
    const { goOn } = await runLine(line, (engine, stop) => ({ bands: (task) => engine.bands(stop() ?? task) }));
    expect(names()).toEqual(['a.gif', 'a.interrupted.csv', 'a.interrupted.json']);
    await runLine(goOn);
    expect(askedFor(filesIn(folder))).toEqual(expected);
  });
});

describe('a run that loses its engine', () => {
  const dyingAt = (generation) => (engine, stop) => {
    let isDead = false;
    const whileAlive = (call) => (parameter) => {
      if (isDead) throw new DeviceError('The browser stopped.');
      return call(parameter);
    };
    const { step } = atGeneration(generation, () => (isDead = true))(engine, stop);
    return {
      async step(generations, task) {
        for (let done = 0; done < generations; done++) await whileAlive(() => step(1, task))();
      },
      read: whileAlive((region) => engine.read(region)),
      bands: whileAlive((task) => engine.bands(task)),
    };
  };

  test.each([
    [27, 'a-20.json'],
    [30, 'a-20.json'],
  ])('at generation %i keeps its rows, and goes on from %s', async (generation, copy) => {
    const line = `${SOUP} -n 45 --every 10 -o a.json -o a.png --csv a.csv`;
    const expected = await unbroken(line);
    const folder = enterFolder();
    const { error, stderr, goOn } = await runLine(line, dyingAt(generation));
    expect(error).toBeInstanceOf(DeviceError);
    expect(stderr).toContain(`The last numbered copy is ${copy}`);
    expect(stderr).not.toContain('error:');
    expect(lastRow('a.interrupted.csv')).toBe(generation);
    await runLine(goOn);
    expect(askedFor(filesIn(folder))).toEqual(expected);
  });

  test('offers no way to go on from a copy that lacks the generation', async () => {
    enterFolder();
    const { stderr, goOn } = await runLine(`${SOUP} -n 45 --every 10 -o a.lif --csv a.csv`, dyingAt(27));
    expect([stderr, goOn]).toEqual([expect.stringContaining('a-20.lif'), undefined]);
  });
});

describe('a file that cannot be written', () => {
  /** A folder takes the name while the run is under way. */
  const blocking = (...blocked) =>
    atGeneration(3, () => {
      for (const name of blocked) mkdirSync(name);
    });

  test.each(['a.csv', 'a.gif', 'a-05.json', 'a.png'])('%s costs no other file', async (blocked) => {
    const line = `${SOUP} -n 10 --every 5 -o a.png -o a.gif -o a.json --csv a.csv`;
    const { [blocked]: lost, ...expected } = await unbroken(line);
    const folder = enterFolder();
    const { error, failure, stderr } = await runLine(line, blocking(blocked));
    expect([error, failure]).toEqual([undefined, expect.any(InputError)]);
    expect(stderr.match(/^error: .*/gm)).toEqual([expect.stringContaining(`Cannot write ${blocked}`)]);
    rmSync(blocked, { recursive: true });
    expect(filesIn(folder)).toEqual(blocked === 'a.csv' ? { ...expected, 'a.interrupted.csv': lost } : expected);
  });

  test('is reported once for a whole series, and then counted', async () => {
    enterFolder();
    const { stderr } = await runLine(`${SOUP} -n 9 --every 1 -o a.rle`, blocking('a-4.rle', 'a-5.rle', 'a-7.rle'));
    expect(stderr).toMatch(/^error: Cannot write a-4\.rle.*\nerror: 3 numbered copies of a\.rle.*\n$/);
    expect(await generationOf('a-8.rle')).toBe(8);
  });

  test("for its format's limit leaves a snapshot instead", async () => {
    enterFolder();
    const full = new Bitmap(8224, 256);
    full.words.fill(2 ** 32 - 1);
    async function* bands() {
      for (let y = 0; y < 8192; y += 256) yield { x: 0, y, cells: full };
    }
    const { failure, stderr } = await runLine('run --size 8 -o a.lif', () => ({ width: 8224, height: 8192, bands }));
    expect([failure.message, names()]).toEqual([expect.stringContaining('Life 1.06'), ['a.interrupted.json']]);
    expect(stderr).toContain('kept in a.interrupted.json');
    expect((await readPattern(readFileSync('a.interrupted.json'))).population).toBe(8224 * 8192);
  });

  test('because its folder has gone leaves a snapshot in the temporary folder', async () => {
    enterFolder();
    mkdirSync('results');
    vi.stubEnv('TMPDIR', temporaryFolder());
    onTestFinished(() => vi.unstubAllEnvs());
    const removal = atGeneration(3, () => rmSync('results', { recursive: true }));
    const { stderr } = await runLine(`${SOUP} -n 9 -o results/a.json`, removal);
    expect(await generationOf(/is kept in (.*)\.\n/.exec(stderr)[1])).toBe(9);
  });

  test('for a fault in the command leaves a snapshot too', async () => {
    enterFolder();
    const read = () => Promise.reject(new TypeError('A defect.'));
    const { error } = await runLine(`${SOUP} -n 9 -o a.png`, () => ({ read }));
    expect([error.message, await generationOf('a.interrupted.json')]).toEqual(['A defect.', 9]);
  });
});

describe('--continue-csv', () => {
  const HEADER = 'generation,population,births,deaths\n';

  test.each([
    ['does not start with', 'a,b\n0,5,,\n'],
    ['no row for generation 0 with a population of 5', `${HEADER}0,50,,\n`],
    ['no row for generation 0', ''],
  ])('refuses rows that are not those of the board: %s', async (cause, rows) => {
    enterFolder({ 'old.csv': rows });
    const { error } = await runLine('run glider.rle -n 2 --csv a.csv --continue-csv old.csv');
    expect([error.message, names()]).toEqual([expect.stringContaining(cause), ['old.csv']]);
  });

  test('extends a CSV in place', async () => {
    const expected = await unbroken(`run glider.rle --size 5 -n 6100 -o a.json --csv a.csv`);
    const folder = enterFolder();
    await runLine(`run glider.rle --size 5 -n 6000 -o a.json --csv a.csv`);
    await runLine('run a.json -n 100 -o a.json --csv a.csv --continue-csv a.csv');
    expect(filesIn(folder)).toEqual(expected);
  });
});
