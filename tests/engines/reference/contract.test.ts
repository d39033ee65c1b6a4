import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { describeEngineContract } from '../../support/engine-contract.ts';

describeEngineContract(createReferenceEngine);
