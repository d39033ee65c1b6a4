import { describe } from 'vitest';
import { localHashLifeEngines } from '../../../src/engines/hashlife/engine.ts';
import { openHashLife } from '../../../src/engines/hashlife/open.ts';
import { describeEngineCalls, describeEngineContract } from '../../support/engine-contract.ts';

describe('in the calling thread', () => describeEngineContract(localHashLifeEngines(), { holdsAnySize: true }));

describe('in a thread of its own', () => describeEngineCalls(openHashLife(), { holdsAnySize: true }));
