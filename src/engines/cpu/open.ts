import { checkWholeNumber } from '../../core/checks.ts';
import type { EngineFactory } from '../../core/engine.ts';
import { createReferenceEngine } from '../reference/engine.ts';
import { cpuEngines } from './engine.ts';
import { runsKernels } from './kernel.ts';
import { type CpuOptions, checkThreads } from './options.ts';

/**
 * Makes CPU engines where it can, and reference engines where WebAssembly's SIMD is missing or a page's policy forbids
 * it, so that a caller who only needs an `Engine` gets one anywhere.
 */
export function openCpu(options: CpuOptions = {}): EngineFactory {
  checkThreads(options.threads);
  if (options.memoryLimit !== undefined) checkWholeNumber('The memory limit', options.memoryLimit, 1);
  return runsKernels() ? cpuEngines(options) : createReferenceEngine;
}
