/** The board that a link's fields give, in the forms that a simulation takes. */
import { InputError } from '../core/errors.ts';
import type { Size } from '../core/geometry.ts';
import { CONWAY } from '../core/rule.ts';
import { DEFAULT_DENSITY, type Soup } from '../core/soup.ts';
import { formatCount } from '../core/text.ts';
import { type CreateAction, DEFAULT_LABELS } from '../simulation/actions.ts';
import type { BoardRecord } from '../simulation/history/history.ts';
import { decodeCells } from './cells.ts';
import { decodeStory } from './edits.ts';
import type { Link } from './link.ts';

/** The seed of a link that names none. */
const LINK_SEED = 1;

/** For a link without `edits`. A soup has yet to be run to its generation. */
export async function actionOfLink(link: Link, size: Size, fragment: string): Promise<CreateAction> {
  const { rule, generation = 0, cells } = link;
  const contents =
    cells === undefined ? { soup: soupOf(link) } : { generation, patches: await decodeCells(cells, size) };
  return { kind: 'create', size, rule, link: fragment, isLoaded: false, ...contents };
}

/** For a link with `edits`. `size` is the board's at the start. */
export async function recordOfLink(link: Link, size: Size, fragment = ''): Promise<BoardRecord> {
  const { start, patches, edits } = await decodeStory(link.edits ?? '', size);
  const last = edits.at(-1)?.madeAt ?? start;
  const { rule = CONWAY, generation = last } = link;
  if (generation < last) {
    throw new InputError(`Its edits go on to generation ${formatCount(last)}, past the one that it gives.`);
  }
  const soup = soupOf(link);
  return {
    origin: { link: fragment, isLoaded: false, isFromPlane: false },
    start: { ...size, rule, generation: start, soup: soup.density > 0 ? soup : null, patches },
    edits: edits.map((each) => ({ ...each, label: DEFAULT_LABELS[each.edit.kind] })),
    shortcut: null,
    generation,
    population: null,
    description: null,
    recipe: null,
    ahead: { reached: generation, edits: [], onTimeline: 0 },
  };
}

function soupOf({ density = DEFAULT_DENSITY, seed = LINK_SEED }: Link): Soup {
  return { density, seed };
}
