/** What a HashLife engine's thread runs, in a page or in Node. */
import { serveInThread } from '../cpu/service-thread.ts';
import { engineService } from '../remote/engine.ts';
import { localHashLifeEngines } from './engine.ts';

serveInThread(engineService((setup, options) => localHashLifeEngines(options)(setup)));
