/** What there is to say of a place or a selection. */
import { objectNear } from '../../../analysis/census/identify.ts';
import { identifyCells } from '../../../analysis/census/identify-cells.ts';
import type { Census, Specimen } from '../../../analysis/census/objects.ts';
import { forEachLiveCell } from '../../../core/bitmap.ts';
import type { Engine } from '../../../core/engine.ts';
import { nearestCopy, type Point, type Rect, withMargin } from '../../../core/geometry.ts';
import type { TaskOptions } from '../../../core/task.ts';
import { formatSize } from '../../../core/text.ts';
import type { Subject } from '../../objects/actions.ts';
import { WHY_UNSETTLED } from '../../objects/words.ts';

export type Finding =
  | { readonly is: 'object'; readonly kind: Subject['kind']; readonly specimen: Specimen | null }
  | { readonly is: 'several'; readonly census: Census }
  | { readonly is: 'no-object'; readonly why: string };

/** A selection is identified anew whenever it or the board changes, which has to be quick. */
const LARGEST_SELECTION = { width: 2048, height: 2048 };

export function objectFinding(specimen: Specimen): Finding {
  return { is: 'object', kind: specimen.kind, specimen };
}

export function noObject(why: string): Finding {
  return { is: 'no-object', why };
}

/** What the nearest live cell is part of. Null if none is within `reach`. */
export async function findingAt(
  engine: Engine,
  cell: Point,
  reach: number,
  task: TaskOptions,
): Promise<Finding | null> {
  const nearest = await nearestLiveCell(engine, cell, reach);
  if (!nearest) return null;
  const specimen = await objectNear(engine, nearest, 0, task);
  return specimen ? objectFinding(specimen) : noObject(`These cells are unsettled: ${WHY_UNSETTLED}.`);
}

async function nearestLiveCell(engine: Engine, point: Point, reach: number): Promise<Point | undefined> {
  const surroundings = withMargin({ ...point, width: 1, height: 1 }, reach, engine);
  const live: Point[] = [];
  forEachLiveCell(await engine.read(surroundings), (x, y) =>
    live.push(nearestCopy({ x: surroundings.x + x, y: surroundings.y + y }, point, engine)),
  );
  const distanceOf = ({ x, y }: Point): number => Math.hypot(x - point.x, y - point.y);
  return live.sort((a, b) => distanceOf(a) - distanceOf(b))[0];
}

/** What the selected cells would be with nothing round them. */
export async function findingIn(engine: Engine, region: Rect, task: TaskOptions): Promise<Finding> {
  if (region.width * region.height > LARGEST_SELECTION.width * LARGEST_SELECTION.height) {
    return noObject(`Select at most ${formatSize(LARGEST_SELECTION)} cells, or press Census for the whole board.`);
  }
  const census = await identifyCells(await engine.read(region), engine.rule, { ...task, threads: 1 }, engine);
  const [kind, ...others] = census.objects;
  if (!kind && census.unsettled === 0) return noObject('The selection has no live cells.');
  if (kind?.count !== 1 || others.length > 0 || census.unsettled > 0) return { is: 'several', census };

  const [{ x, y }] = kind.at as [Point];
  const onBoard = await objectNear(engine, { x: region.x + x, y: region.y + y }, 0, task);
  return { is: 'object', kind, specimen: onBoard?.kind.apgcode === kind.apgcode ? onBoard : null };
}
