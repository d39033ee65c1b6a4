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

  /** Only a call under way keeps Node running, so a program ends even if it never ends its threads. */
  readonly call: Connection<Offered>['call'] = (name, task, ...args) => {
    this.#thread.keepProgramAlive(++this.#callsUnderWay > 0);
    return this.#connection
      .call(name, task, ...args)
      .finally(() => this.#thread.keepProgramAlive(--this.#callsUnderWay > 0));
  };

  /** Stops the thread wherever it is. Calls under way reject. */
  end(): void {
    this.#connection.close();
  }
}
