/** Every line is accounted for. */
import { describe, expect, test } from 'vitest';
import { UnsupportedRuleError } from '../../src/core/errors.ts';
import { CONWAY } from '../../src/core/rule.ts';
import { FORMATS_TO_WRITE } from '../../src/formats/write.ts';
import { GLIDER } from '../support/boards.ts';
import { boardOf, bytesOf, GLIDER_ROWS, read, summaryOf, textOf } from './files.ts';

const GLIDERS = {
  rle: 'x = 3, y = 3\nbo$2bo$3o!\n',
  'bare RLE': 'bo$2bo$3o!\n',
  plaintext: '!Name: Glider\n.O.\n..O\nOOO\n',
  'a drawing under a title': 'Glider:\n.#.\n..#\n###\n',
  'the kata': 'Generation 1:\n3 3\n.*.\n..*\n***\n',
  life105: '#Life 1.05\n#P 0 0\n.*\n..*\n***\n',
  life106: '#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n',
  macrocell: '[M2]\n.*$..*$***$\n4 0 0 0 1\n',
  mcell: '#MCell 4.20\n#L .A$..A$3A\n',
  apgcode: 'xq4_456\n',
  json: '[[0,1,0],\n[0,0,1],\n[1,1,1]]\n',
  snapshot: await textOf(boardOf(GLIDER), 'snapshot'),
};

describe.each(Object.entries(GLIDERS))('a second pattern after %s', (first, text) => {
  const others = Object.entries(GLIDERS).filter(([second]) => second !== first || first !== 'apgcode');
  test.each(others)('in %s is warned of', async (_, second) => {
    const { rows, warnings } = await summaryOf(`${text}\n${second}`);
    expect(rows).toEqual(GLIDER_ROWS);
    expect(warnings.join()).toMatch(/Only the first pattern|could be (a size or a cell|cells)/);
  });
});

test.each([
  ['bo$2bo$3o! 2o$2o!', 1],
  ['# Run 1\n0 1 0\n0 0 1\n1 1 1\n# Run 2\n1 0 1', 5],
  ['.#.\n..#\n###\n# Next\n.##', 4],
  ['010\n001\n111\n\n000\n110\n110', 5],
  ['0,1,0\n0,0,1\n1,1,1\n,,\n0,0,0', 5],
  ['.#.\n..#\n###\n\n.#.\n..#', 5],
  ['.O.\n..O\nOOO\n\nBlinker\nOOO', 5],
  ['.O.\n..O\nOOO\n-----\nOOO', 4],
  ['.O.\n..O\nOOO\n!Name: Blinker\nOOO', 4],
  ['1 0\n2 1\n0 2\n1 2\n2 2\nBlock:\n5 5', 6],
])('%j has a second pattern on line %i', async (text, line) => {
  const warnings = [`Only the first pattern was read. Another starts on line ${line}.`];
  expect(await summaryOf(text)).toMatchObject({ rows: GLIDER_ROWS, warnings });
});

