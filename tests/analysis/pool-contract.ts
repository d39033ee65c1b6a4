import { expect, onTestFinished, test } from 'vitest';
import { inThreads, JOBS_AHEAD_PER_THREAD } from '../../src/analysis/pool.ts';
import { DeviceError, InputError } from '../../src/core/errors.ts';
import { GLIDER } from '../support/boards.ts';
import { doJob, THREAD } from './pool-job.ts';
import script from './pool-job.worker.ts?script';

const FOR_EVER = 1e9;
const work = { script, run: doJob };
const numbered = (count) => Array.from({ length: count }, (_, id) => ({ id }));

async function collect(results, into = []) {
  for await (const result of results) into.push(result);
  return into;
}

/** What the pool must do in Node and in a page. `platform` is what holds the class `Worker` there. */
export function testPool(platform) {
  test('results keep the order of the jobs, and their bitmaps, though the first is the slowest', async () => {
    const threads = watchThreads(platform);
    const jobs = numbered(30).map(({ id }) => ({ id, waitMs: id === 0 ? 50 : 0, cells: GLIDER }));
    const results = await collect(inThreads(work, jobs, { threads: 2 }));
    expect(results.map(({ id }) => id)).toEqual(jobs.map(({ id }) => id));
    expect(results[29].cells).toEqual(GLIDER);
    expect(results.map(({ thread }) => thread)).not.toContain(THREAD);
    expect(threads).toEqual({ started: 2, ended: 2 });
  });

  test.each([
    [0, 8, 0],
    [1, 8, 0],
    [5, 1, 0],
    [2, 8, 2],
  ])('%i jobs with up to %i threads start %i', async (jobs, most, started) => {
    const threads = watchThreads(platform);
    expect(await collect(inThreads(work, numbered(jobs), { threads: most }))).toHaveLength(jobs);
    expect(threads).toEqual({ started, ended: started });
  });

  test('during a head start the calling thread does the jobs, and after it the threads do', async () => {
    const areHere = async (headStartMs, jobs) =>
      (await collect(inThreads(work, jobs, { threads: 2, headStartMs }))).map(({ thread }) => thread === THREAD);
    expect(await areHere(FOR_EVER, numbered(3))).toEqual([true, true, true]);
    const slowJobs = numbered(3).map(({ id }) => ({ id, waitMs: 30 }));
    expect((await areHere(20, slowJobs)).slice(1)).toEqual([false, false]);
  });

  test('where no thread starts, the calling thread does the jobs', async () => {
    const results = await collect(inThreads({ ...work, script: 'throw "no threads"' }, numbered(20), { threads: 2 }));
    expect(results).toEqual(numbered(20).map(({ id }) => ({ id, thread: THREAD })));
  });

  test('endless jobs are taken only as results are, and leaving closes their source and the threads', async () => {
    const threads = watchThreads(platform);
    const source = { taken: 0, isClosed: false };
    async function* endless() {
      try {
        for (;;) yield { id: source.taken++ };
      } finally {
        source.isClosed = true;
      }
    }
    for await (const { id } of inThreads(work, endless(), { threads: 2 })) if (id === 20) break;
    expect(source).toEqual({ taken: 20 + 2 * JOBS_AHEAD_PER_THREAD, isClosed: true });
    expect(threads).toEqual({ started: 2, ended: 2 });
  });

  test.each([
    ['fails', { fails: true }, InputError],
    ['ends its thread', { crashes: true, waitMs: FOR_EVER }, DeviceError],
  ])('a job that %s ends the work, after the results before it', async (_, bad, Kind) => {
    const threads = watchThreads(platform);
    const jobs = [
      { id: 0, waitMs: 50 },
      { id: 1, ...bad },
      { id: 2, waitMs: FOR_EVER },
    ];
    const results = [];
    await expect(collect(inThreads(work, jobs, { threads: 2 }), results)).rejects.toThrow(Kind);
    expect(results.map(({ id }) => id)).toEqual([0]);
    expect(threads).toEqual({ started: 2, ended: 2 });
  });

  test.each([1, 2])('cancelling stops the jobs under way on %i threads, with its own reason', async (most) => {
    const threads = watchThreads(platform);
    const cancel = new AbortController();
    const jobs = numbered(20).map(({ id }) => ({ id, waitMs: id === 0 ? 0 : FOR_EVER }));
    const results = inThreads(work, jobs, { threads: most, signal: cancel.signal });
    await results.next();
    setTimeout(() => cancel.abort(new Error('Enough')), 5);
    await expect(results.next()).rejects.toThrow('Enough');
    expect(threads.ended).toBe(threads.started);
  });
}

/** Counts the threads that start and end during a test. */
function watchThreads(platform) {
  const { Worker } = platform;
  const counts = { started: 0, ended: 0 };
  platform.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      counts.started++;
    }
    terminate() {
      counts.ended++;
      return super.terminate();
    }
  };
  onTestFinished(() => Object.assign(platform, { Worker }));
  return counts;
}
