import { serveJobs } from '../pool.ts';
import { runSoups } from './soups.ts';

serveJobs(runSoups);
