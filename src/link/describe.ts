/** Finds the link that gives a board exactly. */
import type { Patch } from '../core/board.ts';
import type { Engine } from '../core/engine.ts';
import type { Soup } from '../core/soup.ts';
import type { TaskOptions } from '../core/task.ts';
import type { BoardRecord } from '../simulation/history/history.ts';
import { type PackedPatch, packPatch, unpackPatch } from '../simulation/packed.ts';
import { encodeCells } from './cells.ts';
import { costOfLink } from './cost.ts';
import { encodeStory } from './edits.ts';
import { formatLink, type Link } from './link.ts';
import { MOST_UNPACKED_BYTES } from './packing.ts';

/** Mail and chat programs cut longer addresses. */
const LONGEST_FIELD = 4000;

/** How a board came to be, as far as that is known. */
interface Past {
  readonly recipe: Soup | null;
  readonly record: BoardRecord | null;
}

/** The shortest link to the board that opens quickly, or else the shortest of all. Null if none is short enough. */
export async function linkToBoard(engine: Engine, { recipe, record }: Past, task?: TaskOptions): Promise<Link | null> {
  const { width, height, rule } = engine;
  const present = { size: { width, height }, rule, generation: engine.generation || undefined };
  const isQuick = async (link: Link): Promise<boolean> => !(await costOfLink(link, engine)).isSlow;
  const soup = recipe?.density ? { ...present, ...recipe } : null;
  // Reading a huge board takes a while, and would hardly give a shorter link.
  if (soup && (await isQuick(soup))) return soup;

  const story = soup ?? (record && (await linkToStory(record)));
  const cells = (await formsOfCells(engine, task)).map((form) => ({ ...present, ...form }));
  const links = [...cells, ...(story ? [story] : [])].sort((a, b) => formatLink(a).length - formatLink(b).length);
  for (const link of links) if (await isQuick(link)) return link;
  return links[0] ?? null;
}

async function linkToStory({ start, edits, generation }: BoardRecord): Promise<Link | null> {
  const { width, height, rule, soup, patches } = start;
  const text = await encodeStory({ start: start.generation, patches, edits });
  if (!fits(text)) return null;
  const contents = soup?.density ? soup : { density: 0 };
  return { size: { width, height }, rule, ...contents, generation: generation || undefined, edits: text };
}

/** The cells as they are now, plain and compressed, as far as those fit. */
async function formsOfCells(engine: Engine, task?: TaskOptions): Promise<Link[]> {
  if ((await engine.population({ signal: task?.signal })) > MOST_UNPACKED_BYTES) return [];
  const patches: PackedPatch[] = [];
  for await (const band of engine.bands(task)) if (!band.cells.isEmpty()) patches.push(packPatch(band));
  const edits = await encodeStory({ start: engine.generation, patches, edits: [] });
  const cells = await encodeCells(unpacked(patches), LONGEST_FIELD, { signal: task?.signal });
  return [...(fits(cells) ? [{ cells }] : []), ...(fits(edits) ? [{ density: 0, edits }] : [])];
}

function* unpacked(patches: readonly PackedPatch[]): Generator<Patch> {
  for (const patch of patches) yield unpackPatch(patch);
}

function fits(text: string | null): text is string {
  return text !== null && text.length <= LONGEST_FIELD;
}
