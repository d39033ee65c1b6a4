/**
 * Calls functions that run behind a port. birpc pairs each call with its answer. This file adds what long work needs:
 * the caller's signal and progress reach the function as if it were local, and a generator's items come one by one.
 * Comlink would not do, since it passes a callback as a MessagePort, which cannot cross a socket.
 */
import { type BirpcOptions, type BirpcReturn, createBirpc } from 'birpc';
import { TorusLifeError } from '../../core/errors.ts';
import type { TaskOptions } from '../../core/task.ts';
import { type Port, receiveMessages, sendMessage } from './port.ts';

/** A call's signal and progress, as the function that is called gets them. */
export interface ServedTask extends TaskOptions {
  /** Sends part of a result to the caller's `onPartial` without waiting. It arrives before the call's answer. */
  sendPartial(partial: unknown): void;
}

/** The functions that one side offers to the other. */
export type Service = Record<string, (task: ServedTask, ...args: never[]) => unknown>;

type Arguments<Offered> = Offered extends (task: ServedTask, ...args: infer Rest) => unknown ? Rest : never;
type Item<Offered> = Offered extends (...args: never[]) => AsyncIterable<infer Each> ? Each : never;

/** What the caller says to the service's side. */
interface Requests {
  start(id: number, name: string, args: readonly unknown[]): Promise<unknown>;
  cancel(id: number): void;
}

/** What the service's side says while a call is under way. */
interface Reports {
  progress(id: number, fraction: number): void;
  partial(id: number, partial: unknown): void;
  /** Resolves when the caller has taken the item, and rejects if it wants no more. */
  item(id: number, item: unknown): Promise<void> | undefined;
}

interface CallOptions extends TaskOptions {
  readonly onPartial?: (partial: unknown) => void;
  readonly onItem?: (item: unknown) => Promise<void>;
}

/** Offers `service` to the `Connection` at the port's other end. */
export function answerCalls(port: Port, service: Service): void {
  const running = new Map<number, AbortController>();
  const requests: Requests = {
    async start(id, name, args): Promise<unknown> {
      const controller = new AbortController();
      const onProgress = (fraction: number): void => void caller.progress.asEvent(id, fraction);
      const sendPartial = (partial: unknown): void => void caller.partial.asEvent(id, partial);
      running.set(id, controller);
      try {
        const task: ServedTask = { signal: controller.signal, onProgress, sendPartial };
        const result: unknown = await Reflect.apply(service[name] as Service[string], service, [task, ...args]);
        if (!(Symbol.asyncIterator in Object(result))) return result;
        for await (const item of result as AsyncIterable<unknown>) await caller.item(id, item);
        return undefined;
      } finally {
        running.delete(id);
      }
    },
    cancel: (id) => running.get(id)?.abort(),
  };
  const caller = createBirpc<Reports, Requests>(requests, birpcOptions(port));
}

/** The caller's end of a port. Calls start in the order they were made. */
export class Connection<Offered extends Service> {
  readonly #rpc: BirpcReturn<Requests, Reports>;
  readonly #calls = new Map<number, CallOptions>();
  readonly #onClose: (() => void) | undefined;
  readonly #closed = new AbortController();
  #lastId = 0;

  /** `onClose` ends the worker or process that is behind the port. */
  constructor(port: Port, onClose?: () => void) {
    const reports: Reports = {
      progress: (id, fraction) => this.#calls.get(id)?.onProgress?.(fraction),
      partial: (id, partial) => this.#calls.get(id)?.onPartial?.(partial),
      item: (id, item) => this.#calls.get(id)?.onItem?.(item),
    };
    this.#rpc = createBirpc<Requests, Reports>(reports, birpcOptions(port));
    this.#onClose = onClose;
  }

  call<Name extends keyof Offered & string>(
    name: Name,
    task: Omit<CallOptions, 'onItem'>,
    ...args: Arguments<Offered[Name]>
  ): Promise<Awaited<ReturnType<Offered[Name]>>> {
    return this.#start(name, task, args) as Promise<Awaited<ReturnType<Offered[Name]>>>;
  }

  /** Calls a generator. It makes each item while the one before is in use here, and gets no further ahead. */
  async *stream<Name extends keyof Offered & string>(
    name: Name,
    task: TaskOptions,
    ...args: Arguments<Offered[Name]>
  ): AsyncGenerator<Item<Offered[Name]>> {
    const { readable, writable } = new TransformStream<unknown, Item<Offered[Name]>>();
    const [reader, writer] = [readable.getReader(), writable.getWriter()];
    const ended = this.#start(name, { ...task, onItem: (item) => writer.write(item) }, args);
    // A failure is thrown below, after the items that came before it.
    ended.finally(() => writer.close()).catch(() => undefined);
    try {
      for (let next = await reader.read(); !next.done; next = await reader.read()) {
        task.signal?.throwIfAborted();
        yield next.value;
      }
      await ended;
    } finally {
      await reader.cancel(new Error('The caller wants no more items.'));
    }
  }

  /** Calls that are under way or made later reject with `reason`. Otherwise they would wait on a dead worker. */
  close(reason: unknown = new TorusLifeError('The connection to the engine has been closed.')): void {
    if (this.#closed.signal.aborted) return;
    this.#closed.abort(reason);
    this.#rpc.$rejectPendingCalls(({ reject }) => reject(reason));
    this.#onClose?.();
  }

  async #start(name: string, options: CallOptions, args: readonly unknown[]): Promise<unknown> {
    const { signal } = options;
    this.#closed.signal.throwIfAborted();
    signal?.throwIfAborted();
    const id = ++this.#lastId;
    const cancel = (): void => void this.#rpc.cancel.asEvent(id);
    // A callback that throws ends the call, as it would if the function ran here.
    const thrown: unknown[] = [];
    const guard =
      <Value>(callback?: (value: Value) => void) =>
      (value: Value): void => {
        try {
          callback?.(value);
        } catch (error) {
          if (thrown.push(error) === 1) cancel();
        }
      };
    this.#calls.set(id, { ...options, onProgress: guard(options.onProgress), onPartial: guard(options.onPartial) });
    signal?.addEventListener('abort', cancel);
    try {
      const result = await this.#rpc.start(id, name, args);
      if (thrown.length > 0) throw thrown[0];
      return result;
    } catch (error) {
      throw thrown[0] ?? signal?.reason ?? error;
    } finally {
      this.#calls.delete(id);
      signal?.removeEventListener('abort', cancel);
    }
  }
}

function birpcOptions(port: Port): Pick<BirpcOptions, 'post' | 'on' | 'timeout'> {
  return {
    post: (message) => sendMessage(port, message),
    on: (receive) => receiveMessages(port, receive),
    // One call may step for hours.
    timeout: -1,
  };
}
