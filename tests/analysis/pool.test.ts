import nodeThreads from 'node:worker_threads';
import { testPool } from './pool-contract.ts';

testPool(nodeThreads);
