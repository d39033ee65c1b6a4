/** From a file or pasted text to the board. Nothing changes until all of it has been read and every question answered. */
import { DeviceError, UnsupportedRuleError } from '../core/errors.ts';
import type { Rect, Size } from '../core/geometry.ts';
import { CONWAY, isSameRule, type Rule } from '../core/rule.ts';
import { parseRule } from '../core/rules/parse.ts';
import { formatSize } from '../core/text.ts';
import { isDescribed } from '../formats/description.ts';
import { joinAcrossEdges } from '../formats/join.ts';
import type { Pattern } from '../formats/pattern.ts';
import { fitsOn, patchesAt, placePattern, roomyBoard } from '../formats/place.ts';
import { readPattern } from '../formats/read.ts';
import type { App } from './app.ts';
import type { Command } from './commands/command.ts';
import { describeMemory } from './device.ts';

/** Notices about files share a topic, so that each replaces the one about the file before. */
export const FILE_TOPIC = 'file';
const REPLACEMENT_TOPIC = 'replaced board';
const LOAD_LABEL = 'Load';
/** Cells shown round a pattern that has just been opened. */
const VIEW_MARGIN = 16;
/** A larger board that we offer leaves the pattern room to spread for this many generations. */
const OFFERED_GENERATIONS = 1000;

/** Reads a file. If its rule or surface is refused, asks before opening its cells anyway; null if the user declines. */
export async function readWithOverride(app: App, input: Blob | string): Promise<Pattern | null> {
  const read = (rule?: Rule): Promise<Pattern> =>
    app.tasks.run('Reading', (task) => readPattern(input, { ...task, rule }));
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof UnsupportedRuleError)) throw error;
    const offered = error.suggestion ? parseRule(error.suggestion) : CONWAY;
    const offer = error.suggestion
      ? `Its cells can be opened on a plain torus under ${offered.name}, where they will behave differently.`
      : 'Opening it anyway keeps only its live cells, as a drawing on a Life board.';
    const isWanted = await app.dialogs.confirm({
      title: 'This pattern cannot run here as it is',
      message: `${error.message} ${offer}`,
      action: 'Open anyway',
    });
    return isWanted ? read(offered) : null;
  }
}

/** Reads a file and replaces the board with it. */
export async function openPattern(app: App, input: Blob | string): Promise<void> {
  app.notices.dismiss(FILE_TOPIC);
  const pattern = await readWithOverride(app, input);
  if (pattern) await replaceBoard(app, pattern);
}

/**
 * A pattern that names a torus sets the new board's size; any other gets the current size, if it fits.
 * Resolves to false if the user backs out.
 */
export async function replaceBoard(app: App, pattern: Pattern): Promise<boolean> {
  const needsLargerBoard = !pattern.torus && !fitsOn(pattern, app.simulation.state);
  const { width, height } = app.simulation.state;
  const size = needsLargerBoard ? await offerLargerBoard(app, pattern) : (pattern.torus ?? { width, height });
  if (!size) return false;

  const { rule, generation, description, bookmarks } = pattern;
  const { area, warnings } = placePattern(pattern, size);
  const notes = [...pattern.warnings, ...warnings];
  if (!pattern.namesRule && !isSameRule(rule, app.simulation.state.rule)) {
    notes.push(`The file names no rule, so the rule is now ${rule.name}.`);
  }
  const isFromPlane = !pattern.torus;
  await app.simulation.apply(
    {
      kind: 'create',
      size,
      rule,
      generation,
      description,
      bookmarks,
      isFromPlane,
      patches: (task) => patchesAt(pattern, area, task),
    },
    { label: LOAD_LABEL },
  );
  bringIntoView(app, area);
  warn(app, notes);
  if (needsLargerBoard)
    tellOfReplacement(app, `A ${formatSize(size)} board with the pattern has replaced the old one.`);
  return true;
}

/** Says that the last action replaced the board, and offers to undo it until the board changes again. */
export function tellOfReplacement({ simulation, notices }: App, text: string, offers: readonly Command[] = []): void {
  const undo = { label: 'Undo that', run: () => simulation.undo() };
  const actions = simulation.state.history.undoLabel === LOAD_LABEL ? [...offers, undo] : [];
  const dismiss = notices.show(text, { topic: REPLACEMENT_TOPIC, actions });
  const stopWatching = simulation.subscribe(({ revision }, previous) => {
    if (revision === previous.revision) return;
    dismiss();
    stopWatching();
  });
}

/** Adds a file's cells to those on the board, which keeps its size, rule and generation. */
export async function addPattern(app: App, input: Blob | string): Promise<void> {
  app.notices.dismiss(FILE_TOPIC);
  const read = await readWithOverride(app, input);
  if (!read) return;
  const pattern = await app.tasks.run('Reading', (task) => joinAcrossEdges(read, app.simulation.state, task));

  const board = app.simulation.state;
  const { area, warnings } = placePattern(pattern, board);
  const notes = [...pattern.warnings, ...warnings];
  if (pattern.namesRule && !isSameRule(pattern.rule, board.rule)) {
    notes.push(`The pattern is meant for ${pattern.rule.name}, but this board keeps ${board.rule.name}.`);
  }
  const description = board.description && isDescribed(board.description) ? undefined : pattern.description;
  await app.simulation.apply(
    { kind: 'stamp', mode: 'or', description, patches: (task) => patchesAt(pattern, area, task) },
    { label: 'Place' },
  );
  bringIntoView(app, area);
  warn(app, notes);
}

/** Resolves to the size that the user agrees to, or null. */
async function offerLargerBoard(app: App, pattern: Pattern): Promise<Size | null> {
  const problem = `The pattern is ${formatSize(pattern.bounds)} and does not fit the ${formatSize(app.simulation.state)} board.`;
  const device = app.device.value;
  const roomy = roomyBoard(pattern, OFFERED_GENERATIONS);
  const size = device.refusalOf(roomy) ? roomyBoard(pattern) : roomy;
  const refusal = device.refusalOf(size);
  if (refusal) throw new DeviceError(`${problem} ${refusal.message}`);
  const isWanted = await app.dialogs.confirm({
    title: 'Use a larger board?',
    message:
      `${problem} It can open on a new ${formatSize(size)} board, which takes ${describeMemory(device, size)} ` +
      'and replaces this one. Undo brings this one back. Whatever grows or travels far enough will ' +
      'still come round the edges.',
    action: `Open on ${formatSize(size)}`,
  });
  return isWanted ? size : null;
}

function bringIntoView(app: App, area: Rect): void {
  const board = app.simulation.state;
  const width = Math.min(area.width + 2 * VIEW_MARGIN, board.width);
  const height = Math.min(area.height + 2 * VIEW_MARGIN, board.height);
  const x = Math.max(0, Math.min(area.x - VIEW_MARGIN, board.width - width));
  const y = Math.max(0, Math.min(area.y - VIEW_MARGIN, board.height - height));
  app.viewer.fit(area.width > 0 ? { x, y, width, height } : undefined);
}

export function warn(app: App, warnings: readonly string[]): void {
  if (warnings.length > 0) app.notices.show(warnings.join(' '), { kind: 'warning', topic: FILE_TOPIC });
}
