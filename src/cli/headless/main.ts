/** The page that the command opens in a headless browser. It does for the command what only a browser can do. */
import { runBenchmark } from '../../bench/benchmark.ts';
import type { BenchmarkReport } from '../../bench/report.ts';
import type { Size } from '../../core/geometry.ts';
import type { TaskOptions } from '../../core/task.ts';
import { GpuDevice } from '../../engines/gpu/device.ts';
import { answerCalls } from '../../engines/remote/connection.ts';
import { engineService } from '../../engines/remote/engine.ts';
import { socketPort } from '../../engines/remote/port.ts';
import type { PicturePlan } from '../../formats/pictures/plan.ts';
import { WebmEncoder } from './webm-encoder.ts';

// A command opens at most one device and writes at most one video.
let device: GpuDevice;
let video: WebmEncoder;

const service = {
  /** Must come before any engine or benchmark. Gives the WebGL renderer string. */
  async openDevice(_task: TaskOptions, memoryLimit: number): Promise<string> {
    device = new GpuDevice({ memoryLimit });
    // A driver that does not work may still give a context, and lose it at the first use.
    await device.context.finish();
    return device.renderer;
  },
  ...engineService((setup) => device.createEngine(setup)),
  benchmark: (task: TaskOptions, size: Size): Promise<BenchmarkReport> => runBenchmark(device, { ...task, size }),

  startVideo(_task: TaskOptions, plan: PicturePlan): void {
    video = new WebmEncoder(plan);
  },
  addFrame: (_task: TaskOptions, pixels: Uint8Array): Promise<void> => video.add(pixels),
  finishVideo: (): Promise<Uint8Array[]> => video.finish(),
};

export type HeadlessService = typeof service;

answerCalls(socketPort(new WebSocket(location.href.replace(/^http/, 'ws'))), service);
