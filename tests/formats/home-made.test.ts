/** Small files as people make them, each of which is easy to misread. */
import { expect, test } from 'vitest';
import { GLIDER_ROWS, summaryOf } from './files.ts';

const WHOLE_GLIDER = { rows: GLIDER_ROWS, torus: { width: 3, height: 3 } };
const anotherOn = (line) => expect.stringContaining(`Another starts on line ${line}`);

test.each([
  [
    'size-line-then-drawing.txt',
    'Generation 7:\n3 6\n......\n.***..\n......\n',
    { population: 3, generation: 7, torus: { width: 6, height: 3 } },
  ],
  [
    'size-line-then-pairs.txt',
    '9 12\n2 3\n2 4\n2 5\n',
    { population: 4, warnings: [expect.stringMatching(/line 1.*size/)] },
  ],
  ['dash-for-dead.txt', '-O-\n--O\nOOO\n', { rows: GLIDER_ROWS, torus: null }],
  ['hash-rows.txt', '......\n##....\n##....\n......\n', { rows: ['OO', 'OO'], torus: null }],
  ['hash-dot.txt', '.#...\n..#..\n###..\n', { rows: GLIDER_ROWS, torus: null }],
  ['zero-one.txt', '00000\n01110\n00000\n', { population: 3, torus: { width: 5, height: 3 } }],
  ['zero-one.csv', '0,1,0\n0,0,1\n1,1,1\n', WHOLE_GLIDER],
  ['rows.json', '{"cells":[[0,1,0],[0,0,1],[1,1,1]]}\n', WHOLE_GLIDER],
  ['plain.pbm', 'P1\n3 3\n0 1 0\n0 0 1\n1 1 1\n', WHOLE_GLIDER],
  ['binary.pbm', 'P4\n8 3\n\x40\x20\xe0', { rows: GLIDER_ROWS, torus: { width: 8, height: 3 } }],
  ['note-last-row.cells', '!Name: Glider\n.O.\n..O\nOOO  <- bottom row\n', { rows: GLIDER_ROWS }],
  ['note-last-cell.lif', '#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1 # last cell\n', { rows: GLIDER_ROWS }],
  ['two.cells', '!Name: one\nOOO\n!Name: two\nOO\nOO\n', { population: 3, warnings: [anotherOn(3)] }],
  [
    'two.lif',
    '#Life 1.06\n0 0\n1 0\n0 1\n1 1\n#Life 1.06\n5 5\n6 5\n7 5\n',
    { population: 4, warnings: [anotherOn(6)] },
  ],
  ['second-bare.rle', '3o!\n2o$2o!\n', { population: 3, warnings: [anotherOn(2)] }],
  ['rule-named.cells', '!Rule: B36/S23 (HighLife)\nOOO\n', { rule: { name: 'B36/S23' } }],
  ['rule-daynight.cells', '!Rule: Day & Night\nOOO\n', { rule: { name: 'B3678/S34678' } }],
  [
    'history-suffix.rle',
    'x = 3, y = 3, rule = B3/S23History\n.A$2.A$3A!\n',
    { rows: GLIDER_ROWS, warnings: [expect.stringContaining('without its markings')] },
  ],
  ['live-z.rle', 'x = 7, y = 1, rule = B3/S23\n3ob3z!\n', { rows: ['OOO.OOO'] }],
  ['life.mcl', '#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..A$3A\n', { format: 'mcell', rows: GLIDER_ROWS }],
  [
    'viewer-paste.rle',
    '#C [[ RLE b 2o$2o! PASTE b 10 10 ]]\nx = 3, y = 1, rule = B3/S23\n3o!\n',
    { population: 3, warnings: [expect.stringContaining('script adds cells')] },
  ],
])('%s opens', async (_, content, expected) => {
  expect(await summaryOf(Buffer.from(content, 'latin1'))).toMatchObject({ warnings: [], ...expected });
});

test.each([
  ['tlife.rle', 'x = 3, y = 3, rule = tlife\nbo$2bo$3o!\n', /^(?!.*B3\/S23).*"tlife"/],
  ['generations.mcl', '#MCell 4.20\n#GAME Generations\n#RULE /2/3\n#L AB$AB\n', 'is a Generations rule'],
  ['xlife-include.l', '#B bar\n#P\n***\n#E\n#I :bar 0 0\n#I :bar 10 0\n#I :bar 20 0\n', 'Xlife includes'],
  ['dblife-count-first.rle', '! "test"\n1k1h@!\n3O\nO\n.O\n', 'dblife'],
])('%s is refused by name', async (_, content, name) => {
  await expect(summaryOf(content)).rejects.toThrow(name);
});
