/**
 * Any engine behind a port. The side that holds the engines runs `answerCalls(port, engineService(createEngine))`, and
 * the other side gets a factory from `remoteEngines(new Connection(port))`. Its engines keep the whole contract, so
 * code that uses one need not know where the cells are.
 */

import { checkOptions, isGiven } from '../../core/arguments.ts';
import { checkRule } from '../../core/checks.ts';
import type { BoardSetup, Engine, EngineFactory, FillOptions, StepOptions, Turnover } from '../../core/engine.ts';
import { setupOf, stepAndCount } from '../../core/engine.ts';
import {
  checkGeneration,
  checkSetupShape,
  checkStep,
  checkStepOptions,
  regionToRead,
  regionToWrite,
} from '../../core/engine-arguments.ts';
import { TorusLifeError } from '../../core/errors.ts';
import { checkSoup } from '../../core/soup.ts';
import { bandsOfPieces, type SparseEngine } from '../../core/sparse.ts';
import type { TaskOptions } from '../../core/task.ts';
import type { Connection, ServedTask } from './connection.ts';

/** An engine's fields, of which the caller's side keeps a copy. */
type EngineFields = Pick<Engine, keyof BoardSetup | 'kind' | 'renderer' | 'seams'>;

type Stream = 'bands' | 'bandsInPieces' | 'changesSinceMark';

interface EngineCall extends Pick<FillOptions, 'region'> {
  readonly method: Exclude<keyof SparseEngine, keyof EngineFields | Stream | 'stepAndCount' | 'dispose'>;
  /** The arguments that come before the method's options. None may be undefined, which would arrive as null. */
  readonly args: readonly unknown[];
  /** Whether a step is to send its turnovers, as partial results. */
  readonly isCounted: boolean;
}

/** The generation comes with an error too, because a step that fails may have gone part of the way. */
type EngineAnswer = { readonly generation: number } & ({ readonly result: unknown } | { readonly error: unknown });

/** A handle is the number by which later calls name an engine. */
export type EngineService = {
  createEngine(
    task: TaskOptions,
    setup: BoardSetup,
    options: object,
  ): Promise<EngineFields & { readonly handle: number }>;
  callEngine(task: ServedTask, handle: number, call: EngineCall): Promise<EngineAnswer>;
  streamEngine(task: TaskOptions, handle: number, method: Stream): AsyncIterable<unknown>;
  disposeEngine(task: TaskOptions, handle: number): void;
};

type Caller = Pick<Connection<EngineService>, 'call' | 'stream'>;

/** Holds the real engines, each until it is disposed. `options` are whatever the caller sends with a set-up. */
export function engineService(createEngine: (setup: BoardSetup, options: object) => Promise<Engine>): EngineService {
  const engines = new Map<number, Engine>();
  let lastHandle = 0;
  /** Only a caller who knows that the engine is sparse asks for what only such an engine has. */
  const lookUp = (handle: number): SparseEngine => {
    const engine = engines.get(handle);
    if (!engine) throw new TorusLifeError('This engine has been disposed.');
    return engine as SparseEngine;
  };
  return {
    async createEngine(_task, setup, options) {
      const engine = await createEngine(setup, options);
      const { kind, renderer, seams } = engine;
      engines.set(++lastHandle, engine);
      return { handle: lastHandle, ...setupOf(engine), kind, renderer, seams };
    },
    async callEngine({ sendPartial, ...task }, handle, { method, args, region, isCounted }) {
      const engine = lookUp(handle);
      const options = { ...task, region, onTurnovers: isCounted ? sendPartial : undefined };
      try {
        const result: unknown = await Reflect.apply(engine[method], engine, [...args, options]);
        return { result, generation: engine.generation };
      } catch (error) {
        return { error, generation: engine.generation };
      }
    },
    streamEngine: (task, handle, method) => lookUp(handle)[method](task),
    disposeEngine(_task, handle) {
      lookUp(handle).dispose();
      engines.delete(handle);
    },
  };
}

