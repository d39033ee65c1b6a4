/**
 * The `edits` of a link: what happened to the board of its other fields. docs/links.md has the layout, which must be
 * read for ever. To change it, add a version, and a link of that version to tests/fixtures/links.json.
 */
import { CELLS_PER_WORD, forEachLiveCell, type WriteMode } from '../core/bitmap.ts';
import { checkBoardSize, checkRegion } from '../core/checks.ts';
import type { Rect, Size } from '../core/geometry.ts';
import { formatShare, parseShare } from '../core/numbers.ts';
import { parseRule } from '../core/rules/parse.ts';
import { checkSoup } from '../core/soup.ts';
import type { Edit, PackedPatch, RecordedEdit } from '../simulation/history/history.ts';
import { unpackPatch } from '../simulation/packed.ts';
import { damaged, Packer, Unpacker } from './packing.ts';

export interface Story {
  /** The generation at which the board begins. */
  readonly start: number;
  /** The cells that it begins with, on top of its soup. */
  readonly patches: readonly PackedPatch[];
  readonly edits: readonly Omit<RecordedEdit, 'label'>[];
}

/** A kind or a mode is written as its place here. */
const KINDS: readonly Edit['kind'][] = ['stamp', 'clear', 'randomize', 'rule', 'resize'];
const MODES: readonly WriteMode[] = ['copy', 'or', 'xor', 'erase'];

/** Null if the story is too long to be unpacked again. */
export async function encodeStory({ start, patches, edits }: Story): Promise<string | null> {
  const packer = new Packer();
  packer.count(start);
  const withLife = patches.filter(({ data }) => data.length > 0);
  if (!writePatches(packer, withLife)) return null;
  let generation = start;
  for (const { edit, madeAt, continuesGesture } of edits) {
    packer.count(madeAt - generation);
    packer.count(2 * KINDS.indexOf(edit.kind) + Number(continuesGesture));
    if (!writeEdit(packer, edit)) return null;
    generation = madeAt;
  }
  return packer.room < 0 ? null : packer.finish();
}

/** Every edit is checked against the board as it then is. `size` is the board's at the start. */
export async function decodeStory(text: string, size: Size): Promise<Story> {
  const unpacker = await Unpacker.open(text);
  const start = unpacker.count();
  const patches = unpacker.list(() => readPatch(unpacker, size));
  const edits: Story['edits'][number][] = [];
  for (let madeAt = start, board = size; !unpacker.isAtEnd; ) {
    madeAt += unpacker.count();
    const tag = unpacker.count();
    const edit = readEdit(unpacker, KINDS[Math.floor(tag / 2)], board);
    if (edit.kind === 'resize') board = edit.size;
    if (!Number.isSafeInteger(madeAt)) throw damaged();
    edits.push({ edit, madeAt, continuesGesture: tag % 2 === 1 && edits.length > 0 });
  }
  return { start, patches, edits };
}

/** False if there is no room for it. */
function writeEdit(packer: Packer, edit: Edit): boolean {
  switch (edit.kind) {
    case 'stamp':
      packer.count(MODES.indexOf(edit.mode));
      packer.text(edit.rule?.name ?? '');
      packer.count(edit.clearFirst ? 1 : 0);
      if (edit.clearFirst) writeRect(packer, edit.clearFirst);
      return writePatches(packer, edit.patches);
    case 'clear':
      writeRect(packer, edit.region);
      break;
    case 'randomize':
      writeRect(packer, edit.region);
      packer.text(formatShare(edit.soup.density));
      packer.count(edit.soup.seed);
      break;
    case 'rule':
      packer.text(edit.rule.name);
      break;
    case 'resize':
      packer.count(edit.size.width);
      packer.count(edit.size.height);
  }
  return packer.room >= 0;
}

function readEdit(unpacker: Unpacker, kind: Edit['kind'] | undefined, board: Size): Edit {
  switch (kind) {
    case 'stamp': {
      const [mode, ruleName, clears] = [MODES[unpacker.count()], unpacker.text(), unpacker.count()];
      if (!mode || clears > 1) throw damaged();
      const rule = ruleName === '' ? undefined : parseRule(ruleName);
      const clearFirst = clears === 1 ? readRect(unpacker, board) : undefined;
      return { kind, mode, rule, clearFirst, patches: unpacker.list(() => readPatch(unpacker, board)) };
    }
    case 'clear':
      return { kind, region: readRect(unpacker, board) };
    case 'randomize': {
      const region = readRect(unpacker, board);
      const soup = { density: parseShare('The density', unpacker.text()), seed: unpacker.count() };
      checkSoup(soup);
      return { kind, region, soup };
    }
    case 'rule':
      return { kind, rule: parseRule(unpacker.text()) };
    case 'resize': {
      const size = { width: unpacker.count(), height: unpacker.count() };
      checkBoardSize(size);
      return { kind, size };
    }
    default:
      throw damaged();
  }
}

function writeRect(packer: Packer, { x, y, width, height }: Rect): void {
  packer.integer(x);
  packer.integer(y);
  packer.count(width);
  packer.count(height);
}

function readRect(unpacker: Unpacker, board: Size): Rect {
  const rect = { x: unpacker.integer(), y: unpacker.integer(), width: unpacker.count(), height: unpacker.count() };
  checkRegion(rect, board);
  return rect;
}

/** Each live cell is written as the number of dead ones before it, in reading order. False if there is no room. */
function writePatches(packer: Packer, patches: readonly PackedPatch[]): boolean {
  packer.count(patches.length);
  for (const patch of patches) {
    const { cells } = unpackPatch(patch);
    const population = cells.population();
    if (population > packer.room) return false;
    writeRect(packer, patch);
    packer.count(population);
    let next = 0;
    forEachLiveCell(cells, (x, y) => {
      const place = y * cells.width + x;
      packer.count(place - next);
      next = place + 1;
    });
  }
  return packer.room >= 0;
}

/** It is made sparse, so that a large one takes no memory before the user has been asked. */
function readPatch(unpacker: Unpacker, board: Size): PackedPatch {
  const rect = readRect(unpacker, board);
  const { width, height } = rect;
  const words = new Map<number, number>();
  for (let left = unpacker.count(), place = 0; left > 0; left--, place++) {
    place += unpacker.count();
    if (place >= width * height) throw damaged();
    const x = place % width;
    const index = Math.floor(place / width) * Math.ceil(width / CELLS_PER_WORD) + Math.floor(x / CELLS_PER_WORD);
    words.set(index, (words.get(index) ?? 0) | (1 << (x % CELLS_PER_WORD)));
  }
  return { ...rect, isSparse: true, data: Uint32Array.from([...words].flat()) };
}
