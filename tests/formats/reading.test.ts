import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { InputError, UnsupportedRuleError } from '../../src/core/errors.ts';
import { CONWAY } from '../../src/core/rule.ts';
import { parseRule } from '../../src/core/rules/parse.ts';
import { readPattern } from '../../src/formats/read.ts';
import { GLIDER } from '../support/boards.ts';
import { boardOf, boxOf, GLIDER_ROWS, read, rowsOf, summaryOf, textOf, WAYS_TO_SAVE } from './files.ts';

const SAMPLES = {
  rle: '#CXRLE Pos=4,-2 Gen=9\n#N Gleiter ü\nx = 3, y = 3, rule = B36/S23\nbo$2bo$\n3o!\n',
  plaintext: '!Name: Gleiter ü\n!\n.O\n..O\nOOO\n',
  life105: '#Life 1.05\n#D Name: Gleiter ü\n#R 23/36\n#P -1 -1\n.*\n..*\n***\n',
  life106: '#Life 1.06\n#D Name: Gleiter ü\n0 -1\n1 0\n-1 1\n0 1\n1 1\n',
  macrocell: '[M2] (golly 3.3)\n#R B3/S23\n#G 7\n#N Gleiter ü\n.*$..*$***$\n4 0 0 0 1\n',
  snapshot: await textOf(boardOf(GLIDER), 'snapshot', { description: { name: 'Gleiter ü' } }),
};

describe.each(Object.entries(SAMPLES))('%s', (format, sample) => {
  test('is recognised and read', async () => {
    const expected = { format, population: 5, rows: GLIDER_ROWS, description: { name: 'Gleiter ü' }, warnings: [] };
    expect(await summaryOf(sample)).toMatchObject(expected);
  });

  test.each(Object.entries(WAYS_TO_SAVE))('is the same with %s', async (_, save) => {
    expect(await summaryOf(save(sample))).toEqual(await summaryOf(sample));
  });
});

test.each([
  'bo$2bo$3o!',
  'bo$2bo$3o',
  'X=3,Y=3,RULE=b3/s23\nBO$2BO$3O!',
  'x=3 y=3\nb o $ 2b o $ 3 o !',
  'x = 0, y = 0\nbo$2bo$3o!',
  'x = 1, y = 1\nbo$2bo$3o!',
  'x = 99999999999, y = 99999999999\nbo$2bo$3o!',
  'x = 3, y = 3, rule = B3/S23 bo$2bo$3o!',
  'Code: Select allx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!',
  'x = 3, y = 3, rule = B3/S23 bo$2bo$3o! #C [[ ZOOM 4 ]]',
  'x = 3, y = 3\n.A$2.A$3A!',
  'x = 3, y = 3\nbx$2by$3p!',
  'x = 3, y = 3\nbo$\n#C in the middle\n2bo$3o! o$o',
  'x = 3, y = 3\n1\n0bo$1\n1bo$9b3o!',
  'x = 3, y = 3, rule = LifeHistory\nBA$2DC$AEC3B!',
  '> x = 3, y = 3, rule = B3/S23\n> bo$2bo$\n> 3o!',
  '.*.\n..*\n***',
  '.o\n..o\nooo',
  '. O .\n. . O\nO O O',
  '!A comment\n.*\n..*\n***',
  '#P 0 0\n.*\n#P 2 1\n*\n#P 0 2\n***\n#P 1 2\n*',
  '#life 1.06\n2 2\n1 0\n+2\t1\n0, 2\n1 2\n1 2',
  '1 0\n2 1\n0 2\n1 2\n2 2',
  'xq4_456',
  'See https://catagolue.example/object/xq4_456/b3s23 for more.',
])('%j is a glider', async (text) => {
  expect(await rowsOf(text)).toEqual(GLIDER_ROWS);
});

test.each([
  ['xs4_33', ['OO', 'OO']],
  ['XP2_7', ['O', 'O', 'O']],
  ['xq4_153', ['OOO', '..O', '.O.']],
  ['xp0_1w1x1y11', ['O..O...O.....O']],
  ['xp0_gz1', ['O', 'O']],
  ['xp0_1yz1', [`O${'.'.repeat(39)}O`]],
  ['O\n\n!A comment is no row\nO', ['O', '.', 'O']],
  ['.O…O', ['O...O']],
])('%j', async (text, rows) => {
  expect(await rowsOf(text)).toEqual(rows);
});

