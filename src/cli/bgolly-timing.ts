import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { atMost, BENCHMARK_SOUP, cellUpdatesPerSecond, ROUNDS, timeMs } from '../bench/method.ts';
import type { Measurement } from '../bench/report.ts';
import type { EngineFactory } from '../core/engine.ts';
import type { Size } from '../core/geometry.ts';
import type { TaskOptions } from '../core/task.ts';
import { writeBoard } from '../formats/write.ts';
import { atExit } from './cleanup.ts';
import { makeScratchFolder } from './files/scratch.ts';

const GENERATIONS = 256;
/** bgolly's speed per cell barely depends on the size, so a larger soup would only make the benchmark longer. */
const LARGEST_SIDE = 4096;

/**
 * Times bgolly, Golly's command, on the benchmark's soup, leaving out the time to read the file. Gives null if bgolly
 * is not installed.
 */
export async function timeBgolly(
  wanted: Size,
  createEngine: EngineFactory,
  task: TaskOptions,
): Promise<Measurement | null> {
  const soupFile = join(makeScratchFolder().path, 'soup.rle');
  const ending = new AbortController();
  atExit(() => ending.abort());
  const bgolly = async (...args: string[]): Promise<string> => {
    const { stdout, stderr } = await promisify(execFile)('bgolly', args, { signal: ending.signal });
    return stdout + stderr;
  };
  const timeRun = (generations: number): Promise<number> =>
    timeMs(() => bgolly('-q', '-q', '-m', String(generations), soupFile));

  const size = atMost(wanted, LARGEST_SIDE);
  const engine = await createEngine(size);
  try {
    await engine.randomize(BENCHMARK_SOUP);
    await writeFile(soupFile, writeBoard(engine, 'rle'));
  } finally {
    engine.dispose();
  }
  const banner = await bgolly('-m', '0', soupFile).catch(() => '');
  const name = /bgolly \S+/.exec(banner)?.[0];
  if (!name) return null;

  const readingMs = Math.min(await timeRun(0), await timeRun(0));
  const timesMs: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    task.onProgress?.(round / ROUNDS);
    timesMs.push(Math.max((await timeRun(GENERATIONS)) - readingMs, 1));
  }
  return {
    id: 'bgolly',
    label: `${name}, first ${GENERATIONS} generations`,
    ...size,
    generations: GENERATIONS,
    cellUpdatesPerSecond: cellUpdatesPerSecond(size, GENERATIONS, timesMs),
  };
}
