/** What each of the CPU engine's threads runs, in a page or in Node. */
import { answerCalls } from '../remote/connection.ts';
import { type Thread, threadPort } from '../remote/port.ts';
import { nodeThreads } from './platform.ts';
import { stripService } from './strip-service.ts';

answerCalls(threadPort((nodeThreads()?.parentPort ?? globalThis) as Thread), stripService());
