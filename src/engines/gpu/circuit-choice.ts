/**
 * Conway's rule has two circuits, and which is faster depends on the chip and its compiler. So they race on the device.
 *
 * A race costs a compile, which takes seconds on some drivers. It therefore waits until large passes have run for long
 * enough to pay for that, and until then the circuit of two-input gates is used.
 */
import { wholeRect } from '../../core/geometry.ts';
import { unlessAborted } from '../../core/task.ts';
import type { GlContext } from '../../gl/context.ts';
import type { Shader } from '../../gl/shader.ts';
import { SliceSizer, Slices } from '../../gl/slices.ts';

/** That of shaders/sim/conway.glsl, or that of conway-three-input.glsl. */
export type ConwayCircuit = 'two-input' | 'three-input';

/** A smaller pass spends its time on the draw call, whatever the circuit. */
const LARGE_PASS_BLOCKS = 2 ** 13;
const MS_BEFORE_RACE = 20_000;
/** A longer gap between two passes counts as this much, since the run may have been paused. */
const LONGEST_GAP_MS = 500;

/** In blocks. It is a board of 8192×4096 cells, which keeps a GPU busy and takes a software driver tens of ms. */
const TRACK = { width: 256, height: 256 };
/** A heat lasts at least this long, so that a late fence hardly counts. */
const HEAT_MS = 40;
const MOST_PASSES = 1024;
const HEATS = 9;
/** The challenger wins a heat only by this factor, and may lose one. Noise alone then wins under 2% of the races. */
const LEAD = 1.03;
const MOST_LOSSES = 1;

/** Gives the time of one heat in one circuit. */
export type TimeHeat = (circuit: ConwayCircuit) => Promise<number>;

export async function race(timeHeat: TimeHeat): Promise<ConwayCircuit> {
  for (let heat = 0, losses = 0; heat < HEATS; heat++) {
    // They take turns to go first, in case the device is speeding up or slowing down.
    const challengerFirstMs = heat % 2 === 0 ? await timeHeat('three-input') : undefined;
    const holderMs = await timeHeat('two-input');
    const challengerMs = challengerFirstMs ?? (await timeHeat('three-input'));
    if (challengerMs * LEAD >= holderMs && ++losses > MOST_LOSSES) return 'two-input';
  }
  return 'three-input';
}

/** The circuit that a device's boards use. */
export class CircuitChoice {
  circuit: ConwayCircuit;
  /** False until a race has been run, unless the circuit was given. */
  isFinal: boolean;

  readonly #context: GlContext;
  #busyMs = 0;
  #lastPassAt: number | undefined;

  constructor(context: GlContext, given: ConwayCircuit | 'timed') {
    this.circuit = given === 'timed' ? 'two-input' : given;
    this.isFinal = given !== 'timed';
    this.#context = context;
  }

  /** Makes the race due at the next large pass. */
  hurry(): void {
    this.#busyMs = MS_BEFORE_RACE;
  }

  /** Call it before each long pass under Conway's rule. It tells whether the race is now due. */
  notePass(blocks: number): boolean {
    if (this.isFinal || blocks < LARGE_PASS_BLOCKS) return false;
    const now = this.#context.clock();
    this.#busyMs += Math.min(now - (this.#lastPassAt ?? now), LONGEST_GAP_MS);
    this.#lastPassAt = now;
    return this.#busyMs >= MS_BEFORE_RACE;
  }

  /** Races the step shaders, which have so many layers, on textures of their own. A cancelled race is run again later. */
  async choose(shaders: Record<ConwayCircuit, Shader>, layers: number, signal: AbortSignal | undefined): Promise<void> {
    const context = this.#context;
    this.#busyMs = 0;
    await unlessAborted(context.prepare(shaders['three-input']), signal);
    const spec = { name: 'circuit race', ...TRACK, layers, format: 'RGBA32UI' } as const;
    const [tile, target] = [context.createTexture(spec), context.createTexture(spec)];
    const sizer = new SliceSizer();
    const time = async (circuit: ConwayCircuit, passes: number): Promise<number> => {
      const slices = new Slices(context, sizer, { signal });
      const uniforms = { blockSize: [1 / TRACK.width, 1 / TRACK.height] };
      const start = context.clock();
      for (let pass = 0; pass < passes; pass++) {
        const [from, to] = pass % 2 === 0 ? [tile, target] : [target, tile];
        await slices.draw(shaders[circuit], {
          target: to,
          areas: [wholeRect(TRACK)],
          uniforms: { ...uniforms, tile: from },
        });
      }
      await slices.finish();
      return context.clock() - start;
    };
    try {
      // Some drivers compile only at the first draw. This also waits for the run's own passes.
      await time('three-input', 2);
      let passes = 1;
      while (passes < MOST_PASSES && (await time('two-input', passes)) < HEAT_MS) passes *= 2;
      this.circuit = await race((circuit) => time(circuit, passes));
      this.isFinal = true;
    } finally {
      tile.dispose();
      target.dispose();
    }
  }
}
