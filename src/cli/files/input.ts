import { createReadStream, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, UnsupportedRuleError } from '../../core/errors.ts';
import type { Rule } from '../../core/rule.ts';
import { formatBytes } from '../../core/text.ts';
import type { Pattern } from '../../formats/pattern.ts';
import { readPattern } from '../../formats/read.ts';
import { explainSystemError } from '../failure.ts';
import { withProgress } from '../terminal.ts';
import { FileBlob } from './file-blob.ts';
import { makeScratchFolder } from './scratch.ts';

/** Holds the snapshot of any 65,536² board, yet stops an endless pipe before it fills the disk. */
const MAX_PIPED_BYTES = 2 ** 30;

/** Checks a whole file, or standard input for `-`, without holding it in memory. */
export async function readInput(file: string, rule?: Rule): Promise<Pattern> {
  const name = inputName(file);
  const blob = await openInput(file).catch((error: unknown) => explainSystemError(`read ${name}`, error));
  return withProgress(`Reading ${name}`, (task) => readPattern(blob, { ...task, rule })).catch(offerOverride);
}

export function inputName(file: string): string {
  return file === '-' ? 'standard input' : file;
}

function offerOverride(error: unknown): never {
  if (!(error instanceof UnsupportedRuleError) || !error.suggestion) throw error;
  throw new InputError(`${error.message} To run its cells on a plain torus anyway, pass --rule ${error.suggestion}.`);
}

async function openInput(file: string): Promise<Blob> {
  if (file === '-') return spool(process.stdin);
  const stats = statSync(file);
  if (stats.isDirectory()) throw new InputError(`Cannot read ${file}: it is a folder.`);
  return stats.isFile() ? new FileBlob(file) : spool(createReadStream(file));
}

/** A pattern is read twice, to check it and to place it, so what comes from a pipe is kept in a temporary file. */
async function spool(pipe: AsyncIterable<Uint8Array>): Promise<Blob> {
  const file = join(makeScratchFolder().path, 'input');
  await writeFile(file, limited(pipe));
  return new FileBlob(file);
}

async function* limited(pipe: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const piece of pipe) {
    bytes += piece.length;
    if (bytes > MAX_PIPED_BYTES) {
      throw new InputError(`The input is past the limit of ${formatBytes(MAX_PIPED_BYTES)} for a pipe. Name a file.`);
    }
    yield piece;
  }
}
