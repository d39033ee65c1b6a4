/**
 * Any engine behind a port. The side that holds the engines runs `answerCalls(port, engineService(createEngine))`, and
 * the other side gets a factory from `remoteEngines(new Connection(port))`. Its engines keep the whole contract, so
 * code that uses one need not know where the cells are.
 */
import type { Bitmap, WriteMode } from '../../core/bitmap.ts';
import type { Patch } from '../../core/board.ts';
import type { BoardSetup, Engine, EngineFactory, FillOptions, Turnover } from '../../core/engine.ts';
import type { Point, Rect } from '../../core/geometry.ts';
import { CONWAY, type Rule } from '../../core/rule.ts';
import type { Soup } from '../../core/soup.ts';
import type { TaskOptions } from '../../core/task.ts';
import type { Connection } from './connection.ts';
import type { EngineCall, EngineFacts, EngineService } from './service.ts';

export function remoteEngines(connection: Connection<EngineService>): EngineFactory {
  return async ({ width, height, rule = CONWAY, generation = 0 }: BoardSetup): Promise<Engine> => {
    const setup = { width, height, rule, generation };
    return new RemoteEngine(connection, setup, await connection.call('createEngine', {}, setup));
  };
}

class RemoteEngine implements Engine {
  readonly kind: Engine['kind'];
  readonly renderer: string | null;
  readonly seams: readonly Point[];
  readonly width: number;
  readonly height: number;
  rule: Rule;
  generation: number;

  readonly #connection: Connection<EngineService>;
  readonly #handle: number;

  constructor(connection: Connection<EngineService>, setup: Required<BoardSetup>, facts: EngineFacts) {
    this.#connection = connection;
    this.#handle = facts.handle;
    this.kind = facts.kind;
    this.renderer = facts.renderer;
    this.seams = facts.seams;
    this.width = setup.width;
    this.height = setup.height;
    this.rule = setup.rule;
    this.generation = setup.generation;
  }

  async setRule(rule: Rule): Promise<void> {
    await this.#call('setRule', [rule]);
    this.rule = rule;
  }

  setGeneration(generation: number): Promise<void> {
    return this.#call('setGeneration', [generation]);
  }

  step(generations = 1, options?: TaskOptions): Promise<void> {
    return this.#call('step', [generations], options);
  }

  stepAndCount(options?: TaskOptions): Promise<Turnover> {
    return this.#call('stepAndCount', [], options);
  }

  population(options?: TaskOptions): Promise<number> {
    return this.#call('population', [], options);
  }

  hash(options?: TaskOptions): Promise<string> {
    return this.#call('hash', [], options);
  }

  bands(options: TaskOptions = {}): AsyncIterable<Patch> {
    return this.#connection.stream('readBands', options, this.#handle);
  }

  // Only the coordinates are sent, since a caller may pass a whole patch as the place.
  read({ x, y, width, height }: Rect): Promise<Bitmap> {
    return this.#call('read', [{ x, y, width, height }]);
  }

  write({ x, y }: Point, cells: Bitmap, mode: WriteMode = 'copy'): Promise<void> {
    return this.#call('write', [{ x, y }, cells, mode]);
  }

  clear(options?: FillOptions): Promise<void> {
    return this.#call('clear', [], options);
  }

  randomize(soup: Soup, options?: FillOptions): Promise<void> {
    return this.#call('randomize', [soup], options);
  }

  dispose(): void {
    // The call fails only if the board has gone already.
    this.#connection.call('disposeEngine', {}, this.#handle).catch(() => undefined);
  }

  async #call<Result>(method: EngineCall['method'], args: unknown[], options: FillOptions = {}): Promise<Result> {
    const call = { method, args, region: options.region };
    const answer = await this.#connection.call('callEngine', options, this.#handle, call);
    this.generation = answer.generation;
    if ('error' in answer) throw options.signal?.reason ?? answer.error;
    return answer.result as Result;
  }
}
