import { afterAll } from 'vitest';
import { GpuDevice } from '../../../src/engines/gpu/device.ts';
import { describeEngineContract } from '../../support/engine-contract.ts';

const device = new GpuDevice();
afterAll(() => device.dispose());

describeEngineContract(device.createEngine);
