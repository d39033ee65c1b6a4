/**
 * Threads in a page and in Node. One bundle serves both, so Node's modules are asked for at run time, never imported.
 */
import { type Port, threadPort } from '../remote/port.ts';

export interface PlatformThread {
  readonly port: Port;
  /** Node waits for a thread before it ends, unless told otherwise. A page never does. */
  keepProgramAlive(keeps: boolean): void;
  end(): void;
}

export function nodeThreads(): typeof import('node:worker_threads') | undefined {
  return globalThis.process?.getBuiltinModule?.('node:worker_threads');
}

export function countCores(): number {
  const inNode = globalThis.process?.getBuiltinModule?.('node:os').availableParallelism();
  return inNode ?? globalThis.navigator?.hardwareConcurrency ?? 1;
}

/** The script is text, not a file, so it is still there after a user's bundler has packed the library. */
export function startThread(script: string, onError: (error: unknown) => void): PlatformThread {
  const node = nodeThreads();
  if (node) {
    const worker = new node.Worker(script, { eval: true, execArgv: [] }).on('error', onError);
    const { send } = threadPort({
      postMessage: (message, options) => worker.postMessage(message, options?.transfer as ArrayBuffer[]),
      onmessage: null,
    });
    return {
      port: { send, listen: (receive) => worker.on('message', receive) },
      keepProgramAlive: (keeps) => (keeps ? worker.ref() : worker.unref()),
      end: () => void worker.terminate(),
    };
  }
  const address = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  const worker = Object.assign(new Worker(address), { onerror: onError });
  return {
    port: threadPort(worker),
    keepProgramAlive: () => undefined,
    end(): void {
      worker.terminate();
      URL.revokeObjectURL(address);
    },
  };
}
