import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { boardOf, textOf } from '../../formats/files.ts';
import { GLIDER } from '../../support/boards.ts';
import { enterFolder, runLine, stoppedAt } from './in-process.ts';

test.each([
  ['out.json', undefined],
  ['out.interrupted.json', stoppedAt(3)],
])("a snapshot's bookmarks reach %s", async (name, alter) => {
  const bookmarks = [{ name: 'Home', x: 1.5, y: 2, zoom: 8 }];
  enterFolder({ 'in.json': await textOf(boardOf(GLIDER), 'snapshot', { bookmarks }) });
  await runLine('run in.json -n 10 -o out.json', alter);
  expect(JSON.parse(readFileSync(name, 'utf8')).bookmarks).toEqual(bookmarks);
});
