import type { TaskOptions } from '../../core/task.ts';
import type { StripLayout } from './layout.ts';
import { Strip } from './strip.ts';

/** A handle is the number by which calls name a strip. The caller chooses it. */
export type StripService = {
  createStrip(task: TaskOptions, handle: number, layout: StripLayout, edgeHeight: number): void;
  callStrip(task: TaskOptions, handle: number, method: keyof Strip, args: readonly unknown[]): unknown;
  disposeStrip(task: TaskOptions, handle: number): void;
};

/** Holds the strips of one worker, which may belong to several boards. */
export function stripService(): StripService {
  const strips = new Map<number, Strip>();
  return {
    createStrip: (_task, handle, layout, edgeHeight) => void strips.set(handle, new Strip(layout, edgeHeight)),
    callStrip: (task, handle, method, args) =>
      Reflect.apply(Strip.prototype[method], strips.get(handle), [task, ...args]),
    disposeStrip: (_task, handle) => void strips.delete(handle),
  };
}
