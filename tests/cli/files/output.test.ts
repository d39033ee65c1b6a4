import { lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkWritable, OutputFile, writeWhole } from '../../../src/cli/files/output.ts';
import { temporaryFolder } from '../../support/command.ts';

async function* pieces(...texts) {
  for (const text of texts) {
    if (text instanceof Error) throw text;
    yield Buffer.from(text);
  }
}

test('a write that fails halfway leaves the older file, and nothing else', async () => {
  const folder = temporaryFolder();
  const file = join(folder, 'board.rle');
  writeFileSync(file, 'older');
  await expect(writeWhole(file, pieces('half', new Error('broken')))).rejects.toThrow('broken');
  expect(readdirSync(folder)).toEqual(['board.rle']);
  expect(readFileSync(file, 'utf8')).toBe('older');
});

test.skipIf(process.platform === 'win32')('replacing a file keeps its permissions and a link to it', async () => {
  const folder = temporaryFolder();
  const [file, link] = [join(folder, 'board.rle'), join(folder, 'link.rle')];
  writeFileSync(file, 'older and longer', { mode: 0o600 });
  symlinkSync(file, link);
  await writeWhole(link, pieces('ne', 'wer'));
  expect(readFileSync(file, 'utf8')).toBe('newer');
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
});

test('checking an output names the cause of a refusal, and leaves nothing', () => {
  const folder = temporaryFolder();
  checkWritable(join(folder, 'board.rle'));
  expect(() => checkWritable(join(folder, 'missing', 'board.rle'))).toThrow(/^Cannot write .*no such file/);
  expect(() => checkWritable(folder)).toThrow('not an ordinary file');
  expect(readdirSync(folder)).toEqual([]);
});

test.each([0, 1, 13_107, 29_999])('the last %i lines of a long file can be dropped', (count) => {
  const name = join(temporaryFolder(), 'rows.csv');
  const lines = Array.from({ length: 30_000 }, (_, index) => `${index}\n`);
  const file = new OutputFile(name);
  file.write(lines.join(''));
  file.dropLastLines(count);
  file.finish();
  expect(readFileSync(name, 'utf8')).toBe(lines.slice(0, lines.length - count).join(''));
});
