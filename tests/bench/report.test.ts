import { expect, test } from 'vitest';
import { benchmarkRows, describeBenchmark, describeJumps } from '../../src/bench/report.ts';

const sweep = { width: 64, height: 64, soups: 128, sweepMs: 300, steppingMs: 120 };

function reportOf(speeds, rest) {
  const measurement = ([id, speed]) => ({ id, label: id, width: 8, height: 8, cellUpdatesPerSecond: speed * 1e9 });
  return { measurements: Object.entries(speeds).map(measurement), ...rest };
}

test('each row is compared with its own baseline, the right way round', () => {
  const speeds = {
    shader: 20,
    textbook: 0.1,
    'three-input': 18,
    'small-soup': 3,
    counted: 1,
    'young-soup': 10,
    ash: 70,
  };
  expect(benchmarkRows(reportOf(speeds)).map((row) => row.at(-1))).toEqual([
    '',
    'the shader is 200× this',
    '0.900× the shader',
    '',
    'takes 3.00× the time of stepping',
    '',
    '7.00× the first generations',
  ]);
});

test('a report of the CPU alone speaks of no shader and no history', () => {
  const speeds = { reference: 0.05, cpu: 15, 'cpu-large': 12, 'cpu-two-threads': 21 };
  const text = describeBenchmark(
    reportOf(speeds, { renderer: null, circuit: null, history: null, census: null, sweep }),
  ).join('\n');
  expect(text).toMatch(/300× the reference[\s\S]*1\.75× one thread/);
  expect(text).not.toMatch(/shader|History|census|NaN|null/);
});

test('the census and the sweep are each compared with stepping, the right way round', () => {
  const census = {
    width: 8,
    height: 8,
    generations: 40_000,
    runMs: 9000,
    censusMs: 200,
    firstCensusMs: 350,
    copies: 16,
    tiledMs: 3000,
  };
  const text = describeBenchmark(reportOf({}, { renderer: 'any', history: null, census, sweep })).join('\n');
  expect(text).toContain(
    'takes 200 ms, and 350 ms the first time. Its 40,000 generations take 45.0× the former, and the census of 16 such boards in one 15.0×.',
  );
  expect(text).toContain('takes 2.50× the time of stepping them');
});

test("a jump's times are given over bgolly's, and only where there are any", () => {
  const size = { width: 8, height: 8, generations: 1000 };
  const glider = { ...size, wholeMs: 330, startMs: 300 };
  const jump = { ...size, label: 'Gun', steppingMs: 500, wholeMs: 900, bgolly: { steppingMs: 2000, wholeMs: 2250 } };
  expect(describeJumps({ patterns: [jump], glider })[1]).toMatch(/0.50 s \/ 2.00 s = 0.25 +0.90 s \/ 2.25 s = 0.40$/);
  expect(describeJumps({ patterns: [], glider })).toEqual([expect.stringMatching(/0.33 s \/ 0.30 s = 1.10$/)]);
});
