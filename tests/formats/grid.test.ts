import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Bitmap } from '../../src/core/bitmap.ts';
import { InputError } from '../../src/core/errors.ts';
import { expectSameCells, randomCells } from '../support/boards.ts';
import { boxOf, GLIDER_ROWS, placed, read, rowsOf, summaryOf, WAYS_TO_SAVE } from './files.ts';

const spell = (cells, [dead, live], separator) =>
  cells.toRows().map((row) => [...row].map((cell) => (cell === '.' ? dead : live)).join(separator));

const NUMBERS = [
  ['0', '1'],
  ['0.0', '1.0'],
  ['0.000000000000000000e+00', '1.000000000000000000e+00'],
  ['FALSE', 'TRUE'],
  ['False', 'True'],
  ['"0"', '"1"'],
];
const ARRAYS = [
  [['0', '1'], ''],
  ...NUMBERS.flatMap((symbols) => [' ', ',', ', ', ';', '\t'].map((separator) => [symbols, separator])),
  ...[';', '\t'].map((separator) => [['0,00', '1,00'], separator]),
  ...[',', ';', '\t'].map((separator) => [['', '1'], separator]),
];
const DRAWINGS = [...'.-_'].flatMap((dead) =>
  [...'Oo*#Xx@█'].flatMap((live) => ['', ' ', ',', '\t'].map((separator) => [[dead, live], separator])),
);
const boards = fc
  .tuple(fc.integer({ min: 3, max: 40 }), fc.integer({ min: 2, max: 9 }), fc.nat(), fc.constantFrom(0.1, 0.5, 0.9))
  .map((draw) => randomCells(...draw))
  .filter((cells) => !cells.isEmpty() && cells.population() < cells.width * cells.height);

test('any array, however it is spelt, opens on its own torus without a warning', async () => {
  const opens = async (cells, [symbols, separator], lineEnd, last) => {
    const pattern = await read(spell(cells, symbols, separator).join(lineEnd) + (last ? lineEnd : ''));
    expect(pattern).toMatchObject({ format: 'grid', warnings: [] });
    expectSameCells(await placed(pattern), cells);
  };
  const property = fc.asyncProperty(
    boards,
    fc.constantFrom(...ARRAYS),
    fc.constantFrom('\n', '\r\n'),
    fc.boolean(),
    opens,
  );
  await fc.assert(property, { seed: 12, numRuns: 600 });
});

test('any drawing opens as a pattern, and under a size line on that torus', async () => {
  const opens = async (cells, [symbols, separator], title) => {
    const drawing = spell(cells, symbols, separator).join('\n');
    const sized = await read(`${title}${cells.height} ${cells.width}\n${drawing}`);
    expectSameCells(await placed(sized), cells);
    const bare = await read(title + drawing);
    expect([bare.torus, ...bare.warnings, ...sized.warnings]).toEqual([null]);
    expectSameCells(await boxOf(bare), await boxOf(sized));
  };
  const titles = fc.constantFrom('', 'My soup\n', '# A soup\n', '!Name: Soup\n', 'Soup\n====\n\n');
  await fc.assert(fc.asyncProperty(boards, fc.constantFrom(...DRAWINGS), titles, opens), { seed: 12, numRuns: 600 });
});

const BOARD = ['.....', '..O..', '...O.', '.OOO.'];
const CSV = '0,0,0,0,0\n0,0,1,0,0\n0,0,0,1,0\n0,1,1,1,0\n';
const SPARSE_CSV = CSV.replaceAll('0', '');
const DRAWN = `${BOARD.join('\n')}\n`;
const eachRow = (text, change) => text.trimEnd().split('\n').map(change).join('\n');

describe.each([
  ['a drawing', DRAWN.replaceAll('O', '#')],
  ['digits', CSV.replaceAll(',', '')],
  ['CSV', CSV],
  ['CSV with empty cells', SPARSE_CSV],
  ['tabs', CSV.replaceAll(',', '\t')],
  ['a size line', `4 5\n${DRAWN}`],
  ['JSON', JSON.stringify({ cells: BOARD.map((row) => [...row].map((cell) => cell === 'O')) }, null, 2)],
  ['a list', `[\n${eachRow(CSV, (row) => `[${row}],`).slice(0, -1)}\n]\n`],
  ['PBM', `P1\n5 4\n${CSV.replaceAll(',', ' ')}`],
  ['MCell', '#MCell 4.20\n#GAME Life\n#RULE 23/36\n#BOARD 9x8\n#WRAP 1\n#D Hübsch\n#L .A$..A$\n#L 3A\n'],
])('%s', (kind, sample) => {
  const ways = Object.entries(WAYS_TO_SAVE).filter(([way]) => {
    if (kind === 'CSV with empty cells') return !/title|prose/.test(way);
    return !(/JSON|list/.test(kind) && way.includes('email'));
  });
  test.each(ways)('is the same with %s', async (_, save) => {
    const { format, ...clean } = await summaryOf(sample);
    expect(clean).toMatchObject({ rows: GLIDER_ROWS, warnings: [] });
    expect(await summaryOf(save(sample))).toMatchObject(clean);
  });
});