test.each(
  [
    ['top: .O.\n..O\nOOO', 'line 1, "top: .O.": it could be cells'],
    ['.O.\n..O\nOOO bottom row', 'line 3, "OOO bottom row": it could be cells'],
    ['OOO\nO  <- one more', 'line 2'],
    ['The first row is 0 1 0 here\n0,0,1\n1,1,1', 'line 1'],
    ['!Glider\n.O.\n..O\nOOO\n!Block\nOO\nOO', 'line 5, "!Block": another pattern may start here'],
    ['.#...\n..#..\n###.. bottom row', 'line 3'],
    ['.#.\n..#\n###  (bottom row)', 'line 3'],
    ['.#.\n..#\n###\n# Next\n###', 'line 5, "###": it could be cells'],
    ['#.. top\n.#.\n###', 'line 1'],
    ['#Life 1.05\n#P 0 0\n.*.\n..*\n###', 'line 5, "###": it could be cells'],
    ['20 20\n0 -1\n1 0\n-1 1', "may be the board's size"],
    ['birth: 3,6\n.O', 'it could be the rule'],
    [',0,1\n0,1,0\n1,0,1', 'the numbers of the columns'],
    ['bob\nooo', 'line 1, "bob": it could be cells'],
    ['Glider: bo$2bo$3o!\nx = 1, y = 1\no!', 'line 1'],
    ['###\n.O.\n..O', 'line 1, "###": it could be cells, but was taken for a comment'],
    ['# Glider\n#\n.#.\n..#\n###', 'line 2, "#": it could be cells'],
    ['.O.\n..O\nOOO\n\n.O.\n..O\nOOO', 'line 4: it was read as a dead row, but another pattern may follow'],
    ['!Glider\n.O\nOO\n\n!Blinker\nOOO', 'line 5, "!Blinker": another pattern may start here'],
    ['#Life 1.06\n0 0\n1 1 is the last cell', 'line 3'],
    ['20x20\nbo$2bo$3o!', 'line 1, "20x20": it could be a size'],
    ['10 x 10\n3 4\n1 9', 'line 1, "10 x 10": it could be a size'],
    ['3o!\nSize: 40 by 30', 'line 2, "Size: 40 by 30": it could be a size'],
    ['5\n1 0\n2 3', 'line 1, "5": it could be a size'],
    ['12,9\n8,11\n2,3', "may be the board's size"],
    ['0,1\n1,0\n1,1', 'may be a row of a grid two cells wide'],
    ['row,col\n1,0\n2,3', 'the other way round'],
    ['010', 'it is the only row, so the board is 3×1'],
    ['HighLife\n.O', 'line 1, "HighLife": it could be the rule, but the pattern opened under B3/S23'],
    ['Replicator (B36/S23)\n.O', 'it could be the rule'],
    ['!Rule: my own\n.O', 'line 1, "Rule: my own": it could be the rule'],
    ['! Rule: B36/S23\n.O', 'line 1, "B36/S23": it could be the rule'],
    ['#C B36/S23\n3o!', 'it could be the rule'],
    ['.O\n!Rule: B36/S23', 'line 2, "B36/S23": it could be the rule'],
    ['3o!\n#R 23/36', 'line 2, "23/36": it could be the rule'],
    ['Rule: B36/S23\nx = 1, y = 1, rule = B3/S23\no!', 'line 1, "B36/S23": it could be the rule'],
    ['#C [[ ZOOM 4\n#C paste 2o$2o! 9 9 ]]\n3o!', 'line 2, "#C paste 2o$2o! 9 9 ]]": its LifeViewer script adds cells'],
    ['3o!\n[[ RANDOMIZE ]]', 'its LifeViewer script adds cells with RANDOMIZE'],
    ['#P\n***\n#I glider.l 10 0', 'line 3, "#I glider.l 10 0": it is an Xlife include'],
    ['#MCell\n#BOARD 9x9\n#WRAP 0\n#L 3A', 'line 2, "9x9": without "#WRAP 1" this board has walls'],
    ['#MCell\n#DIV #NOISE,act=1\n#L 3A', 'diversities add cells'],
    ['x = 1, y = 1, rule = B36/S23History\nC!', 'B36/S23History was opened as B36/S23'],
    [`3o!\n${'Prose.\n'.repeat(200_000)}2o$2o!`, 'The text after the pattern is too long'],
  ].map(([text, warning]) => [text.slice(0, 60), warning, text]),
)('%j warns: %s', async (_, warning, text) => {
  expect((await read(text)).warnings).toEqual([expect.stringContaining(warning)]);
});

const PLAIN_LINES = [
  'v1.0',
  '3/4/2024',
  '1/2',
  'B29',
  'Rules: see the wiki',
  '5 cells',
  '10:30',
  '1970',
  '(2,1)c/6',
  'P2',
  'Rule of thumb',
];

test.each(PLAIN_LINES)('the title %j changes nothing', async (title) => {
  for (const text of [GLIDERS.rle, GLIDERS['bare RLE'], GLIDERS.life106, '.O.\n..O\nOOO', '0,1,0\n0,0,1\n1,1,1']) {
    expect(await summaryOf(`${title}\n${text}`), text).toEqual(await summaryOf(text));
  }
});

