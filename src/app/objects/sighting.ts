/** An object that was seen once is never taken to be still there: it is looked for again, where it should have got to. */
import { findObjects } from '../../analysis/census/identify.ts';
import type { ObjectKind, Specimen } from '../../analysis/census/objects.ts';
import { Track } from '../../analysis/spaceships/track.ts';
import type { Engine } from '../../core/engine.ts';
import { type Point, withMargin } from '../../core/geometry.ts';
import { fillsEmptySpace } from '../../core/rule.ts';
import type { TaskOptions } from '../../core/task.ts';
import type { SimulationState } from '../../simulation/state.ts';

/** A specimen, and when it was seen. */
export interface Sighting extends Specimen {
  readonly generation: number;
  readonly revision: number;
  readonly track: Track;
}

/** All that it takes to say where an object should be at another generation. */
export type Trail = Pick<Sighting, 'kind' | 'at' | 'displacement' | 'generation'>;

/** For a specimen of the present board. */
export function sightingOf(specimen: Specimen, { engine, revision }: SimulationState): Sighting {
  return { ...specimen, generation: engine.generation, revision, track: new Track(specimen, engine) };
}

/** The object as it lies on the board now, or null if it has gone. */
export async function findAgain(engine: Engine, trail: Trail, task?: TaskOptions): Promise<Specimen | null> {
  if (fillsEmptySpace(engine.rule)) return null;
  const periods = (engine.generation - trail.generation) / trail.kind.period;
  const travelled = (axis: keyof Point): number => trail.at[axis] + Math.round(periods * trail.displacement[axis]);
  const expected = { x: travelled('x'), y: travelled('y') };
  const surroundings = withMargin({ ...expected, width: 1, height: 1 }, roomToStray(trail.kind), engine);
  // A neighbour may be of the same kind, as in a traffic light, but only one object can have had that cell.
  const isTheSame = (found: Specimen): boolean =>
    found.kind.apgcode === trail.kind.apgcode &&
    found.displacement.x === trail.displacement.x &&
    found.displacement.y === trail.displacement.y &&
    new Track(found, engine).hasCell(trail.at, trail.generation);
  return (await findObjects(engine, surroundings, task)).find(isTheSame) ?? null;
}

/** In another phase an object is known by another of its cells, and may be larger than its apgcode spells. */
function roomToStray({ cells, period }: ObjectKind): number {
  return Math.max(cells.width, cells.height) + Math.floor(period / 2);
}