test.each([
  ["Excel's separator line", `sep=;\r\n${CSV.replaceAll(',', ';')}`],
  ['a title and empty rows in a spreadsheet', `My board,,,,\n,,,,\n${CSV},,,,\n,,,,\n`],
  ['empty columns round it', eachRow(CSV, (row) => `,${row},,`)],
  ['a separator after each row but the last', eachRow(CSV, (row) => `${row},`).slice(0, -1)],
  ['names of columns', `A,B,C,D,E\n${CSV}`],
  ["R's labels", `"","V1","V2","V3","V4","V5"\n${eachRow(CSV, (row, y) => `"${y + 1}",${row}`)}`],
  ['zeros and empty cells mixed', CSV.replace('0,0,1,0,0', ',,1,,')],
  ['empty cells below empty rows and a title', `,,,,\nMy board,,,,\n,,,,\n4,5,,,\n${SPARSE_CSV}`],
  ['empty cells left off the ends', ',,,,\n,,1\n,,,1\n,1,1,1'],
  ['empty cells between tabs', SPARSE_CSV.replaceAll(',', '\t')],
  ['a blank line after each row', CSV.replaceAll('\n', '\n\n')],
  ["savetxt's header and footer", `# my run\n# seed 1\n${CSV}# done\n`],
  ['rows as a program prints them', eachRow(CSV, (row) => `[${row.replaceAll(',', ', ')}]`)],
  ['a C array', `int board[4][5] = {\n${eachRow(CSV, (row) => `  {${row}},`)}\n};`],
  ['bars', eachRow(CSV, (row) => `|${row.replaceAll(',', '|')}|`)],
  ["NumPy's print", `[${eachRow(CSV, (row) => `[${row.replaceAll(',', '. ')}.]`)}]`],
  ["NumPy's repr", `array([${eachRow(CSV, (row) => `[${row}],`).slice(0, -1)}], dtype=uint8)`],
  ['Python', `board = [${eachRow(CSV, (row) => `[${row.replaceAll('0', 'False').replaceAll('1', 'True')}],`)}]`],
  ['JSON strings', JSON.stringify(CSV.replaceAll(',', '').trim().split('\n'))],
  [
    'JSON with its size',
    `{"width": 5, "height": 4, "tags": ["a"], "grid": [${eachRow(CSV, (row) => `[${row}],`).slice(0, -1)}]}`,
  ],
  ['a size above numbers', `5 4\n${CSV}`],
  ['a size in a spreadsheet', `4,5,,,\n${CSV}`],
  ...[
    '4 5',
    '5 4',
    '5x4',
    '4\n5',
    'Size: 5 × 4',
    'rows=4 cols=5',
    '5 wide, 4 high',
    'height 4\nwidth 5',
    '4 5 # rows, columns',
  ].map((size) => [size, `${size}\n${DRAWN}`]),
  ['a size above short rows', '4 rows, 5 columns\n.\n..O\n...O\n.OOO'],
])('%j gives the 5×4 board', async (_, text) => {
  const pattern = await read(text);
  expect(pattern.warnings).toEqual([]);
  expect((await placed(pattern)).toRows()).toEqual(BOARD);
});

