/** Counts the cells in view into samples, on a grid that is fixed to the board, so that panning does not shimmer. */
import cellsSource from '../../../shaders/view/gather-cells.frag';
import overviewSource from '../../../shaders/view/gather-overview.frag';
import { cutAtEdges, intersect, type Rect, translate } from '../../core/geometry.ts';
import { ROWS_PER_QUAD, type TexturedBoard } from '../../engines/gpu/board-textures.ts';
import { Shader } from '../../gl/shader.ts';
import type { Texture } from '../../gl/texture.ts';
import { OVERVIEW_LEVEL, type SampleWindow, samplesUnder, sizeInSamples } from '../samples.ts';
import type { Overview } from './overview.ts';

interface Gathering {
  readonly engine: TexturedBoard;
  readonly overview: Overview;
  readonly window: SampleWindow;
  /** Counts births and deaths too, if the engine still holds the generation before and the level is below the overview's. */
  readonly withChanges?: boolean;
  /** Takes from the overview which cells are active. */
  readonly withActivity?: boolean;
}

const FROM_OVERVIEW = new Shader({ name: 'samples from the overview', fragment: overviewSource });

/** Fills the top left of `target` with a window's samples. It never waits, so it can come between a step's slices. */
export function gather(target: Texture, gathering: Gathering): void {
  const { engine, overview, window } = gathering;
  for (const { onBoard, offset } of cutAtEdges(window, sizeInSamples(engine, window.level))) {
    // Adding this to a texel gives its sample on the board.
    const shift = [onBoard.x - offset.x, onBoard.y - offset.y] as const;
    if (window.level < OVERVIEW_LEVEL) {
      countFromTiles(target, gathering, onBoard, shift);
    } else {
      const uniforms = { ...overview.level(window.level).uniforms, shift };
      engine.textures.context.draw(FROM_OVERVIEW, { target, areas: [{ ...onBoard, ...offset }], uniforms });
    }
  }
}

function countFromTiles(target: Texture, gathering: Gathering, samples: Rect, shift: readonly [number, number]): void {
  const { engine, overview, window, withChanges = false, withActivity = false } = gathering;
  const { textures } = engine;
  const side = 2 ** window.level;
  const shader = textures.shader('samples from cells', cellsSource, {
    IN_ONE_QUAD: Number(side <= ROWS_PER_QUAD),
    WITH_CHANGES: Number(withChanges && textures.holdsGenerationBefore),
    WITH_ACTIVITY: Number(withActivity),
  });
  for (const { rect, current, other } of textures.tiles) {
    const part = intersect(samples, samplesUnder(rect, window.level));
    if (!part) continue;
    const uniforms = {
      ...overview.level(OVERVIEW_LEVEL).uniforms,
      tile: current,
      tileBefore: other,
      tileOrigin: [rect.x, rect.y],
      boardSize: [engine.width, engine.height],
      side,
      shift,
    };
    textures.context.draw(shader, { target, areas: [translate(part, -shift[0], -shift[1])], uniforms });
  }
}
