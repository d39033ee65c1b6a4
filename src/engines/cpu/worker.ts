/** What each of the CPU engine's threads runs, in a page or in Node. */
import { serveInThread } from './service-thread.ts';
import { stripService } from './strip-service.ts';

serveInThread(stripService());