test.each([
  ',X,\n,,X\nX,X,X',
  '[[".","#","."],[".",".","#"],["#","#","#"]]',
  '[".O.", "..O", "OOO"]',
  '{"name": "x", "grid": [\n".O.",\n"..O",\n"OOO"]}',
  '".#.",\n"..#",\n"###"',
  '+---+\n|.O.|\n|..O|\n|OOO|\n+---+',
  '##########\n# Glider #\n##########\n.#.\n..#\n###',
  '## Glider\n.#.\n..#\n###',
  '# Glider\n# ------\n.#.\n..#\n###',
  '.O.\n! A remark\n..O\nOOO # c',
  '!Size: 3x3\n.O.\n..O\nOOO',
  '#####\n# Glider\n#####\n.O.\n..O\nOOO',
  '#########\n# Glider\n#########\n\n.#.\n..#\n###',
  '# Glider\n#\n.O.\n..O\nOOO\n#\n',
  '#-#-#-#-#\nbo$2bo$3o!',
  'Glider\n------\n.O.\n..O\nOOO\n--\nSent from my phone',
  'Glider\n------\n-O-\n--O\nOOO',
  '2020-01-01\n.O.\n..O\nOOO\n1970',
  'Box\n.X.\n..X\nXXX',
  '1 glider, version 1.0\n.O.\n..O\nOOO\nSeen 100 times.',
  '.O. # top\n..O // middle\nOOO ! bottom',
  '.#\n..#\n###',
  'x = 3, y = 3, rule = B3/S23\n.O.\n..O\nOOO',
  'x,y\n(1, 0)\n(2, 1)\n(0, 2)\n(1, 2)\n(2, 2) # last',
])('%j is a glider with no torus, and no warning', async (text) => {
  expect(await summaryOf(text)).toMatchObject({ rows: GLIDER_ROWS, torus: null, warnings: [] });
});

test.each([
  ['##\n##', ['OO', 'OO']],
  ['# Blinker\n###', ['OOO']],
  ['# . #\n. # .', ['O.O', '.O.']],
  ['0 1\n0 1\n1 1', ['.O', '.O', 'OO']],
  ['\t\t\t\n\t1\t1\t\n\t1\t1\t', ['OO', 'OO']],
  ['10\n11', ['O.', 'OO']],
  ['X\n\nX', ['O', '.', 'O']],
  ['!Name: Two gliders\n.O.\n..O\nOOO\n\n.O.', [...GLIDER_ROWS, '...', '.O.']],
])('%j is %j', async (text, rows) => {
  expect(await summaryOf(text)).toMatchObject({ rows, warnings: [] });
});

test('a size that is written in 0 and 1 is not a row', async () => {
  const cells = randomCells(11, 10, 1);
  for (const size of ['10 11', '10\n11', '11,10']) {
    for (const symbols of ['01', '-#']) {
      expectSameCells(await placed(await read([size, ...spell(cells, symbols, '')].join('\n'))), cells);
    }
  }
});

test('a grid may be mostly empty for longer than the lines that are surveyed', async () => {
  const cells = new Bitmap(700, 200);
  cells.write({ x: 0, y: 190 }, randomCells(600, 9, 1));
  for (const [symbols, separator] of [
    ['01', ' '],
    [['', '1'], ','],
    [['', '1'], '\t'],
    ['-#', ''],
  ]) {
    const pattern = await read(['200 700', ...spell(cells, symbols, separator)].join('\n'));
    expectSameCells(await placed(pattern), cells, separator);
  }
});

test.each([
  [`,0,1,2,3,4\n${eachRow(CSV, (row, y) => `${y},${row}`)}`, 'line 1, ",0,1,2,3,4": it was taken for the numbers'],
  [`0,1,2,3,4\n${CSV}`, 'line 1, "0,1,2,3,4": it was taken for the numbers'],
  [`4 5 100\n${CSV}`, 'line 1, "4 5 100": it could be'],
  [`9 9\n${CSV}`, 'the grid is 5×4, so the line was skipped'],
  [`2 2\n${DRAWN}`, 'the grid is 5×4, so the line was skipped'],
  [`100\n${DRAWN}`, 'the grid is 5×4, so the line was skipped'],
  [`20 30\n${DRAWN}`, 'at the top left of a 30×20 board'],
  [`Rule: B3/S23:T9,9\n${CSV}`, 'names a 9×9 torus, but the cells make it 5×4'],
  [`Title,,,,\n${SPARSE_CSV}`, 'line 2, ",,,,": it was read as a dead row'],
  [`${SPARSE_CSV},,NaN,,`, 'line 5, ",,NaN,,": it could be cells'],
  ['-X-\n\n--X\n\nXXX', 'line 2: it could be a dead row'],
  ['x = 10, y = 10\n010\n001\n111', "it could be the board's size"],
  ['!Size: 10x10\n.O.\n..O\nOOO', "it could be the board's size"],
  ['.0.\n..0\n000', '"0" was read as a live cell'],
  ['.*.\n..O\nOOO', 'both "O" and "*"'],
  ['{"a": [[0,1,0],[0,0,1],[1,1,1]], "b": [[1]]}', '"b": it could be cells too'],
  ['{"palette": [[255,0,0]], "b": [[0,1,0],[0,0,1],[1,1,1]]}', '"palette": it could be cells too'],
  ['{"size": 20, "b": [[0,1,0],[0,0,1],[1,1,1]]}', '"size": it could be another size'],
  ['{"birth": [3, 6], "b": [[0,1,0],[0,0,1],[1,1,1]]}', '"birth": it could be the rule'],
])('%j gives the glider, and warns that "%s"', async (text, warning) => {
  expect(await summaryOf(text)).toMatchObject({ rows: GLIDER_ROWS, warnings: [expect.stringContaining(warning)] });
});

