import type { BoardSetup, Engine, EngineFactory } from '../../core/engine.ts';
import { DeviceError } from '../../core/errors.ts';
import type { Size } from '../../core/geometry.ts';
import { formatBytes, formatSize } from '../../core/text.ts';
import type { DeviceHandle } from '../headless/service.ts';
import { report } from '../terminal.ts';
import { browserArguments, hardwareDrivers } from './flags.ts';
import { findBrowser } from './locate.ts';
import { Page } from './page.ts';
import { RemoteEngine } from './remote-engine.ts';

const SOFTWARE_RENDERER = /swiftshader|llvmpipe|softpipe/i;

/** A GPU device in a headless page. */
export interface Gpu {
  readonly page: Page;
  readonly device: DeviceHandle;
  readonly renderer: string;
  readonly createEngine: EngineFactory;
}

/** The GPU holds two generations, at a bit a cell. It adds its margins and checks again. */
export function checkLeastMemory(size: Size, limit: number): void {
  const bytes = (size.width * size.height) / 4;
  if (bytes <= limit) return;
  throw new DeviceError(
    `A ${formatSize(size)} board takes at least ${formatBytes(bytes)} of GPU memory, past the limit of ` +
      `${formatBytes(limit)}. --memory sets the limit.`,
  );
}

/** A real GPU if any driver reaches one, else whatever the browser picks. */
export async function openGpu(memoryLimit: number): Promise<Gpu> {
  for (const driver of hardwareDrivers()) {
    const gpu = await openDevice(driver, memoryLimit).catch(() => undefined);
    if (gpu && !SOFTWARE_RENDERER.test(gpu.renderer)) return gpu;
    gpu?.page.close();
  }
  return openDevice([], memoryLimit);
}

export async function openPage(driver: readonly string[] = []): Promise<Page> {
  const program = findBrowser();
  if (!program) {
    throw new DeviceError('No browser was found. Install Chrome, Chromium, Edge or Brave, or set CHROME_PATH to one.');
  }
  try {
    return await Page.open(program, browserArguments(driver));
  } catch (error) {
    // Containers and some distributions deny the sandbox what it needs. The page is ours, and never sees a file.
    if (!(error instanceof DeviceError && /sandbox|namespace/i.test(error.message))) throw error;
    report('notice', "The browser's sandbox does not work here, so it runs without one.");
    return Page.open(program, ['--no-sandbox', ...browserArguments(driver)]);
  }
}

async function openDevice(driver: readonly string[], memoryLimit: number): Promise<Gpu> {
  const page = await openPage(driver);
  try {
    const { handle: device, renderer } = await page.call('openDevice', {}, memoryLimit);
    const createEngine = async ({ width, height, rule, generation }: BoardSetup): Promise<Engine> => {
      const setup = { width, height, rule, generation };
      return new RemoteEngine(page, await page.call('createEngine', {}, device, setup), setup);
    };
    return { page, device, renderer, createEngine };
  } catch (error) {
    page.close();
    throw error;
  }
}
