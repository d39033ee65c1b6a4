import { DEFAULT_BENCHMARK_SIZE } from '../../bench/method.ts';
import { type BenchmarkReport, describeBenchmark } from '../../bench/report.ts';
import { checkBoardSize } from '../../core/checks.ts';
import type { Size } from '../../core/geometry.ts';
import { timeBgolly } from '../bgolly-timing.ts';
import { checkLeastMemory, openHeadlessGpu } from '../browser/gpu.ts';
import { print, printJson, withProgress } from '../terminal.ts';

interface BenchOptions {
  readonly size?: Size;
  readonly memory: number;
  readonly json?: boolean;
}

export async function bench({ size = DEFAULT_BENCHMARK_SIZE, memory, json }: BenchOptions): Promise<void> {
  checkBoardSize(size);
  checkLeastMemory(size, memory);
  const { page, createEngine } = await openHeadlessGpu(memory);
  const own = await withProgress('Measuring', (task) => page.call('benchmark', task, size));
  const golly = await withProgress('Measuring bgolly', (task) => timeBgolly(size, createEngine, task));
  const report: BenchmarkReport = { ...own, measurements: [...own.measurements, ...golly] };
  if (json) printJson(report);
  else print(...describeBenchmark(report));
  page.close();
}
