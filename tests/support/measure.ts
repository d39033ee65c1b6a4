import { execFileSync } from 'node:child_process';

/** `HUGE_SIDE=131072 npm run test:huge` tries another size. */
export const SIDE = Number(process.env.HUGE_SIDE ?? 65_536);

/** The resident memory of everything this process has started, in MiB. Shared pages count once for each process. */
function residentMemory() {
  const table = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' });
  const processes = table
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));
  const below = (parent) =>
    processes.filter(([, ppid]) => ppid === parent).reduce((sum, [pid, , rss]) => sum + rss + below(pid), 0);
  return below(process.pid) / 1024;
}

/** Prints how long `work` took and the most memory that was in use meanwhile. Nothing is asserted about either. */
export async function measure(label, work) {
  let peak = 0;
  const timer = setInterval(() => {
    peak = Math.max(peak, residentMemory());
  }, 500);
  const start = performance.now();
  const result = await work().finally(() => clearInterval(timer));
  console.info(`${label}: ${((performance.now() - start) / 1000).toFixed(1)} s, peak ${Math.round(peak)} MiB`);
  return result;
}
