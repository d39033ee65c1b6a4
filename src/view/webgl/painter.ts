import paintSource from '../../../shaders/view/paint.frag';
import { wholeRect } from '../../core/geometry.ts';
import type { TexturedBoard } from '../../engines/gpu/board-textures.ts';
import type { GlContext } from '../../gl/context.ts';
import { GrowingTexture } from '../../gl/growing-texture.ts';
import { Shader, type Uniforms } from '../../gl/shader.ts';
import type { Texture } from '../../gl/texture.ts';
import { paletteOf, unitColor } from '../display.ts';
import { fadeFrom } from '../fading.ts';
import { GLOW_LEVEL, OVERVIEW_LEVEL, type SampleWindow } from '../samples.ts';
import type { Subject } from '../subject.ts';
import { needsTraces, OLD_AGE, TRAIL_LENGTH, type Traces } from '../traces.ts';
import { gather } from './gather.ts';
import { momentOf, type Overview } from './overview.ts';
import { SAMPLE_FORMAT } from './pyramid.ts';
import { createTraces, tracerOf } from './trace.ts';

export type TexturedSubject = Subject<TexturedBoard, Overview>;

/** A window's samples in colour, at the top left of a texture. */
export interface PaintedSamples {
  readonly texture: Texture;
  readonly window: SampleWindow;
}

interface Gathered {
  readonly overview: Overview;
  readonly place: string;
  readonly state: string;
  readonly generation: number;
  readonly at: number;
}

const COLOR_ROLES = [
  'dead',
  'haze',
  'alive',
  'born',
  'died',
  'active',
  'ash',
  'young',
  'grown',
  'old',
  'trail',
] as const;

/** Gathers a window's samples and colours them, each only when what it depends on has changed. */
export class SamplePainter {
  /** Whether the last painting still had some of an earlier generation in it. */
  isFading = false;
  readonly #context: GlContext;
  readonly #samples: GrowingTexture;
  /** Fading reads the last painting while it draws the next, so there are two. */
  #colors: readonly [current: GrowingTexture, spare: GrowingTexture];
  #traces: Traces<GrowingTexture> | undefined;
  #gathered: Gathered | undefined;
  #painted: (PaintedSamples & { gathered: Gathered; look: string; at: number }) | undefined;

  constructor(context: GlContext) {
    const colors = (): GrowingTexture =>
      new GrowingTexture(context, { name: 'painted samples', format: 'RGBA8', isSmooth: true });
    this.#context = context;
    this.#samples = new GrowingTexture(context, { name: 'samples', format: SAMPLE_FORMAT });
    this.#colors = [colors(), colors()];
  }

