import { runBenchmark } from '../../bench/benchmark.ts';
import type { BenchmarkReport } from '../../bench/report.ts';
import type { Patch } from '../../core/board.ts';
import type { BoardSetup, Engine } from '../../core/engine.ts';
import type { Rect, Size } from '../../core/geometry.ts';
import type { TaskOptions } from '../../core/task.ts';
import { GpuDevice } from '../../engines/gpu/device.ts';
import type { PicturePlan } from '../../formats/pictures/plan.ts';
import { Video } from './video.ts';

export type EngineMethod = Exclude<keyof Engine, keyof BoardSetup | 'kind' | 'renderer' | 'seams' | 'bands'>;

/** Names an object that stays in the page. The type only keeps handles of different kinds apart. */
export type Handle<Kept> = number & { readonly of?: Kept };

export type DeviceHandle = Handle<GpuDevice>;

export interface EngineFacts extends Pick<Engine, 'renderer' | 'seams'> {
  readonly handle: Handle<Engine>;
}

const kept: unknown[] = [];

function keep<Kept>(object: Kept): Handle<Kept> {
  return kept.push(object) - 1;
}

function lookUp<Kept>(handle: Handle<Kept>): Kept {
  return kept[handle] as Kept;
}

/** What the command can call. Every function takes the call's signal and progress first. */
export const service = {
  async openDevice(_task: TaskOptions, memoryLimit: number): Promise<{ handle: DeviceHandle; renderer: string }> {
    const device = new GpuDevice({ memoryLimit });
    // A driver that does not work may still give a context, and lose it at the first use.
    await device.context.finish();
    return { handle: keep(device), renderer: device.renderer };
  },

  async createEngine(_task: TaskOptions, device: DeviceHandle, setup: BoardSetup): Promise<EngineFacts> {
    const engine: Engine = await lookUp(device).createEngine(setup);
    return { handle: keep(engine), renderer: engine.renderer, seams: engine.seams };
  },

  /** The task and the region together are the method's last argument. */
  useEngine(
    task: TaskOptions,
    handle: Handle<Engine>,
    method: EngineMethod,
    args: readonly unknown[],
    region: Rect | null,
  ): unknown {
    const engine = lookUp(handle);
    return Reflect.apply(engine[method], engine, [...args, { ...task, region: region ?? undefined }]);
  },

  generationOf(_task: TaskOptions, engine: Handle<Engine>): number {
    return lookUp(engine).generation;
  },

  openBands(_task: TaskOptions, engine: Handle<Engine>): Handle<AsyncIterator<Patch>> {
    return keep(lookUp(engine).bands()[Symbol.asyncIterator]());
  },

  nextBand(_task: TaskOptions, bands: Handle<AsyncIterator<Patch>>): Promise<IteratorResult<Patch>> {
    return lookUp(bands).next();
  },

  benchmark(task: TaskOptions, device: DeviceHandle, size: Size): Promise<BenchmarkReport> {
    return runBenchmark(lookUp(device), { ...task, size });
  },

  startVideo(_task: TaskOptions, plan: PicturePlan): Handle<Video> {
    return keep(new Video(plan));
  },

  addFrame(_task: TaskOptions, video: Handle<Video>, pixels: Uint8Array): Promise<void> {
    return lookUp(video).add(pixels);
  },

  finishVideo(_task: TaskOptions, video: Handle<Video>): Promise<Uint8Array[]> {
    return lookUp(video).finish();
  },
};

export type Service = typeof service;
