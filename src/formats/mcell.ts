/** MCell (`.mcl`): a keyword on each line, and the cells as RLE on the `#L` lines. */
import { InputError } from '../core/errors.ts';
import type { Size } from '../core/geometry.ts';
import { formatSize, quote } from '../core/text.ts';
import { lineError, type TextLine } from './io/lines.ts';
import { checkArraySize } from './limits.ts';
import type { Metadata } from './metadata.ts';
import { gollyRect } from './pattern.ts';
import { PatternEnd, readCommentOrProse } from './prose.ts';
import { cellsOfRuns, type FileCells, laterReading, linesFromStart, type ReaderInput } from './reader.ts';
import { RleBody } from './rle/body.ts';
import type { Runs } from './runs.ts';

const KEYWORD = /^#(L|GAME|RULE|GOLLY|BOARD|WRAP|DIV|SPEED|CCOLORS|COLORING|PALETTE)(?:\s+|$)/;

/** The rest of each keyword's first line. */
type Settings = Map<string, Pick<TextLine, 'number' | 'text'>>;

export async function readMcell(input: ReaderInput): Promise<FileCells> {
  const { metadata, start } = input;
  for (const line of input.preamble) readCommentOrProse(line, metadata, 'above');
  const runsOf = (reading: ReaderInput): Runs =>
    new RleBody(start.number, 'foreign', reading.metadata).runs(runText(reading));
  const cells = await cellsOfRuns(runsOf(input), (task) => runsOf(laterReading(input, task)));

  const { bounds } = cells.tally;
  const { torus } = metadata;
  if (torus && (bounds.width > torus.width || bounds.height > torus.height)) {
    throw new InputError(`The pattern is ${formatSize(bounds)}, and does not fit its own ${formatSize(torus)} board.`);
  }
  // Golly centres the pattern only if the file names a board.
  return input.sample.some(({ text }) => text.startsWith('#BOARD')) ? { ...cells, offset: gollyRect(bounds) } : cells;
}

/** The runs, each on the line where the file has it, so that errors name the right one. */
async function* runText(input: ReaderInput): AsyncGenerator<string> {
  const { metadata, start } = input;
  const end = new PatternEnd(metadata, 'a line of MCell, which starts with "#"');
  const settings: Settings = new Map();
  for await (const lines of linesFromStart(input)) {
    let runs = '';
    for (const line of lines) {
      const [mark = '', keyword] = KEYWORD.exec(line.text) ?? [];
      const text = line.text.slice(mark.length);
      if (keyword === 'L') {
        // The rule comes first, so that a file with more states is refused by its name.
        if (!end.hasCells) applySettings(settings, metadata);
        if (end.sawCells()) runs += text;
      } else if (keyword === 'DIV') metadata.doubt(line, "MCell's diversities add cells, and are not run");
      else if (keyword && end.hasCells) metadata.doubt(line, 'it stands below the cells, and was skipped');
      else if (keyword) settings.set(keyword, settings.get(keyword) ?? { number: line.number, text });
      else if (/^[\d.A$]+$/.test(line.text)) throw lineError(line.number, 'these runs lack the "#L" at their start.');
      else if (line.number !== start.number) end.sawOther(line);
      if (end.isReached) return yield runs;
      runs += '\n';
    }
    yield runs;
  }
  if (!end.hasCells) applySettings(settings, metadata);
}

function applySettings(settings: Settings, metadata: Metadata): void {
  const [game, board] = [settings.get('GAME'), settings.get('BOARD')];
  // `#GOLLY` gives Golly's spelling of a rule that MCell spells otherwise.
  const rule = settings.get('GOLLY') ?? settings.get('RULE');
  if (game && !settings.has('GOLLY') && !/^(life|generations|larger than life)$/i.test(game.text)) {
    const problem = `the game is MCell's ${quote(game.text)}. Of its games, Torus Life runs only Life.`;
    metadata.setOtherFamily(game.text, problem, game.number);
  } else if (rule) metadata.setRule(rule.text, rule.number);
  if (!board) return;

  const size = parseBoard(board);
  if (settings.get('WRAP')?.text === '1') metadata.torus = size;
  else metadata.doubt(board, 'without "#WRAP 1" this board has walls, so the pattern was opened without its board');
}

function parseBoard({ text, number }: Pick<TextLine, 'number' | 'text'>): Size {
  const [, width, height] = /^(\d+)\s*x\s*(\d+)$/i.exec(text) ?? [];
  if (!width) throw lineError(number, `#BOARD needs a size such as "60x40", not ${quote(text)}.`);
  return checkArraySize({ width: Number(width), height: Number(height) });
}