test('only five doubtful lines are named', async () => {
  const { warnings } = await read(`${'The row .O.\n'.repeat(9)}3o!`);
  expect(warnings.slice(4)).toEqual([expect.stringContaining('line 5'), 'Doubtful lines besides these: 4.']);
});

test.each([
  '#C [[ ZOOM 4 LABEL 0 0 8 "PASTE here" ]] Paste this into Golly.\n3o!',
  '#C It also works in B36/S23.\n#I think so.\n3o!',
  '#C Rule: B36/S23 has it too\nx = 3, y = 1, rule = B3/S23\n3o!',
  "Conway's Game of Life\nFound in 1970 by J. H. Conway, period 2.\n\nOOO",
  '* A blinker\n- it has 3 cells\n\nOOO\n\nHave fun... :-)',
  'x = 3, y = 1\n3o!\nCB 1,1,1,1',
])('%j has no warning', async (text) => {
  expect(await read(text)).toMatchObject({ population: 3, warnings: [] });
});

test.each([
  '!Rule: HighLife (B36/S23)',
  '!rule = b36/s23',
  '!Rule: B36 / S23',
  '!Rule: 23/36, also called HighLife',
  '!Rules: High Life',
  '# Rule: B36/S23',
  'rule = B36/S23',
  'rule B36/S23',
  '!Rule HighLife',
  '!Rule - HighLife',
  'B36 S23',
  'B=36, S=23',
  'B36/S23',
])('%j above a drawing names HighLife', async (line) => {
  const expected = { rule: { name: 'B36/S23' }, rows: GLIDER_ROWS, warnings: [] };
  expect(await summaryOf(`${line}\n.O.\n..O\nOOO`)).toMatchObject(expected);
});

test.each([
  ["!Rule: Brian's Brain\n.O", 'Generations'],
  ['!Rule: 345/2/4 (Star Wars)\n.O', 'Generations'],
  ['!Rule: WireWorld\n.O', 'named rule table'],
  ['x = 1, y = 1, rule = Unheard\no!', 'No rule here is called "Unheard"'],
  ['#MCell\n#GAME Weighted Life\n#RULE NW1\n#L A', 'Line 2: the game is MCell\'s "Weighted Life"'],
  ['#MCell\n#GAME Life\n#L A$2B', 'Line 3: "B" belongs to a pattern with more states'],
])('%j is refused by name, with no other rule offered, and opens under one that is given', async (text, name) => {
  const error = await read(text).catch((refusal) => refusal);
  expect(error).toBeInstanceOf(UnsupportedRuleError);
  expect(error).toMatchObject({ message: expect.stringContaining(name), suggestion: undefined });
  expect(error.message).not.toContain('B3/S23');
  expect(await read(text, { rule: CONWAY })).toMatchObject({ population: 1 });
});

describe('comments', () => {
  const comments = [
    '    indented',
    '\ta\ttable',
    ' one blank',
    'run `bgolly`',
    'می\u200cخواهم\u200f',
    '👩\u200d🔬',
    '> a quote',
    'use [code]…[/code]',
    '',
    'Rule: B2/S',
  ];

  test.each(FORMATS_TO_WRITE.filter((format) => format !== 'npy'))(
    'survive %s as they were written',
    async (format) => {
      const description = { name: 'زنده\u200cها', author: '`me`', comments };
      expect(await read(await bytesOf(boardOf(GLIDER), format, { description }))).toMatchObject({
        description,
        rule: CONWAY,
        warnings: [],
      });
    },
  );

  test.each([
    ['#C   a`\r\nx = 1, y = 1\r\no$\r\n#C   b`\r\no!\r\n#C   c`', ['  a`', '  b`', '  c`']],
    ['> !  a\n> O', [' a']],
    ['[code]#C  a\no!\n#C b[/code]', [' a', 'b']],
    ['#  a\n0 1 0', [' a']],
    ['P1\n#  a\n1 1\n1', [' a']],
  ])('of %j are %j', async (text, expected) => {
    expect((await read(text)).description.comments).toEqual(expected);
  });
});
