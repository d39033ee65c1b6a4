import type { Patch } from '../../core/board.ts';
import type { BoardSetup, Engine, EngineFactory, FillOptions } from '../../core/engine.ts';
import { TorusLifeError } from '../../core/errors.ts';
import type { TaskOptions } from '../../core/task.ts';

/** What a caller needs to know of a new engine. The handle names the engine in later calls. */
export interface EngineFacts extends Pick<Engine, 'kind' | 'renderer' | 'seams'> {
  readonly handle: number;
}

export interface EngineCall extends Pick<FillOptions, 'region'> {
  readonly method: Exclude<keyof Engine, keyof BoardSetup | keyof EngineFacts | 'bands' | 'dispose'>;
  /** The arguments that come before the method's options. */
  readonly args: readonly unknown[];
}

/** The generation comes with an error too, because a step that fails may have gone part of the way. */
type EngineAnswer = { readonly generation: number } & ({ readonly result: unknown } | { readonly error: unknown });

export type EngineService = {
  createEngine(task: TaskOptions, setup: BoardSetup): Promise<EngineFacts>;
  callEngine(task: TaskOptions, handle: number, call: EngineCall): Promise<EngineAnswer>;
  readBands(task: TaskOptions, handle: number): AsyncIterable<Patch>;
  disposeEngine(task: TaskOptions, handle: number): void;
};

/** The far side of `remoteEngines`: it holds the real engines, each until it is disposed. */
export function engineService(createEngine: EngineFactory): EngineService {
  const engines = new Map<number, Engine>();
  let lastHandle = 0;
  const lookUp = (handle: number): Engine => {
    const engine = engines.get(handle);
    if (!engine) throw new TorusLifeError('This engine has been disposed.');
    return engine;
  };
  return {
    async createEngine(_task, setup): Promise<EngineFacts> {
      const engine = await createEngine(setup);
      engines.set(++lastHandle, engine);
      return { handle: lastHandle, kind: engine.kind, renderer: engine.renderer, seams: engine.seams };
    },
    async callEngine(task, handle, { method, args, region }): Promise<EngineAnswer> {
      const engine = lookUp(handle);
      try {
        const result: unknown = await Reflect.apply(engine[method], engine, [...args, { ...task, region }]);
        return { result, generation: engine.generation };
      } catch (error) {
        return { error, generation: engine.generation };
      }
    },
    readBands: (task, handle) => lookUp(handle).bands(task),
    disposeEngine(_task, handle): void {
      lookUp(handle).dispose();
      engines.delete(handle);
    },
  };
}
