import { serveJobs } from '../pool.ts';
import { countWindow } from './tally.ts';

serveJobs(countWindow);
