/** What can make the page leave a GPU that it has, and what the next visit remembers of it. */
import { selfTest } from '../analysis/comparison/self-test.ts';
import { isDeviceRefusal } from '../core/errors.ts';
import type { Gpu } from './device.ts';
import type { Settings } from './services/settings.ts';

export const LOST_FOR_GOOD = 'The browser took the GPU away and did not give it back.';

const TROUBLES = ['none', 'wrong-driver', 'lost-at-start'] as const;
type Trouble = (typeof TROUBLES)[number];

export function rememberedTrouble(settings: Settings): { value: Trouble } {
  return settings.choice('gpuTrouble', 'none', TROUBLES);
}

/** Null if the driver passes the self-test, and otherwise a sentence on how it failed. A lost context rejects. */
export async function faultOfDriver({ createEngine, name }: Gpu): Promise<string | null> {
  try {
    const problem = await selfTest(createEngine);
    return problem && `This graphics driver computes wrongly: ${problem}. It is ${name}.`;
  } catch (error) {
    if (isDeviceRefusal(error)) return `This graphics driver could not run a small test board. It is ${name}.`;
    throw error;
  }
}