export function remoteEngines(connection: Caller): EngineFactory {
  return async (setup) => (await connect(connection, setup, {})).engine;
}

/** For a service whose engines are sparse. */
export async function remoteSparseEngine(
  connection: Caller,
  setup: BoardSetup,
  options: object,
): Promise<SparseEngine> {
  const { engine, call, stream } = await connect(connection, setup, options);
  const more: Omit<SparseEngine, Exclude<keyof Engine, 'bands'>> = {
    bands: (task) => bandsOfPieces(sparse, task),
    bandsInPieces: (task) => stream('bandsInPieces', task),
    changesSinceMark: (task) => stream('changesSinceMark', task),
    liveBox: async (region) => call('liveBox', [regionToRead(region, engine)]),
    readTree: ({ x, y }, level) => call('readTree', [{ x, y }, level]),
    writeTree: ({ x, y }, tree, part) => call('writeTree', [{ x, y }, tree, part]),
    mark: () => call('mark', []),
  };
  const sparse = Object.assign(engine, more);
  return sparse;
}

interface Connected {
  readonly engine: Engine;
  call<Result>(method: EngineCall['method'], args: unknown[], options?: FillOptions & StepOptions): Promise<Result>;
  stream<Item>(method: Stream, options?: TaskOptions): AsyncIterable<Item>;
}

/**
 * Callers may pass a whole board as a set-up, or a patch as a place, so only the fields that are meant are sent.
 * Arguments are checked on this side, since a wrong one might not survive the trip.
 */
async function connect(connection: Caller, setup: BoardSetup, engineOptions: object): Promise<Connected> {
  checkSetupShape(setup);
  const { handle, ...fields } = await connection.call('createEngine', {}, setupOf(setup), engineOptions);
  async function call<Result>(
    method: EngineCall['method'],
    args: unknown[],
    options: FillOptions & StepOptions = {},
  ): Promise<Result> {
    checkOptions(options);
    const region = isGiven(options.region) ? regionToRead(options.region, engine) : undefined;
    const { signal, onProgress, onTurnovers } = options;
    const task = { signal, onProgress, onPartial: (partial: unknown) => onTurnovers?.(partial as Turnover[]) };
    const isCounted = isGiven(onTurnovers);
    const answer = await connection.call('callEngine', task, handle, { method, args, region, isCounted });
    engine.generation = answer.generation;
    if ('error' in answer) throw signal?.reason ?? answer.error;
    return answer.result as Result;
  }
  async function* stream<Item>(method: Stream, options: TaskOptions = {}): AsyncIterable<Item> {
    checkOptions(options);
    yield* connection.stream('streamEngine', options, handle, method) as AsyncIterable<Item>;
  }
  const engine: { -readonly [Key in keyof Engine]: Engine[Key] } = {
    ...fields,
    async setRule(rule) {
      checkRule(rule);
      await call('setRule', [rule]);
      engine.rule = rule;
    },
    async setGeneration(generation) {
      checkGeneration(generation);
      await call('setGeneration', [generation]);
    },
    async step(generations = 1, options?) {
      // Only the far side knows the generation at which this step will start.
      checkStep(generations, { generation: 0 });
      checkStepOptions(options);
      await call('step', [generations], options);
    },
    stepAndCount: (options) => stepAndCount(engine, options),
    population: (options) => call('population', [], options),
    hash: (options) => call('hash', [], options),
    bands: (options) => stream('bands', options),
    read: async (region) => call('read', [regionToRead(region, engine)]),
    write: async (at, cells, mode = 'copy') => call('write', [regionToWrite(at, cells, mode, engine), cells, mode]),
    clear: (options) => call('clear', [], options),
    async randomize(soup, options) {
      checkSoup(soup);
      await call('randomize', [soup], options);
    },
    // This fails only if the board has gone already.
    dispose: () => void connection.call('disposeEngine', {}, handle).catch(() => undefined),
  };
  return { engine, call, stream };
}