describe('what a file says besides its cells', () => {
  test('RLE gives the name, author, comments, rule, torus and generation', async () => {
    const text = '#CXRLE Gen=1,024\n#N A\n#O B\n#c C\n#Created \x1b[2J\nx = 1, y = 1, rule = 23/36:t9\no!\n#C D';
    expect(await read(text)).toMatchObject({
      description: { name: 'A', author: 'B', comments: ['C', 'Created  [2J', 'D'] },
      rule: { name: 'B36/S23' },
      torus: { width: 9, height: 9 },
      generation: 1024,
    });
  });

  test.each([
    '#r 23/36\nx = 1, y = 1\no!',
    'x = 1, y = 1,\nrule = B36/S23\no!',
    'x = 1, y = 1, rule =\nB36/S23\no!',
    'x = 1\ny = 1\nrule = HighLife\no!',
    'rule = B36/S23, x = 1, y = 1\no!',
    'x = 1; y = 1; rule = "B36 / S23"\no!',
    'x = 1, y = 1, rule = “B36/S23”\no!',
    'x = 1, y = 1, rule = B36/S23 # HighLife\no!',
    'x = 1, y = 1, h = -1, v = 4, rule = B36/S23, fps = 10\no!',
    'Rule: B36/S23\nb$o!',
    '!Rule: B36/S23\n.O',
    '#Life 1.06\n#R 23/36\n0 0',
    'xs1_1/b36s23',
  ])('%j names HighLife', async (text) => {
    expect(await read(text)).toMatchObject({ rule: { name: 'B36/S23' }, namesRule: true, population: 1 });
  });

  test("a file without a rule runs under Conway's", async () => {
    expect(await read('#R -1 -1\n!Rule: found by hand\n.O')).toMatchObject({ rule: CONWAY, namesRule: false });
  });

  test.each([
    ['x = 1, y = 1, rule = LifeHistory\nA!', 'LifeHistory was opened as Life'],
    ['x = 1, y = 1, rule = B03/S23\no!', 'The rule has B0'],
    ['x = 7, y = 1, rule = B3/S23:T4,4\n7o!', "3 cells lie outside the file's own 4×4 torus"],
    ['[M2]\n#R B3/S23:T4,4\n****$\n4 0 0 0 1', '2 cells lie outside'],
    ['#Life 1.06\n#R B3/S23:T4,4\n0 0\n2 0', '1 cell lies outside'],
    ['x = 3, y = 3\nbo$2bo', 'may be cut short'],
    ['[M2]\n*$\n.*$\n4 0 0 0 1', 'may be cut short'],
    ['x = 1, y = 1\no!\n\nx = 2, y = 1\n2o!', 'Another starts on line 4'],
    ['#C First\n#CXRLE Pos=1,1\nx = 1, y = 1\no!', '#CXRLE on line 2 was ignored'],
    ['Well\n...\nno', 'no live cells'],
    ['x = 1, y = 1, skip = 30\no!', '"skip = 30" in the header was ignored'],
    ['xs4_33 xp2_7', 'Another starts on line 1'],
    ['xs4_33\nxs4_33\nxp2_7', 'Another starts on line 3'],
    ['xs4_31', 'may be mistyped'],
  ])('%j warns that "%s"', async (text, warning) => {
    expect((await read(text)).warnings).toEqual([expect.stringContaining(warning)]);
  });
});

describe('other rules and surfaces', () => {
  test.each([
    ['x = 3, y = 1, rule = /2/3\nABA!', 'Line 1: "/2/3" is a Generations rule', ['O.O']],
    ['x = 4, y = 1, rule = WireWorld\nA2pAA!', 'named rule table', ['O..O']],
    ['x = 3, y = 1, rule = B3/S23:K9,9*\n3o!', 'Klein bottle', ['OOO']],
    ['x = 3, y = 1, rule = LifeHistory\nAFC!', 'Line 2: this LifeHistory pattern uses state 6', ['O.O']],
    ['x = 3, y = 1, rule = B3/S23\nABA!', 'more states than its rule', ['O.O']],
    ['x = 3, y = 1, rule = B3/S23\n.BA.A!', 'more states than its rule', ['O.O']],
  ])('%j is refused by name, and opens when overridden', async (text, cause, rows) => {
    await expect(read(text)).rejects.toThrow(UnsupportedRuleError);
    await expect(read(text)).rejects.toThrow(cause);
    const pattern = await read(text, { rule: CONWAY });
    expect(pattern).toMatchObject({ rule: CONWAY, torus: null });
    expect(pattern.warnings).not.toEqual([]);
    expect((await boxOf(pattern)).toRows()).toEqual(rows);
  });

  test.each(['B3/S23', '/2/3'])('an override of %s keeps the torus', async (rule) => {
    const pattern = await read(`x = 1, y = 1, rule = ${rule}:T5,6\no!`, { rule: parseRule('Seeds') });
    expect(pattern).toMatchObject({ rule: { name: 'B2/S' }, torus: { width: 5, height: 6 } });
  });
});

