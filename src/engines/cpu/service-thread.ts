/** A thread that runs a script, and the calls that are made to it. Both ends work in a page and in Node. */
import { DeviceError } from '../../core/errors.ts';
import { answerCalls, Connection, type Service } from '../remote/connection.ts';
import { type Thread, threadPort } from '../remote/port.ts';
import { nodeThreads, type PlatformThread, startThread } from './platform.ts';

/** All that the script of a `ServiceThread` needs to call. */
export function serveInThread(service: Service): void {
  answerCalls(threadPort((nodeThreads()?.parentPort ?? globalThis) as Thread), service);
}

/** Where threads are forbidden, either making one throws or its first call rejects. */
export class ServiceThread<Offered extends Service> {
  isUsable = true;

  readonly #thread: PlatformThread;
  readonly #connection: Connection<Offered>;
  #callsUnderWay = 0;

  constructor(script: string) {
    this.#thread = startThread(script, (cause) =>
      this.#connection.close(new DeviceError('A thread on the CPU failed, perhaps for lack of memory.', { cause })),
    );
    this.#connection = new Connection(this.#thread.port, () => {
      this.isUsable = false;
      this.#thread.end();
    });
  }

  readonly call: Connection<Offered>['call'] = (name, task, ...args) =>
    this.#waitFor(this.#connection.call(name, task, ...args));

  readonly stream: Connection<Offered>['stream'] = (name, task, ...args) =>
    this.#keepingAlive(this.#connection.stream(name, task, ...args));

  /** Stops the thread wherever it is. Calls that are under way or made later reject, with `reason` if it is given. */
  end(reason?: Error): void {
    this.#connection.close(reason);
  }

  /** Only the wait for an item counts as a call, since the caller may never ask for the next. */
  async *#keepingAlive<Item>(items: AsyncGenerator<Item>): AsyncGenerator<Item> {
    try {
      for (let next = await this.#waitFor(items.next()); !next.done; next = await this.#waitFor(items.next())) {
        yield next.value;
      }
    } finally {
      await items.return(undefined);
    }
  }

  /** Only a call under way keeps Node running, so a program ends even if it never ends its threads. */
  #waitFor<Result>(answer: Promise<Result>): Promise<Result> {
    this.#thread.keepProgramAlive(++this.#callsUnderWay > 0);
    return answer.finally(() => this.#thread.keepProgramAlive(--this.#callsUnderWay > 0));
  }
}
