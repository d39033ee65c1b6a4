import { extname } from 'node:path';
import type { Engine } from '../../core/engine.ts';
import { InputError } from '../../core/errors.ts';
import type { TaskOptions } from '../../core/task.ts';
import { quote } from '../../core/text.ts';
import { PICTURE_FORMATS, type PictureFormat, type PicturePlan, planPicture } from '../../formats/pictures/plan.ts';
import { encodePng } from '../../formats/pictures/png.ts';
import { formatOfFileName, saveWarnings, WRITABLE_FORMATS, writeBoard } from '../../formats/write.ts';
import { checkWritable } from '../files/output.ts';
import { report } from '../terminal.ts';
import type { RunOptions } from './options.ts';
import type { StartingBoard } from './starting-board.ts';

/** A snapshot, a pattern or a PNG: unlike an animation, it shows one generation. */
interface StillFile {
  readonly name: string;
  encode(engine: Engine, task: TaskOptions): AsyncIterable<Uint8Array>;
}

/** The files that a run writes, all known to be writable and within the limits. */
export interface OutputPlan extends Pick<RunOptions, 'every' | 'csv'> {
  readonly stills: readonly StillFile[];
  readonly animation?: { readonly name: string; readonly plan: PicturePlan };
}

/** Refuses what can be refused without reading the input. */
export function checkOutputOptions(options: RunOptions): void {
  const { out = [], csv } = options;
  const pictures = out.filter(pictureFormat);
  const animations = out.filter(isAnimation);
  for (const name of out) if (!pictureFormat(name) && !formatOfFileName(name)) throw unknownExtension(name);
  if (csv !== undefined && !/\.csv$/i.test(csv)) throw new InputError(`--csv needs a .csv file, not ${quote(csv)}.`);
  if (animations.length > 1) throw new InputError('One run can write only one animation.');

  const need = (names: readonly (keyof RunOptions)[], isMet: boolean, what: string): void => {
    const given = names.find((name) => options[name] !== undefined);
    if (given && !isMet) throw new InputError(`--${given} needs --out with ${what}.`);
  };
  need(['region', 'scale', 'theme'], pictures.length > 0, 'a .png, .gif or .webm file');
  need(['stride', 'delay'], animations.length > 0, 'a .gif or .webm file');
  need(['every'], out.length > animations.length, 'a snapshot, pattern or .png file to number');

  const targets = (csv === undefined ? out : [...out, csv]).map(checkWritable);
  const repeated = targets.find((target, index) => targets.indexOf(target) !== index);
  if (repeated) throw new InputError(`${repeated} would be written twice.`);
}

export function planOutputs(start: StartingBoard, options: RunOptions): OutputPlan {
  const { out = [], every, csv } = options;
  const stills: StillFile[] = [];
  let animation: OutputPlan['animation'];
  for (const name of out) {
    const picture = pictureFormat(name);
    const plan = picture && planPicture(picture, start, options);
    if (!plan) stills.push(planBoardFile(name, start, options.generations));
    else if (isAnimation(name)) animation = { name, plan };
    else stills.push({ name, encode: (engine, task) => encodePng(engine, plan, task) });
  }
  return { stills, animation, every, csv };
}

/** `board.rle.gz` becomes `board-0200.rle.gz`, padded so that the names sort by generation. */
export function numberedName(name: string, generation: number, lastGeneration: number): string {
  const number = String(generation).padStart(String(lastGeneration).length, '0');
  return name.replace(/\.[a-z]+(\.gz)?$/i, `-${number}$&`);
}

function planBoardFile(name: string, start: StartingBoard, generations: number): StillFile {
  const kind = formatOfFileName(name);
  if (!kind) throw unknownExtension(name);
  const end = { rule: start.rule, generation: start.generation + generations };
  for (const warning of saveWarnings(end, kind.format)) report('warning', `${name}: ${warning}`);
  const options = { gzip: kind.gzip, description: start.description };
  return { name, encode: (engine, task) => writeBoard(engine, kind.format, { ...options, ...task }) };
}

function pictureFormat(name: string): PictureFormat | undefined {
  return PICTURE_FORMATS.find((format) => extname(name).toLowerCase() === `.${format}`);
}

function isAnimation(name: string): boolean {
  return (pictureFormat(name) ?? 'png') !== 'png';
}

function unknownExtension(name: string): InputError {
  if (/\.csv$/i.test(name)) return new InputError(`To write the population to ${name}, use --csv instead of --out.`);
  const boards = Object.values(WRITABLE_FORMATS).map(({ extension }) => extension);
  const pictures = PICTURE_FORMATS.map((format) => `.${format}`);
  return new InputError(
    `Cannot tell what to write to ${name}. Its name must end in ${boards.join(', ')} (each also with .gz), ` +
      `${pictures.join(', ')}.`,
  );
}
