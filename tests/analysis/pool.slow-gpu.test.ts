import { testPool } from './pool-contract.ts';

testPool(globalThis);
