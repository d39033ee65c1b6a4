import type { Size } from '../core/geometry.ts';
import { stageOf, type TaskOptions } from '../core/task.ts';
import type { GpuDevice } from '../engines/gpu/device.ts';
import { timeCensus } from './census.ts';
import { cpuContenders } from './cpu-contenders.ts';
import { gpuContenders } from './gpu-contenders.ts';
import { timeHistory } from './history.ts';
import { DEFAULT_BENCHMARK_SIZE } from './method.ts';
import type { BenchmarkReport } from './report.ts';
import { timeContenders } from './rounds.ts';
import { timeSettling } from './settling.ts';
import { timeSweep } from './sweep.ts';

interface BenchmarkOptions extends TaskOptions {
  readonly size?: Size;
}

export async function runBenchmark(device: GpuDevice, options: BenchmarkOptions = {}): Promise<BenchmarkReport> {
  const { size = DEFAULT_BENCHMARK_SIZE, signal } = options;
  device.checkFits(size);
  // The race then falls in a warm-up, and the shader is timed as a long run would have it.
  device.timedCircuit.hurry();
  const contenders = [...gpuContenders(device, size, { signal }), ...cpuContenders(size, { signal })];
  const measurements = [
    ...(await timeContenders(contenders, stageOf(options, 0, 0.6))),
    ...(await timeSettling(device.createEngine, size, stageOf(options, 0.6, 0.75))),
  ];
  const history = await timeHistory(device.createEngine, size, signal);
  const census = await timeCensus(device.createEngine, size, stageOf(options, 0.8, 0.95));
  const sweep = await timeSweep(stageOf(options, 0.95, 1));
  return { renderer: device.renderer, circuit: device.timedCircuit.circuit, measurements, history, census, sweep };
}

/** The rows that need no GPU. */
export async function runCpuBenchmark(options: BenchmarkOptions = {}): Promise<BenchmarkReport> {
  const { size = DEFAULT_BENCHMARK_SIZE, signal } = options;
  const measurements = await timeContenders(cpuContenders(size, { signal }), stageOf(options, 0, 0.9));
  const sweep = await timeSweep(stageOf(options, 0.9, 1));
  return { renderer: null, circuit: null, measurements, history: null, census: null, sweep };
}
