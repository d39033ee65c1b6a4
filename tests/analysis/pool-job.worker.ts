import { serveJobs } from '../../src/analysis/pool.ts';
import { doJob } from './pool-job.ts';

serveJobs(doJob);