  /** A new painter, which goes on from this one's ages and trails. */
  branch(): SamplePainter {
    const branch = new SamplePainter(this.#context);
    branch.#traces = this.#traces && createTraces(this.#context, this.#traces);
    return branch;
  }

  paint(subject: TexturedSubject, window: SampleWindow): PaintedSamples {
    const gathered = this.follow(subject, window);
    const look = JSON.stringify([subject.display, window.level > 0 && subject.overview.version, this.#traces?.version]);
    if (this.#painted?.gathered !== gathered || this.isFading || this.#painted.look !== look) {
      this.#painted = { texture: this.#color(subject, window), window, gathered, look, at: performance.now() };
    }
    return this.#painted;
  }

  /** Brings the samples and their traces up to date, without colouring them. */
  follow(subject: TexturedSubject, window: SampleWindow): Gathered {
    const { engine, overview, lineage, display } = subject;
    if (this.#gathered?.overview !== overview) this.#gathered = this.#painted = undefined;
    if (needsTraces(display)) this.#traces ??= createTraces(this.#context);
    else this.#dropTraces();

    const { gathered, isCurrent } = this.#gather(subject, window);
    this.#gathered = gathered;
    const moment = window.level < OVERVIEW_LEVEL ? momentOf(engine) : overview.moment;
    if (this.#traces && moment && isCurrent) {
      const look = { ...moment, lineage, board: engine, window };
      this.#traces.follow(look, tracerOf(this.#context, this.#samples.holding(window), look));
    }
    return gathered;
  }

  dispose(): void {
    for (const texture of [this.#samples, ...this.#colors]) texture.dispose();
    this.#dropTraces();
  }

  #dropTraces(): void {
    for (const sheet of this.#traces?.sheets ?? []) sheet.dispose();
    this.#traces = undefined;
  }

  #gather(
    { engine, overview, display, isRunning }: TexturedSubject,
    window: SampleWindow,
  ): { gathered: Gathered; isCurrent: boolean } {
    const { generation, textures } = engine;
    const isFine = window.level < OVERVIEW_LEVEL;
    const withChanges = isFine && display.coloring === 'changes';
    const withActivity = display.coloring === 'activity';
    const place = JSON.stringify([window, display.coloring]);
    const state = JSON.stringify([isFine && textures.revision, (!isFine || withActivity) && overview.version]);

    if (this.#gathered?.place === place) {
      if (this.#gathered.state === state) return { gathered: this.#gathered, isCurrent: true };
      // Births and deaths need the generation before, which is there only at the end of a run's batch. Until then the
      // old samples stay, or their colours would blink off.
      const isMidBatch = isRunning && generation !== this.#gathered.generation && !textures.holdsGenerationBefore;
      if (withChanges && isMidBatch) return { gathered: this.#gathered, isCurrent: false };
    }
    gather(this.#samples.holding(window), { engine, overview, window, withChanges, withActivity });
    return { gathered: { overview, place, state, generation, at: performance.now() }, isCurrent: true };
  }

  #color(subject: TexturedSubject, window: SampleWindow): Texture {
    const { display, overview } = subject;
    const fade = this.#fadeUniforms(subject, window);
    this.isFading = fade !== null;
    if (fade) this.#colors = [this.#colors[1], this.#colors[0]];

    const traces = this.#traces?.sheetFor(subject.lineage, window)?.holding(window);
    const shader = new Shader({
      name: 'paint',
      fragment: paintSource,
      defines: {
        WITH_AUTO_CONTRAST: Number(display.hasAutoContrast && window.level > 0 && overview.version > 0),
        WITH_GLOW: Number(window.level >= GLOW_LEVEL),
        WITH_CHANGES: Number(display.coloring === 'changes'),
        WITH_ACTIVITY: Number(display.coloring === 'activity'),
        WITH_AGE: Number(traces !== undefined && display.coloring === 'age'),
        WITH_TRAILS: Number(traces !== undefined && display.hasTrails),
        WITH_FADING: Number(this.isFading),
        OLD_AGE,
        TRAIL_LENGTH,
      },
    });
    const theme = paletteOf(display);
    const colors = COLOR_ROLES.map((role) => [`${role}Color`, unitColor(theme[role])]);
    const uniforms = {
      ...Object.fromEntries(colors),
      ...fade,
      ...(traces && { traces }),
      samples: this.#samples.holding(window),
      windowSize: [window.width, window.height],
      level: window.level,
      wholeBoard: overview.level(Number.POSITIVE_INFINITY).texture,
    };
    const target = this.#colors[0].holding(window);
    this.#context.draw(shader, { target, areas: [wholeRect(window)], uniforms });
    return target;
  }

  #fadeUniforms(subject: TexturedSubject, window: SampleWindow): Uniforms | null {
    const earlier = this.#painted;
    const fade = earlier && fadeFrom(earlier, subject, window, this.#gathered?.at ?? 0);
    if (!fade) return null;
    return {
      earlier: earlier.texture,
      earlierShift: [fade.shift.x, fade.shift.y],
      earlierSize: [earlier.window.width, earlier.window.height],
      persistence: fade.persistence,
    };
  }
}
