/** What there is to say of a place or a selection. */
import { takeCensus } from '../../../analysis/census/census.ts';
import { objectNear } from '../../../analysis/census/identify.ts';
import { identifyCells } from '../../../analysis/census/identify-cells.ts';
import type { Census, Specimen } from '../../../analysis/census/objects.ts';
import type { Engine } from '../../../core/engine.ts';
import { isSameSize, type Point, type Rect, withMargin } from '../../../core/geometry.ts';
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

/** Null if no cell within `reach` is alive. */
export async function findingAt(
  engine: Engine,
  cell: Point,
  reach: number,
  task: TaskOptions,
): Promise<Finding | null> {
  const surroundings = await engine.read(withMargin({ ...cell, width: 1, height: 1 }, reach, engine));
  if (surroundings.isEmpty()) return null;
  const specimen = await objectNear(engine, cell, reach, task);
  return specimen ? objectFinding(specimen) : noObject(`These cells are unsettled: ${WHY_UNSETTLED}.`);
}

/** What the selected cells would be with nothing round them. */
export async function findingIn(engine: Engine, region: Rect, task: TaskOptions): Promise<Finding> {
  if (region.width * region.height > LARGEST_SELECTION.width * LARGEST_SELECTION.height) {
    return noObject(`Select at most ${formatSize(LARGEST_SELECTION)} cells, or press Census for the whole board.`);
  }
  // Cut open and laid on a plane, a whole board would have the objects on its seam in pieces.
  const isWhole = isSameSize(region, engine);
  const census = isWhole
    ? await takeCensus(engine, { ...task, threads: 1 })
    : await identifyCells(await engine.read(region), engine.rule, task);
  const [kind, ...others] = census.objects;
  if (!kind && census.unsettled === 0) return noObject('The selection has no live cells.');
  if (kind?.count !== 1 || others.length > 0 || census.unsettled > 0) return { is: 'several', census };

  const corner = isWhole ? { x: 0, y: 0 } : region;
  const [{ x, y }] = kind.at as [Point];
  const onBoard = await objectNear(engine, { x: corner.x + x, y: corner.y + y }, 0, task);
  return { is: 'object', kind, specimen: onBoard?.kind.apgcode === kind.apgcode ? onBoard : null };
}