test.each([
  ['', 'The file is empty'],
  [' \n\n', 'The file is empty'],
  ['Dear Sir,\nno pattern today.', 'No pattern was found in the text that starts with "Dear Sir,"'],
  ['.O.\n..O\n\0\0\0', 'Line 3: the file has a zero byte'],
  ['{"format": NaN}', /not valid JSON \(Unexpected token/],
  ['PK\x03\x04', 'ZIP archive'],
  ['{"name": "torus-life"}', 'not a Torus Life snapshot'],
  ['x = three, y = 3\no!', 'Line 1: the header should be like'],
  ['x = 3, y = 3, rules = 23\no!', 'Line 1: the header should be like'],
  ['x = 3, y = 3, rule = B9/S23\no!', 'Line 1: The rule "B9/S23" is not valid'],
  ['#C A\r\nx = 3, y = 3\r\nbo$\r\n2b?$3o!', 'Line 4: "?" has no meaning'],
  ['#C A\nb?$2bo$3o$\n2o!', 'Line 2: "?" has no meaning'],
  ['x = 3, y = 3\nbo$2bo$3', 'Line 2: the pattern ends in the count 3'],
  ['x = 3, y = 3\nb0o!', 'Line 2: a run has the count 0'],
  ['x = 3, y = 3\nbo$2bo$3o\nThanks', 'Line 3: '],
  ['x = 3, y = 3\n', 'cut short'],
  ['x = 3, y = 3\no\n[sic]o!', 'Line 3: "[" has no meaning'],
  ['#CXRLE Pos=1\nx = 1, y = 1\no!', 'Line 1: Pos needs two whole numbers'],
  ['#CXRLE Gen=-1\nx = 1, y = 1\no!', 'Line 1: the generation must be'],
  ['.X.\n..O\nOOO', 'Line 2: "O" cannot stand in a row'],
  ['.O.\n..O\nXXX', 'Line 3: "X" cannot stand in a row'],
  ['.O.\nand then\nOOO', 'Line 2: "and then" is not a row'],
  [' O\n  O\nOOO', 'Line 2: the blanks could be dead cells'],
  ['#Life 1.05\n#P 1\n*', 'Line 2: #P needs two whole numbers'],
  ['#Life 1.06\n0 0\n1.5 2', 'Line 3: "1.5 2" is not a pair'],
  ['#Life 1.06\n0 0\n1', 'Line 3: "1" is not a pair'],
  ['#Life 1.06\nx 0\n1 1', 'Line 2: "x 0" is not a pair'],
  ['[M2]\n4 0 0 0 1', 'Line 2: node 1 is used before'],
  ['[M2]\n*$\n5 0 0 0 1', 'Line 3: node 1 has level 3'],
  ['[M2]\n*********$', 'Line 2: a leaf has a cell outside'],
  ['[M2]\n*$\n4 0 0 1', 'Line 3: "4 0 0 1" is not a leaf'],
  ['[M2]\n1 0 1 2 0', 'Line 2: this macrocell file has more than two states'],
  ['xs4_33y', 'Line 1: the apgcode ends in "y"'],
])('%j is refused with "%s"', async (text, cause) => {
  await expect(read(text)).rejects.toThrow(InputError);
  await expect(read(text)).rejects.toThrow(cause);
});

test('bytes are read as they come from a file or a fetch', async () => {
  const bytes = new TextEncoder().encode('3o!');
  for (const input of [bytes, bytes.buffer, Buffer.from(bytes)]) expect((await readPattern(input)).population).toBe(3);
});

test("a script's slips are named", async () => {
  await expect(readPattern(undefined)).rejects.toThrow('must be a Blob, bytes or a string');
  await expect(readPattern('3o!', { rule: 'B36/S23' })).rejects.toThrow('parseRule');
  await expect(textOf(boardOf(GLIDER), 'json')).rejects.toThrow('must be one of snapshot, rle');
});

test('a gzip file that is cut or changed is refused, even past the end of the pattern', async () => {
  const whole = gzipSync(SAMPLES.rle);
  const changed = Buffer.from(whole);
  changed[whole.length - 6] ^= 1;
  for (const bytes of [whole.subarray(0, 20), whole.subarray(0, -2), changed]) {
    await expect(read(bytes)).rejects.toThrow('The gzip file is cut short or corrupt.');
  }
});

test('a line end, a count or a character may straddle the chunks in which a file is read', async () => {
  const rest = '\r\n#N ü\r\nx = 1, y = 1\r\n12b11o?';
  for (let shift = 0; shift <= rest.length; shift++) {
    const text = `#C ${'c'.repeat(2 ** 16 - 3 - shift)}${rest}`;
    await expect(read(text)).rejects.toThrow('Line 4: "?"');
    expect(await read(text.slice(0, -1))).toMatchObject({ bounds: { x: 12, width: 11 }, description: { name: 'ü' } });
  }
});
