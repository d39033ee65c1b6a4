import { selfTest } from '../../../analysis/comparison/self-test.ts';
import { ContextLostError } from '../../../core/errors.ts';
import type { App } from '../../app.ts';

export async function warnOfBadDriver({ lifecycle, notices, device }: App): Promise<void> {
  const { createEngine, name } = device.value;
  try {
    const problem = await selfTest(createEngine);
    if (problem === null) return;
    const advice = 'Do not trust what it shows. Update the driver, or try another browser.';
    notices.show(`This graphics driver computes wrongly: ${problem}. ${advice}\n${name}`, { kind: 'warning' });
  } catch (error) {
    // Losing the GPU, or quitting, says nothing about its arithmetic.
    if (!(error instanceof ContextLostError || lifecycle.signal.aborted)) notices.report(error);
  }
}
