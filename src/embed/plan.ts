/** From an element's markup to the board that it asks for, before anything is allocated. */
import { InputError } from '../core/errors.ts';
import type { Rect, Size } from '../core/geometry.ts';
import { formatCount, quote } from '../core/text.ts';
import type { Pattern } from '../formats/pattern.ts';
import { patchesAt, placePattern, placeWithRoom } from '../formats/place.ts';
import { readPattern } from '../formats/read.ts';
import { costOfLink, type LinkCost } from '../link/cost.ts';
import type { Link } from '../link/link.ts';
import type { CreateAction } from '../simulation/actions.ts';
import type { Markup } from './markup.ts';

/** A soup of this size shows its cells in an element of the default size. */
export const DEFAULT_SIZE: Size = { width: 112, height: 72 };
/** On a board with a longer side a small pattern would be a speck, so the view starts on the pattern. */
const LONGEST_SIDE_SHOWN_WHOLE = 256;
/** Cells shown round it then. */
const VIEW_MARGIN = 24;

export interface Plan {
  readonly cost: LinkCost;
  /** Without a pattern, the link itself says what is on the board. */
  readonly board?: CreateAction;
  /** What to show first, if not the whole board. */
  readonly area?: Rect;
  readonly warnings: readonly string[];
}

export async function planBoard({ text, attributes }: Markup, link: Link, signal: AbortSignal): Promise<Plan> {
  const src = attributes.get('src');
  if (!src && !text) return { cost: await costOfLink(link, DEFAULT_SIZE), warnings: [] };
  const rival = ['cells', 'density', 'seed', 'edits'].find((name) => attributes.has(name));
  if (rival) throw new InputError(`It has both a pattern and "${rival}".`);
  const pattern = await readPattern(src ? await download(src, signal) : text, { rule: link.rule, signal });
  return planPattern(pattern, link);
}

async function planPattern(pattern: Pattern, link: Link): Promise<Plan> {
  const { rule, generation, torus } = pattern;
  const generations = (link.generation ?? generation) - generation;
  if (generations < 0) {
    throw new InputError(`The pattern is at generation ${formatCount(generation)}, and cannot be run backwards.`);
  }
  const given = link.size ?? torus;
  const placed = given ? { board: given, ...placePattern(pattern, given) } : placeWithRoom(pattern, generations);
  const { board: size, area } = placed;
  const isShownWhole = Math.max(size.width, size.height) <= LONGEST_SIDE_SHOWN_WHOLE || area.width === 0;
  return {
    cost: await costOfLink({ ...link, generation: generations }, size),
    board: { kind: 'create', size, rule, generation, patches: (task) => patchesAt(pattern, area, task) },
    area: isShownWhole ? undefined : withMargin(area, size),
    warnings: [...pattern.warnings, ...placed.warnings],
  };
}

function withMargin(area: Rect, board: Size): Rect {
  const width = Math.min(area.width + 2 * VIEW_MARGIN, board.width);
  const height = Math.min(area.height + 2 * VIEW_MARGIN, board.height);
  return { x: area.x - (width - area.width) / 2, y: area.y - (height - area.height) / 2, width, height };
}

async function download(src: string, signal: AbortSignal): Promise<Blob> {
  const explain = (cause: unknown): never => {
    const hint = 'If it is on another site, that site must allow this one to read it (CORS).';
    throw new InputError(`${quote(src)} could not be fetched. ${hint}`, { cause });
  };
  const response = await fetch(src, { signal }).catch(explain);
  if (!response.ok) throw new InputError(`${quote(src)} could not be fetched: the server says ${response.status}.`);
  return response.blob().catch(explain);
}
