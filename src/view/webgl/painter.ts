import paintSource from '../../../shaders/view/paint.frag';
import { wholeRect, wrap } from '../../core/geometry.ts';
import { THEMES } from '../../core/themes.ts';
import type { TexturedBoard } from '../../engines/gpu/board-textures.ts';
import type { GlContext } from '../../gl/context.ts';
import { GrowingTexture } from '../../gl/growing-texture.ts';
import { Shader, type Uniforms } from '../../gl/shader.ts';
import type { Texture } from '../../gl/texture.ts';
import { type Display, unitColor } from '../display.ts';
import { gather } from './gather.ts';
import type { Overview } from './overview.ts';
import { OVERVIEW_LEVEL, SAMPLE_FORMAT, type SampleWindow, sizeInSamples } from './samples.ts';

/** What is to be drawn. */
export interface Subject {
  readonly engine: TexturedBoard;
  readonly overview: Overview;
  readonly display: Display;
  readonly isRunning: boolean;
}

/** A window's samples in colour, at the top left of a texture. */
export interface PaintedSamples {
  readonly texture: Texture;
  readonly window: SampleWindow;
}

/** In low-flicker mode the old picture fades to 1/e in this time: slowly enough to calm three flashes a second. */
const FADE_MS = 300;
const FADE_ENDS_MS = 5 * FADE_MS;
/** A frame after a long gap still fades, or a slow run would cut from one generation to the next. */
const LONGEST_FADE_STEP_MS = 80;

/** From this level on, a pattern that is alone gets a glow. */
const GLOW_LEVEL = 4;

/** Gathers a window's samples and colours them, each only when what it depends on has changed. */
export class SamplePainter {
  /** Whether the last painting still had some of an earlier generation in it. */
  isFading = false;
  readonly #context: GlContext;
  readonly #samples: GrowingTexture;
  /** Fading reads the last painting while it draws the next, so there are two. */
  #colors: readonly [current: GrowingTexture, spare: GrowingTexture];
  #gathered: { overview: Overview; place: string; state: string; generation: number; at: number } | undefined;
  #painted: (PaintedSamples & { look: string; at: number }) | undefined;

  constructor(context: GlContext) {
    const colors = (): GrowingTexture =>
      new GrowingTexture(context, { name: 'painted samples', format: 'RGBA8', isSmooth: true });
    this.#context = context;
    this.#samples = new GrowingTexture(context, { name: 'samples', format: SAMPLE_FORMAT });
    this.#colors = [colors(), colors()];
  }

  paint(subject: Subject, window: SampleWindow): PaintedSamples {
    if (this.#gathered?.overview !== subject.overview) this.#gathered = this.#painted = undefined;
    const hasNewSamples = this.#gather(subject, window);
    const look = JSON.stringify([subject.display, window.level > 0 && subject.overview.version]);
    if (hasNewSamples || this.isFading || this.#painted?.look !== look) {
      this.#painted = { texture: this.#color(subject, window), window, look, at: performance.now() };
    }
    return this.#painted;
  }

  dispose(): void {
    for (const texture of [this.#samples, ...this.#colors]) texture.dispose();
  }

  /** Returns whether the samples are new. */
  #gather({ engine, overview, display, isRunning }: Subject, window: SampleWindow): boolean {
    const { generation, textures } = engine;
    const isFine = window.level < OVERVIEW_LEVEL;
    const withChanges = isFine && display.coloring === 'changes';
    const withActivity = display.coloring === 'activity';
    const place = JSON.stringify([window, display.coloring]);
    const state = JSON.stringify([isFine && textures.revision, (!isFine || withActivity) && overview.version]);

    if (this.#gathered?.place === place) {
      if (this.#gathered.state === state) return false;
      // Births and deaths need the generation before, which is there only at the end of a run's batch. Until then the
      // old samples stay, or their colours would blink off.
      const isMidBatch = isRunning && generation !== this.#gathered.generation && !textures.holdsGenerationBefore;
      if (withChanges && isMidBatch) return false;
    }
    gather(this.#samples.holding(window), { engine, overview, window, withChanges, withActivity });
    this.#gathered = { overview, place, state, generation, at: performance.now() };
    return true;
  }

  #color(subject: Subject, window: SampleWindow): Texture {
    const { display, overview } = subject;
    const fade = this.#fadeUniforms(subject, window);
    this.isFading = fade !== null;
    if (fade) this.#colors = [this.#colors[1], this.#colors[0]];

    const shader = new Shader({
      name: 'paint',
      fragment: paintSource,
      defines: {
        WITH_AUTO_CONTRAST: Number(display.hasAutoContrast && window.level > 0 && overview.version > 0),
        WITH_GLOW: Number(window.level >= GLOW_LEVEL),
        WITH_CHANGES: Number(display.coloring === 'changes'),
        WITH_ACTIVITY: Number(display.coloring === 'activity'),
        WITH_FADING: Number(this.isFading),
      },
    });
    const theme = THEMES[display.theme];
    const colors = (['dead', 'haze', 'alive', 'born', 'died', 'active', 'ash'] as const).map((role) => [
      `${role}Color`,
      unitColor(theme[role]),
    ]);
    const uniforms = {
      ...Object.fromEntries(colors),
      ...fade,
      samples: this.#samples.holding(window),
      windowSize: [window.width, window.height],
      level: window.level,
      wholeBoard: overview.level(Number.POSITIVE_INFINITY).texture,
    };
    const target = this.#colors[0].holding(window);
    this.#context.draw(shader, { target, areas: [wholeRect(window)], uniforms });
    return target;
  }

  /** Null where nothing of the last painting should stay. A paused board is always shown as it is. */
  #fadeUniforms({ engine, display, isRunning }: Subject, window: SampleWindow): Uniforms | null {
    const now = performance.now();
    const earlier = this.#painted;
    if (!display.isLowFlicker || !isRunning || earlier?.window.level !== window.level) return null;
    if (now - (this.#gathered?.at ?? 0) > FADE_ENDS_MS) return null;

    const lap = sizeInSamples(engine, window.level);
    const nearest = (distance: number, length: number): number =>
      wrap(distance + (length >> 1), length) - (length >> 1);
    return {
      earlier: earlier.texture,
      earlierShift: [nearest(window.x - earlier.window.x, lap.width), nearest(window.y - earlier.window.y, lap.height)],
      earlierSize: [earlier.window.width, earlier.window.height],
      persistence: Math.exp(-Math.min(now - earlier.at, LONGEST_FADE_STEP_MS) / FADE_MS),
    };
  }
}
