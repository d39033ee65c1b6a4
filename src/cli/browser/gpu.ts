import { DEFAULT_MEMORY_LIMIT } from '../../core/checks.ts';
import { isSoftwareDriver } from '../../core/driver-name.ts';
import type { EngineFactory } from '../../core/engine.ts';
import { DeviceError } from '../../core/errors.ts';
import type { Size } from '../../core/geometry.ts';
import { formatBytes, formatSize } from '../../core/text.ts';
import { remoteEngines } from '../../engines/remote/engine.ts';
import { hardwareDrivers } from './flags.ts';
import { type HeadlessPage, openHeadlessPage } from './page.ts';

/** A GPU that the command reaches through a headless page. */
export interface HeadlessGpu {
  readonly page: HeadlessPage;
  readonly renderer: string;
  readonly createEngine: EngineFactory;
}

/**
 * Refuses, before a browser starts, a board that cannot fit: the GPU holds two generations at a bit a cell.
 * The engine checks again later with its exact need, which is a little more.
 */
export function checkLeastMemory(size: Size, limit = DEFAULT_MEMORY_LIMIT): void {
  const bytes = (size.width * size.height) / 4;
  if (bytes <= limit) return;
  throw new DeviceError(
    `A ${formatSize(size)} board takes at least ${formatBytes(bytes)} of GPU memory, past the limit of ` +
      `${formatBytes(limit)}. --memory sets the limit.`,
  );
}

/** Takes the first driver that reaches a real GPU. If none does, the browser picks one, which may draw in software. */
export async function openHeadlessGpu(memoryLimit = DEFAULT_MEMORY_LIMIT): Promise<HeadlessGpu> {
  for (const driver of hardwareDrivers()) {
    const gpu = await openWithDriver(driver, memoryLimit).catch(() => undefined);
    if (gpu && !isSoftwareDriver(gpu.renderer)) return gpu;
    gpu?.page.close();
  }
  return openWithDriver([], memoryLimit);
}

async function openWithDriver(driver: readonly string[], memoryLimit: number): Promise<HeadlessGpu> {
  const page = await openHeadlessPage(driver);
  try {
    return { page, renderer: await page.call('openDevice', {}, memoryLimit), createEngine: remoteEngines(page) };
  } catch (error) {
    page.close();
    throw error;
  }
}
