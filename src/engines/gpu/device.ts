import { checkBoardSize, checkRule, checkWholeNumber, DEFAULT_MEMORY_LIMIT } from '../../core/checks.ts';
import type { BoardSetup, EngineFactory } from '../../core/engine.ts';
import { DeviceError } from '../../core/errors.ts';
import type { Size } from '../../core/geometry.ts';
import { fillOrDispose } from '../../core/new-engine.ts';
import { CONWAY } from '../../core/rule.ts';
import { formatBytes, formatSize } from '../../core/text.ts';
import { GlContext, type GlOptions } from '../../gl/context.ts';
import { CircuitChoice } from './circuit-choice.ts';
import { shouldShareEdges } from './edge-sharing.ts';
import { GpuEngine } from './engine.ts';
import { layOut, layoutBytes } from './layout.ts';
import { Tiles } from './tiles.ts';
import { DEFAULT_TUNING, type Tuning } from './tuning.ts';

export interface GpuDeviceOptions extends GlOptions {
  /** The most bytes of texture that one board may take. */
  readonly memoryLimit?: number;
  readonly tuning?: Partial<Tuning>;
}

/** A WebGL2 context on which boards can be made. */
export class GpuDevice {
  readonly context: GlContext;
  readonly renderer: string;
  /** Shared by all boards whose circuit is not given. */
  readonly timedCircuit: CircuitChoice;
  readonly #memoryLimit: number;
  readonly #tuning: Tuning;

  constructor({ memoryLimit = DEFAULT_MEMORY_LIMIT, tuning, ...contextOptions }: GpuDeviceOptions = {}) {
    this.context = new GlContext(contextOptions);
    this.renderer = this.context.renderer;
    this.timedCircuit = new CircuitChoice(this.context, 'timed');
    this.#memoryLimit = memoryLimit;
    this.#tuning = {
      ...DEFAULT_TUNING,
      layers: takesFourLayers(this.context) ? 4 : 2,
      sharesEdges: shouldShareEdges(this.context),
      tileSide: Math.min(DEFAULT_TUNING.tileSide, this.context.maxTextureSize),
      ...tuning,
    };
  }

  /** The bytes of texture that an engine of this size holds. */
  memoryFor(size: Size): number {
    checkBoardSize(size);
    return layoutBytes(layOut(size, this.#tuning));
  }

  /** Throws an error that names the limit, without allocating anything. */
  checkFits(size: Size): void {
    const bytes = this.memoryFor(size);
    if (bytes > this.#memoryLimit) {
      const [need, limit] = [bytes, this.#memoryLimit].map(formatBytes);
      throw new DeviceError(`A ${formatSize(size)} board takes ${need} of GPU memory, past the limit of ${limit}.`);
    }
  }

  readonly createEngine: EngineFactory<GpuEngine> = (setup) => this.createTunedEngine(setup, {});

  /** This lets tests and the benchmark compare tunings on one context. */
  async createTunedEngine(setup: BoardSetup, changes: Partial<Tuning>): Promise<GpuEngine> {
    const { rule = CONWAY, generation = 0 } = setup;
    this.checkFits(setup);
    checkWholeNumber('The generation', generation);
    checkRule(rule);
    const tuning = { ...this.#tuning, ...changes };
    const choice = tuning.circuit === 'timed' ? this.timedCircuit : new CircuitChoice(this.context, tuning.circuit);
    const tiles = new Tiles(this.context, layOut(setup, tuning), { sharesEdges: tuning.sharesEdges, choice });
    await fillOrDispose(tiles, () => tiles.clear());
    return new GpuEngine(tiles, rule, generation, tuning);
  }

  /** Frees every board on it. */
  dispose(): void {
    this.context.dispose();
  }
}

/** It has to be tried: iOS reports four attachments, but may take only two in this format. */
function takesFourLayers(context: GlContext): boolean {
  const probe = context.createTexture({ name: 'probe', width: 1, height: 1, layers: 4, format: 'RGBA32UI' });
  const isDrawable = probe.isDrawable();
  probe.dispose();
  return isDrawable;
}
