/** Times HashLife as a user meets it: each run is a new process, as each of bgolly's is. */
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Jump, JumpTimes, JumpTimings } from '../bench/jumps.ts';
import { longRounds, timeMs } from '../bench/method.ts';
import type { Size } from '../core/geometry.ts';
import { stageOf, type TaskOptions } from '../core/task.ts';
import { DEFAULT_HASHLIFE_MEMORY } from '../engines/hashlife/options.ts';
import { bgolly, bgollyName, findGollyPattern, TURING_MACHINE } from './bgolly.ts';
import { outputOf } from './child.ts';
import type { RunResult } from './commands/run.ts';
import { makeScratchFolder } from './files/scratch.ts';

interface Case extends Size {
  readonly label: string;
  readonly file: string;
  readonly generations: number;
}

const square = (side: number): Size => ({ width: side, height: side });

const CASES: readonly Case[] = [
  { label: 'Turing machine', file: TURING_MACHINE, ...square(2 ** 19), generations: 1_104_000 },
  { label: 'Turing machine', file: TURING_MACHINE, width: 30_011, height: 29_989, generations: 110_400 },
  { label: 'Metapixel galaxy', file: 'HashLife/metapixel-galaxy.mc.gz', ...square(2 ** 15), generations: 70_656 },
];
const GLIDER = { ...square(4096), generations: 1e12 };

/** A short benchmark runs each pattern once, for only so many generations. */
const SHORT_GENERATIONS = 256;

export async function timeJumps(isShort: boolean, task: TaskOptions): Promise<JumpTimings> {
  const cases = (await bgollyName()) ? CASES : [];
  const roundsOf = (index: number): Rounds => {
    const stage = stageOf(task, index / (cases.length + 1), (index + 1) / (cases.length + 1));
    return (round) => (isShort ? round() : longRounds(stage, round));
  };
  const patterns: Jump[] = [];
  for (const [index, each] of cases.entries()) {
    const file = findGollyPattern(each.file);
    const generations = isShort ? SHORT_GENERATIONS : each.generations;
    if (file) patterns.push(await timePattern({ ...each, file, generations }, roundsOf(index)));
  }
  return { patterns, glider: await timeGlider(roundsOf(cases.length)) };
}

type Rounds = (round: () => Promise<void>) => Promise<void>;

/** The contenders take turns, and the fastest run of each counts. */
async function timePattern({ file, ...jump }: Case, rounds: Rounds): Promise<Jump> {
  const { generations } = jump;
  const population = await populationInBgolly(file, generations);
  const timeBgolly = (...args: string[]): Promise<number> => timeMs(() => runBgolly(file, '-q', '-q', ...args));
  let [steppingMs, wholeMs, readingMs, oneStepMs, ownStepsMs] = [Infinity, Infinity, Infinity, Infinity, Infinity];
  await rounds(async () => {
    const own = await timeCommand(file, jump, generations);
    if (own.population !== population) {
      throw new Error(`${file} has ${own.population} live cells at ${generations}, but ${population} in bgolly.`);
    }
    steppingMs = Math.min(steppingMs, own.steppingMs);
    wholeMs = Math.min(wholeMs, own.wholeMs);
    readingMs = Math.min(readingMs, await timeBgolly('-m', '0'));
    oneStepMs = Math.min(oneStepMs, await timeBgolly('-m', `${generations}`, '-i', `${generations}`));
    ownStepsMs = Math.min(ownStepsMs, await timeBgolly('-m', `${generations}`));
  });
  const bestMs = Math.min(oneStepMs, ownStepsMs);
  const rival = { steppingMs: Math.max(bestMs - readingMs, 1), wholeMs: bestMs, isOneStep: bestMs === oneStepMs };
  return { ...jump, population, steppingMs, wholeMs, bgolly: rival };
}

async function timeGlider(rounds: Rounds): Promise<JumpTimings['glider']> {
  const file = join(makeScratchFolder().path, 'glider.rle');
  await writeFile(file, 'x = 3, y = 3\nbo$2bo$3o!\n');
  let [wholeMs, startMs] = [Infinity, Infinity];
  await rounds(async () => {
    wholeMs = Math.min(wholeMs, (await timeCommand(file, GLIDER, GLIDER.generations)).wholeMs);
    startMs = Math.min(startMs, (await timeCommand(file, GLIDER, 0)).wholeMs);
  });
  return { ...GLIDER, wholeMs, startMs };
}

async function timeCommand(
  file: string,
  { width, height }: Size,
  generations: number,
): Promise<JumpTimes & Pick<RunResult, 'population'>> {
  const run = ['run', file, '--engine', 'hashlife', '--size', `${width}x${height}`, '-n', `${generations}`, '--json'];
  const start = performance.now();
  const output = await outputOf(process.execPath, [process.argv[1] as string, ...run]);
  const wholeMs = performance.now() - start;
  const { seconds, population } = JSON.parse(output) as RunResult;
  return { steppingMs: 1000 * seconds, wholeMs, population };
}

/** Counting takes bgolly time, so it has a run of its own. The last line is "generation: population". */
async function populationInBgolly(file: string, generations: number): Promise<number> {
  const output = await runBgolly(file, '-m', `${generations}`, '-i', `${generations}`);
  return Number(output.trim().split(': ').at(-1)?.replaceAll(',', ''));
}

/** With as much memory as the command has. */
function runBgolly(file: string, ...args: string[]): Promise<string> {
  return bgolly('-a', 'HashLife', '-M', `${DEFAULT_HASHLIFE_MEMORY / 2 ** 20}`, ...args, file);
}
