import * as fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { atExit } from '../cleanup.ts';
import { explainSystemError, systemErrorCode } from '../failure.ts';
import { ownedName, sweepLeftovers } from './leftovers.ts';

const LINE_FEED = 0x0a;

/**
 * A file that is written whole or not at all. It grows under a hidden name, and takes the place of an older file only
 * at the last moment. Every step is synchronous, so that a signal cannot fall in the middle of one.
 */
export class OutputFile {
  /** Where the file will really be, past any symbolic link. */
  readonly target: string;
  /** Does nothing after `finish`. It also runs if the process ends first. */
  readonly discard: () => void;

  readonly #name: string;
  readonly #draft: string;
  readonly #descriptor: number;
  readonly #close: () => void;
  #isOpen = true;
  /** The bytes of the pieces that were written whole. */
  #length = 0;

  constructor(name: string) {
    this.#name = name;
    const older = attempt(name, () => fs.statSync(name, { throwIfNoEntry: false }));
    if (older && !older.isFile()) throw new InputError(`Cannot write ${name}: it is not an ordinary file.`);
    if (older) attempt(name, () => fs.accessSync(name, fs.constants.W_OK));
    this.target = older ? fs.realpathSync(name) : resolve(name);
    sweepLeftovers(dirname(this.target));
    this.#draft = join(dirname(this.target), `.${ownedName()}.tmp`);
    this.#descriptor = attempt(name, () => fs.openSync(this.#draft, 'wx+'));
    this.discard = atExit(() => {
      this.#close();
      attempt(name, () => fs.rmSync(this.#draft, { force: true }));
    });
    this.#close = atExit(() => {
      this.#isOpen = false;
      fs.closeSync(this.#descriptor);
    });
    if (older) keepPermissions(this.#descriptor, older);
  }

  write(piece: Uint8Array | string): void {
    attempt(this.#name, () => fs.appendFileSync(this.#descriptor, piece));
    this.#length += Buffer.byteLength(piece);
  }

  /** Nothing may be written after this. */
  dropLastLines(count: number): void {
    attempt(this.#name, () => {
      this.#length = startOfLastLines(this.#descriptor, this.#length, count);
      fs.ftruncateSync(this.#descriptor, this.#length);
    });
  }

  finish(): void {
    attempt(this.#name, () => {
      this.#flushAndClose();
      fs.renameSync(this.#draft, this.target);
    });
    this.discard();
  }

  /** Keeps the whole pieces under another name, and leaves the older file alone. It may follow a step that failed. */
  finishAs(name: string): void {
    attempt(name, () => {
      if (this.#isOpen) fs.ftruncateSync(this.#descriptor, this.#length);
      this.#flushAndClose();
      move(this.#draft, name);
    });
    this.discard();
  }

  #flushAndClose(): void {
    if (this.#isOpen) fs.fsyncSync(this.#descriptor);
    this.#close();
  }
}

/** Tries to create the file, so that a bad name fails before hours of work. Returns the path past any symbolic link. */
export function checkWritable(name: string): string {
  const file = new OutputFile(name);
  file.discard();
  return file.target;
}

/** Also refuses two names for one file. */
export function checkAllWritable(names: readonly string[]): void {
  const targets = names.map(checkWritable);
  const repeated = targets.find((target, index) => targets.indexOf(target) !== index);
  if (repeated) throw new InputError(`${repeated} would be written twice.`);
}

export async function writeWhole(name: string, pieces: AsyncIterable<Uint8Array>): Promise<void> {
  const file = new OutputFile(name);
  try {
    for await (const piece of pieces) file.write(piece);
    file.finish();
  } finally {
    file.discard();
  }
}

function attempt<Result>(name: string, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    explainSystemError(`write ${name}`, error);
  }
}

function startOfLastLines(descriptor: number, length: number, count: number): number {
  const piece = Buffer.alloc(2 ** 16);
  let breaksToPass = count;
  for (let end = length; end > 0; end -= piece.length) {
    const start = Math.max(end - piece.length, 0);
    fs.readSync(descriptor, piece, 0, end - start, start);
    for (let place = end - 1; place >= start; place--) {
      if (piece[place - start] === LINE_FEED && breaksToPass-- === 0) return place + 1;
    }
  }
  return 0;
}

/** A symbolic link may have put the draft on another disk, from which it cannot be renamed. */
function move(from: string, to: string): void {
  try {
    fs.renameSync(from, to);
  } catch (error) {
    if (systemErrorCode(error) !== 'EXDEV') throw error;
    fs.copyFileSync(from, to);
  }
}

function keepPermissions(descriptor: number, older: fs.Stats): void {
  try {
    fs.fchmodSync(descriptor, older.mode);
  } catch {
    // Some file systems have no permissions.
  }
}
