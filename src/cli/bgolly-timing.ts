import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { atMost, BENCHMARK_SOUP, cellUpdatesPerSecond, ROUNDS } from '../bench/method.ts';
import type { Measurement } from '../bench/report.ts';
import type { EngineFactory } from '../core/engine.ts';
import type { Size } from '../core/geometry.ts';
import type { TaskOptions } from '../core/task.ts';
import { writeBoard } from '../formats/write.ts';

const GENERATIONS = 256;
/** bgolly's speed per cell barely depends on the size, so a larger soup would only make the benchmark longer. */
const LARGEST_SIDE = 4096;

/**
 * Times bgolly, Golly's command, on the benchmark's soup, leaving out the time to read the file. Gives null if bgolly
 * is not installed. The soup is written to `scratchFile`, which the caller removes.
 */
export async function timeBgolly(
  wanted: Size,
  createEngine: EngineFactory,
  scratchFile: string,
  task: TaskOptions = {},
): Promise<Measurement | null> {
  const bgolly = async (...args: string[]): Promise<string> => {
    const { stdout, stderr } = await promisify(execFile)('bgolly', args, { signal: task.signal });
    return stdout + stderr;
  };
  const timeRun = async (generations: number): Promise<number> => {
    const start = performance.now();
    await bgolly('-q', '-q', '-m', String(generations), scratchFile);
    return performance.now() - start;
  };

  const size = atMost(wanted, LARGEST_SIDE);
  const engine = await createEngine(size);
  try {
    await engine.randomize(BENCHMARK_SOUP);
    await writeFile(scratchFile, writeBoard(engine, 'rle'));
  } finally {
    engine.dispose();
  }
  const banner = await bgolly('-m', '0', scratchFile).catch(() => '');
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
