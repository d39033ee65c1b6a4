import { describe } from 'vitest';
import { cpuEngines } from '../../../src/engines/cpu/engine.ts';
import { describeEngineCalls, describeEngineContract } from '../../support/engine-contract.ts';

describe('in the calling thread', () => describeEngineContract(cpuEngines()));

describe('on three threads', () =>
  describeEngineCalls(
    cpuEngines({ threads: 3 }, { leastCellsPerThread: 1, tallestSlab: 7, longestPass: 2, leastGapMs: 0 }),
  ));
