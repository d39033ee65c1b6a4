import type { JumpTimings } from '../../bench/jumps.ts';
import { DEFAULT_BENCHMARK_SIZE } from '../../bench/method.ts';
import { type BenchmarkReport, describeBenchmark, describeJumps } from '../../bench/report.ts';
import { checkBoardSize } from '../../core/checks.ts';
import type { Size } from '../../core/geometry.ts';
import { timeBgolly } from '../bgolly-timing.ts';
import { checkLeastMemory, openHeadlessGpu } from '../browser/gpu.ts';
import { timeJumps } from '../jump-timing.ts';
import { print, printJson, withProgress } from '../terminal.ts';

interface BenchOptions {
  readonly size?: Size;
  readonly memory?: number;
  readonly onlyJumps?: boolean;
  readonly json?: boolean;
}

export async function bench({ size = DEFAULT_BENCHMARK_SIZE, memory, onlyJumps, json }: BenchOptions): Promise<void> {
  checkBoardSize(size);
  const isShort = Math.max(size.width, size.height) < DEFAULT_BENCHMARK_SIZE.width;
  const measureJumps = (): Promise<JumpTimings> =>
    withProgress('Measuring HashLife', (task) => timeJumps(isShort, task));
  if (onlyJumps) {
    const jumps = await measureJumps();
    return json ? printJson({ jumps }) : print(...describeJumps(jumps));
  }
  checkLeastMemory(size, memory);
  const { page, createEngine } = await openHeadlessGpu(memory);
  const own = await withProgress('Measuring', (task) => page.call('benchmark', task, size));
  const golly = await withProgress('Measuring bgolly', (task) => timeBgolly(size, createEngine, task));
  page.close();
  const measurements = [...own.measurements, ...golly];
  const report: BenchmarkReport = { ...own, measurements, jumps: await measureJumps() };
  if (json) printJson(report);
  else print(...describeBenchmark(report));
}