test.each(['Generation 7:', '--- Gen 7 ---', '# generation = 7', 'Generation 7 (5 alive)'])(
  '%j gives the generation',
  async (line) => {
    expect(await read(`${line}\n${CSV}`)).toMatchObject({ generation: 7, warnings: [] });
  },
);

test('JSON gives its rule, generation and name', async () => {
  expect(await read('{"name": "Dot", "settings": {"rule": "23/36"}, "generation": "4", "cells": [[1]]}')).toMatchObject(
    {
      format: 'json',
      rule: { name: 'B36/S23' },
      generation: 4,
      description: { name: 'Dot' },
    },
  );
});

test.each([
  ['0,1,0\n0,2,1\n1,1,1', 'Line 2: "2" cannot stand in a row of "0" and "1": it is a third symbol'],
  ['#DIV/0!,1,0\n0,0,1', 'Line 1: "#DIV/0!" cannot stand'],
  [',1,\n#N/A,,1', 'Line 2: "#N/A" cannot stand'],
  ['NA,NA,NA\n0,0,1', 'Line 1: "NA" cannot stand'],
  ['nan nan nan\n0 0 1', 'Line 1: "nan" cannot stand'],
  [',2,2,2\n1,,1,1', 'Line 1: "2" cannot stand'],
  ['#MCell\n#L .A$..A$\n3A', 'Line 3: these runs lack'],
  ['0,1,0\n0,0,1\n1,1,NA', 'Line 3: "NA" cannot stand'],
  ['0 1 0\n0 0 1\n1 1 0.5', 'Line 3: "0.5" cannot stand'],
  ['0.2 0.9 0.1\n0.4 0.3 0.8', 'Line 1: "0.2" cannot stand'],
  ['0,255,0\n0,0,255', 'Line 1: "255" cannot stand'],
  ['210\n001\n111', 'Line 1: "2" cannot stand'],
  ['010\n001\n112', 'Line 3: "2" cannot stand'],
  ['#?.\n..#\n###', 'Line 1: "?" cannot stand'],
  ['.#.\n..#\n##?', 'Line 3: "?" cannot stand'],
  ['.#.\n..O\n###', 'Line 2: "O" cannot stand'],
  ['OXO\nOOX\nXXX', 'Line 1: "X" and "O" both stand for live cells'],
  ['oOo\nooO\nOOO', 'Line 1: "o" and "O" both stand for live cells'],
  ['.-.\n..-\n---', 'Line 1: "-" and "." both stand for dead cells'],
  [' #\n  #\n###', 'Line 2: the blanks could be dead cells'],
  ['##  ##\n##  ##', 'Line 1: the blanks could be dead cells'],
  [' 1\n  1\n111', 'the blanks could be dead cells'],
  ['0,1,0\n0,0\n1,1,1', "Line 2: the row's length is 2, but that on line 1 has 3 cells"],
  ['010\n001\n11', "Line 3: the row's length is 2"],
  ['Hello\n-----\nworld', 'No pattern was found'],
  ['[[0,1],[0]]', 'Row 2: its length is 1, but the first has 2 cells'],
  ['{"cells": [[1,0],[2,1]]}', /Row 2 of "cells": "2" cannot stand.*coordinates/],
  ['[[0,null]]', 'Row 1: "null" cannot stand'],
  ['[[[0,1]],[[1,0]]]', 'Row 1: it is no list of cells'],
  ['[[0,1],0,[1,1]]', 'not a row'],
  ['{"cells": [[0,1],null]}', 'not a row'],
  ['[[0,1],[1', 'cut short'],
  ['[[0 1 ... 0]\n [1 1 ... 0]]', '"..." cannot stand'],
  ['[[]]', 'no list of cells'],
  ['P1\n3 3\n0 1 0\n0 0', 'it has 5 of the 9 cells'],
  ['P1\n2 1\n0 1 0', 'more cells than the 2×1'],
  ['P1\n2 1\n0 2', '"2" stands in row 1'],
])('%j is refused with "%s"', async (text, cause) => {
  await expect(rowsOf(text)).rejects.toThrow(InputError);
  await expect(rowsOf(text)).rejects.toThrow(cause);
});
