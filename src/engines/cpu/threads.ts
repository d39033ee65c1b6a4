/**
 * Gives each strip of a board a thread. A static host cannot allow shared memory, so a thread owns its strip, and is
 * reached by messages. All boards share one set of threads, and a thread ends when it holds no strip.
 */
import type { Rect } from '../../core/geometry.ts';
import type { TaskOptions } from '../../core/task.ts';
import type { CpuLayout, StripLayout } from './layout.ts';
import { ServiceThread } from './service-thread.ts';
import { Strip } from './strip.ts';
import type { StripService } from './strip-service.ts';
import workerScript from './worker.ts?script';

type Arguments<Method> = Method extends (task: TaskOptions, ...rest: infer Rest) => unknown ? Rest : never;

/** A strip, wherever it is. Calls start in the order they were made. */
export interface HeldStrip {
  area: Rect;
  call<Name extends keyof Strip>(
    method: Name,
    task: TaskOptions,
    ...args: Arguments<Strip[Name]>
  ): Promise<Awaited<ReturnType<Strip[Name]>>>;
  dispose(): void;
}

const threads: (StripThread | undefined)[] = [];
let lastHandle = 0;

/** A lone strip stays in the calling thread. So do all, where a page's policy or Node's permissions forbid workers. */
export async function holdStrips({ strips, longestPass }: CpuLayout): Promise<HeldStrip[]> {
  if (strips.length > 1) {
    const outcomes = await Promise.allSettled(
      strips.map(async (strip, index) => {
        if (!threads[index]?.isUsable) threads[index] = new StripThread(workerScript);
        return threads[index].hold(strip, longestPass);
      }),
    );
    const held = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []));
    if (held.length === strips.length) return held;
    for (const strip of held) strip.dispose();
  }
  return strips.map((strip) => holdHere(strip, longestPass));
}

function holdHere(layout: StripLayout, edgeHeight: number): HeldStrip {
  let strip: Strip | undefined = new Strip(layout, edgeHeight);
  return {
    area: layout.area,
    call: async (method, task, ...args) => Reflect.apply(Strip.prototype[method], strip, [task, ...args]),
    dispose(): void {
      strip = undefined;
    },
  };
}

class StripThread extends ServiceThread<StripService> {
  #strips = 0;

  async hold(layout: StripLayout, edgeHeight: number): Promise<HeldStrip> {
    const handle = ++lastHandle;
    this.#strips++;
    await this.call('createStrip', {}, handle, layout, edgeHeight);
    return {
      area: layout.area,
      call: (method, task, ...args) => this.call('callStrip', task, handle, method, args) as Promise<never>,
      dispose: (): void => {
        if (--this.#strips === 0) this.end();
        // This fails only if the thread has gone already.
        else this.call('disposeStrip', {}, handle).catch(() => undefined);
      },
    };
  }
}
