/** Turns `--engine`, `--threads` and `--memory` into engines. */

import type { Engine, EngineFactory } from '../core/engine.ts';
import { DeviceError } from '../core/errors.ts';
import type { Size } from '../core/geometry.ts';
import { NO_KERNELS } from '../engines/cpu/engine.ts';
import { runsKernels } from '../engines/cpu/kernel.ts';
import { openCpu } from '../engines/cpu/open.ts';
import type { CpuOptions } from '../engines/cpu/options.ts';
import { openHashLife } from '../engines/hashlife/open.ts';
import { createReferenceEngine, MAX_REFERENCE_CELLS } from '../engines/reference/engine.ts';
import { openHeadlessGpu } from './browser/gpu.ts';
import { type HeadlessPage, openHeadlessPage } from './browser/page.ts';
import { asksForGpu, type EngineOptions } from './run/options.ts';
import { report } from './terminal.ts';

/** Scripts depend on these fields. */
export interface EngineUsed extends Pick<Engine, 'renderer'> {
  readonly engine: Engine['kind'] | 'reference' | 'hashlife';
}

export interface ChosenEngine {
  readonly createEngine: EngineFactory;
  readonly used: EngineUsed;
  /** The browser, if one was started. */
  readonly page?: HeadlessPage;
}

/** `needsBrowser` asks for one even if the engine does not. */
export async function chooseEngine(size: Size, options: EngineOptions, needsBrowser = false): Promise<ChosenEngine> {
  if (!asksForGpu(options)) {
    return { ...chooseOnCpu(size, options), page: needsBrowser ? await openHeadlessPage() : undefined };
  }
  try {
    const { createEngine, page, renderer } = await openHeadlessGpu(options.memory);
    return { createEngine, page, used: { engine: 'gpu', renderer } };
  } catch (error) {
    if (options.engine === 'gpu' || needsBrowser || !(error instanceof DeviceError)) throw error;
    report('notice', `Using the CPU engine. ${error.message}`);
    return chooseOnCpu(size, options);
  }
}

/** Scripts may give a small --memory that is meant for the GPU, so it never refuses a board that the reference holds. */
export function cpuOptionsFor({ width, height }: Size, { threads, memory }: EngineOptions): CpuOptions {
  return { threads, memoryLimit: width * height > MAX_REFERENCE_CELLS ? memory : undefined };
}

export function describeEngine({ engine, renderer }: EngineUsed): string {
  return { gpu: `GPU, ${renderer}`, cpu: 'CPU', reference: 'CPU reference', hashlife: 'HashLife' }[engine];
}

function chooseOnCpu(size: Size, options: EngineOptions): ChosenEngine {
  if (options.engine === 'reference') {
    return { createEngine: createReferenceEngine, used: { engine: 'reference', renderer: null } };
  }
  if (options.engine === 'hashlife') {
    return {
      createEngine: openHashLife({ memoryLimit: options.memory }),
      used: { engine: 'hashlife', renderer: null },
    };
  }
  if (!runsKernels()) report('notice', `Using the reference engine, which is much slower. ${NO_KERNELS}`);
  return { createEngine: openCpu(cpuOptionsFor(size, options)), used: { engine: 'cpu', renderer: null } };
}
