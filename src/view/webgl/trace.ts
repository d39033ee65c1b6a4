import traceSource from '../../../shaders/view/trace.frag';
import { wholeRect } from '../../core/geometry.ts';
import type { GlContext } from '../../gl/context.ts';
import { GrowingTexture } from '../../gl/growing-texture.ts';
import { Shader } from '../../gl/shader.ts';
import type { Texture } from '../../gl/texture.ts';
import { sizeInSamples } from '../samples.ts';
import { type Look, MOST_MERGED, type Tracer, Traces, UNKNOWN } from '../traces.ts';

/** They take no memory until they first follow a board. With `from`, they go on from where those are. */
export function createTraces(context: GlContext, from?: Traces<GrowingTexture>): Traces<GrowingTexture> {
  const traces = new Traces(() => new GrowingTexture(context, { name: 'traces', format: 'RGBA16UI' }));
  if (from) traces.takeOver(from, (target, source, size) => target.holding(size).copy(source.holding(size), size));
  return traces;
}

export function tracerOf(context: GlContext, samples: Texture, { board, window }: Look): Tracer<GrowingTexture> {
  return (target, from) => {
    const coarsening = from ? window.level - from.window.level : 0;
    const defines = { WITH_PAST: Number(from !== null), WITH_MERGING: Number(coarsening !== 0), UNKNOWN, MOST_MERGED };
    const lap = sizeInSamples(board, window.level);
    const past = from && {
      past: from.sheet.holding(from.window),
      pastOrigin: [from.window.x, from.window.y],
      pastSize: [from.window.width, from.window.height],
      pastLap: [from.lap.width, from.lap.height],
      coarsening,
      elapsed: from.elapsed,
    };
    context.draw(new Shader({ name: 'trace', fragment: traceSource, defines }), {
      target: target.holding(window),
      areas: [wholeRect(window)],
      uniforms: {
        ...past,
        samples,
        windowOrigin: [window.x, window.y],
        windowSize: [window.width, window.height],
        lap: [lap.width, lap.height],
      },
    });
  };
}
