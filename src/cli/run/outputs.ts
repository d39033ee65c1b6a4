import { extname } from 'node:path';
import type { Engine } from '../../core/engine.ts';
import { InputError } from '../../core/errors.ts';
import type { TaskOptions } from '../../core/task.ts';
import { checkNpySize } from '../../formats/arrays/npy.ts';
import { PICTURE_FORMATS, type PictureFormat, type PicturePlan, planPicture } from '../../formats/pictures/plan.ts';
import { encodePng } from '../../formats/pictures/png.ts';
import {
  formatOfFileName,
  saveWarnings,
  WRITABLE_FORMATS,
  type WritableFormat,
  writeBoard,
} from '../../formats/write.ts';
import { checkAllWritable, checkWritable } from '../files/output.ts';
import { report } from '../terminal.ts';
import { type CsvPlan, checkEarlierRows } from './csv.ts';
import { checkCsvName, isCsv } from './file-names.ts';
import type { RunCommand, RunOptions } from './options.ts';
import { checkNumberOfCopies, type Schedule, Series } from './series.ts';
import type { StartingBoard } from './starting-board.ts';

/** A snapshot, a pattern or a PNG: unlike an animation, it shows one generation. */
export interface StillFile {
  readonly name: string;
  /** Whether it holds all that a run needs to go on: the cells in their places, the size, rule and generation. */
  readonly isResumable: boolean;
  readonly encode: Encode;
}

export type Encode = (engine: Engine, task: TaskOptions) => AsyncIterable<Uint8Array>;

export interface NumberedCopies extends Schedule {
  readonly series: ReadonlyMap<StillFile, Series>;
}

/** The files that a run writes, all known to be writable and within the limits. */
export interface OutputPlan {
  readonly stills: readonly StillFile[];
  readonly animation?: { readonly name: string; readonly plan: PicturePlan };
  readonly copies?: NumberedCopies;
  readonly csv?: CsvPlan;
  /** The names under which the census is written. */
  readonly tables: readonly string[];
}

const RESUMABLE_FORMATS: readonly WritableFormat[] = ['snapshot', 'rle', 'macrocell'];

export function hasFiles({ stills, animation, csv, tables }: OutputPlan): boolean {
  return Boolean(stills.length > 0 || animation || csv || tables.length > 0);
}

/** Node cannot encode a WebM. */
export function needsBrowser({ animation }: OutputPlan): boolean {
  return animation?.plan.format === 'webm';
}

/** Refuses what can be refused without reading the input. */
export function checkOutputOptions(options: RunOptions, command: RunCommand): void {
  const { out = [], csv } = options;
  for (const name of out) {
    const isKnown = pictureFormat(name) || formatOfFileName(name) || (command === 'census' && isCsv(name));
    if (!isKnown) throw unknownExtension(name, command);
  }
  if (csv !== undefined) checkCsvName('--csv', csv);
  if (out.filter(isAnimation).length > 1) throw new InputError('One run can write only one animation.');

  const useless = optionsWithoutUse(options).find(({ option }) => options[option] !== undefined);
  if (useless)
    throw new InputError(`--${useless.option.replace(/[A-Z]/g, '-$&').toLowerCase()} needs ${useless.need}.`);

  checkAllWritable(csv === undefined ? out : [...out, csv]);
}

/** The options that would do nothing for these files, each with what it lacks. */
export function optionsWithoutUse({ out = [], every, csv }: RunOptions): { option: keyof RunOptions; need: string }[] {
  const hasStill = out.some((name) => !isAnimation(name) && !isCsv(name));
  const needs: [options: (keyof RunOptions)[], isMet: boolean, need: string][] = [
    [['region', 'scale', 'theme'], out.some(pictureFormat), '--out with a .png, .gif or .webm file'],
    [['stride', 'delay'], out.some(isAnimation), '--out with a .gif or .webm file'],
    [['every'], hasStill, '--out with a snapshot, pattern or .png file to number'],
    [['everyFrom'], hasStill && every !== undefined, '--every'],
    [['continueCsv'], csv !== undefined, '--csv'],
  ];
  return needs.flatMap(([options, isMet, need]) => (isMet ? [] : options.map((option) => ({ option, need }))));
}

export async function planOutputs(start: StartingBoard, options: RunOptions): Promise<OutputPlan> {
  const { out = [], csv, continueCsv } = options;
  const stills: StillFile[] = [];
  let animation: OutputPlan['animation'];
  for (const name of out.filter((each) => !isCsv(each))) {
    const picture = pictureFormat(name);
    const plan = picture && planPicture(picture, start, options);
    if (!plan) stills.push(planBoardFile(name, start, options.generations));
    else if (isAnimation(name)) animation = { name, plan };
    else stills.push({ name, isResumable: false, encode: (engine, task) => encodePng(engine, plan, task) });
  }
  const copies = planCopies(stills, start.generation, options);
  if (continueCsv !== undefined) await checkEarlierRows(continueCsv, start);
  const rows = csv === undefined ? undefined : { name: csv, earlier: continueCsv };
  return { stills, animation, copies, csv: rows, tables: out.filter(isCsv) };
}

function planCopies(stills: readonly StillFile[], first: number, options: RunOptions): NumberedCopies | undefined {
  const { every, everyFrom: origin = first, generations } = options;
  if (every === undefined) return undefined;
  const span = { first, last: first + generations };
  checkNumberOfCopies({ every, origin }, span, stills.length);
  const series = new Map(stills.map((still) => [still, new Series(still.name, span, every)]));
  for (const names of series.values()) checkWritable(names.nameAt(first));
  return { every, origin, series };
}

function planBoardFile(name: string, start: StartingBoard, generations: number): StillFile {
  const kind = formatOfFileName(name);
  if (!kind) throw unknownExtension(name, 'run');
  if (kind.format === 'npy') checkNpySize(start);
  const end = { rule: start.rule, generation: start.generation + generations };
  for (const warning of saveWarnings(end, kind.format)) report('warning', `${name}: ${warning}`);
  const options = { gzip: kind.gzip, description: start.description, bookmarks: start.bookmarks };
  return {
    name,
    isResumable: RESUMABLE_FORMATS.includes(kind.format),
    encode: (engine, task) => writeBoard(engine, kind.format, { ...options, ...task }),
  };
}

function pictureFormat(name: string): PictureFormat | undefined {
  return PICTURE_FORMATS.find((format) => extname(name).toLowerCase() === `.${format}`);
}

function isAnimation(name: string): boolean {
  return (pictureFormat(name) ?? 'png') !== 'png';
}

function unknownExtension(name: string, command: RunCommand): InputError {
  if (isCsv(name)) return new InputError(`To write the population to ${name}, use --csv instead of --out.`);
  const boards = Object.values(WRITABLE_FORMATS).map(({ extension }) => extension);
  const others = [...PICTURE_FORMATS, ...(command === 'census' ? ['csv'] : [])].map((format) => `.${format}`);
  return new InputError(
    `Cannot tell what to write to ${name}. Its name must end in ${boards.join(', ')} (each also with .gz), ` +
      `${others.join(', ')}.`,
  );
}
