import type { App } from '../../app.ts';
import { addCpuBadge } from './cpu-badge.ts';
import { Recovery } from './recovery.ts';

/** Keeps the page going when the GPU is lost or computes wrongly, and says so for as long as it runs on the CPU. */
export function install(app: App): void {
  new Recovery(app);
  addCpuBadge(app);
}
