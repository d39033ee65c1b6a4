import { expect, test } from 'vitest';
import { enterFolder, runLine } from './in-process.ts';

const TORN = 'warning: The pattern lies across the edge of its 40×30 board, and --size tears it apart.\n';
const FILES = {
  'across.rle': 'x = 40, y = 2, rule = B3/S23:T40,30\no38bo$o38bo!',
  'inside.rle': 'x = 2, y = 2, rule = B3/S23:T40,30\n2o$2o!',
  'plane.rle': 'x = 40, y = 2\no38bo$o38bo!',
};

test.each([
  ['across.rle --size 60x30', TORN],
  ['across.rle --size 40x50', ''],
  ['across.rle', ''],
  ['inside.rle --size 60x30', ''],
  ['plane.rle --size 60x30', ''],
])('only a size that parts the halves of a pattern is warned of: %s', async (board, stderr) => {
  enterFolder(FILES);
  expect(await runLine(`run ${board}`)).toMatchObject({ error: undefined, stderr });
});
