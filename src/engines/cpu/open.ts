import { checkWholeNumber } from '../../core/checks.ts';
import type { EngineFactory } from '../../core/engine.ts';
import { CONWAY } from '../../core/rule.ts';
import { createReferenceEngine } from '../reference/engine.ts';
import { cpuEngines } from './engine.ts';
import { compileKernel } from './kernel.ts';
import { type CpuOptions, checkThreads } from './options.ts';
import { Workbench } from './workbench.ts';

let runsKernels: Promise<boolean> | undefined;

/**
 * Makes CPU engines where it can, and reference engines where WebAssembly's SIMD is missing or a page's policy forbids
 * it, so that a caller who only needs an `Engine` gets one anywhere.
 */
export function openCpu(options: CpuOptions = {}): EngineFactory {
  checkThreads(options.threads);
  if (options.memoryLimit !== undefined) checkWholeNumber('The memory limit', options.memoryLimit, 1);
  return async (setup) => {
    runsKernels ??= tryKernel();
    return (await runsKernels) ? cpuEngines(options)(setup) : createReferenceEngine(setup);
  };
}

async function tryKernel(): Promise<boolean> {
  try {
    await Workbench.load(compileKernel(CONWAY));
    return true;
  } catch {
    return false;
  }
}
