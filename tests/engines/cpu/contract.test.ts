import { describe } from 'vitest';
import { cpuEngines, createCpuEngine } from '../../../src/engines/cpu/engine.ts';
import { describeEngineCalls, describeEngineContract } from '../../support/engine-contract.ts';

describe('in the calling thread', () => describeEngineContract(createCpuEngine));

describe('on three threads', () =>
  describeEngineCalls(cpuEngines({ threads: 3 }, { leastCellsPerThread: 1, tallestSlab: 7, longestPass: 2 })));
