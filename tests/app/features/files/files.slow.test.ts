import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readPattern } from '../../../../src/formats/read.ts';
import { npyOf, pngOf } from '../../../formats/arrays.ts';
import { placed } from '../../../formats/files.ts';
import { expectSameCells, randomCells } from '../../../support/boards.ts';
import { usePages } from '../../../support/page.ts';

const open = usePages();

const GLIDER = 'x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!';
const SNAPSHOT = readFileSync('tests/fixtures/snapshots/version-1.json', 'utf8');

async function drop(life, content, { asText = false, shiftKey = false } = {}) {
  const makeTransfer = ({ content, asText }) => {
    const transfer = new DataTransfer();
    if (asText) transfer.setData('text/plain', content);
    else transfer.items.add(new File([content], 'dropped.rle'));
    return transfer;
  };
  const dataTransfer = await life.page.evaluateHandle(makeTransfer, { content, asText });
  await life.page.dispatchEvent('#board', 'dragover', { dataTransfer });
  expect(await life.page.getByText('Drop to open').isVisible()).toBe(true);
  await life.page.dispatchEvent('#board', 'drop', { dataTransfer, shiftKey });
}

test('a saved board comes back, and a bad file changes nothing', async () => {
  const life = await open('size=45x33&rule=B36/S23&density=0.4&seed=1&paused');
  await life.press('Step');
  await life.expectStats({ generation: 1 });
  const cells = await life.cells();
  const saved = await life.download(() => life.page.keyboard.press('Control+s'));
  expect(saved.name).toBe('torus-life-gen-1.json');

  await life.pickFile(SNAPSHOT, () => life.page.keyboard.press('Control+o'));
  await life.expectStats({ size: '70×600', generation: 1234, population: 7 });
  await life.pickFile(saved.bytes);
  await life.expectStats({ size: '45×33', rule: 'B36/S23', generation: 1 });

  await life.pickFile(SNAPSHOT.slice(0, 300));
  await life.expectNotice('chosen.txt: The snapshot is cut short');
  await drop(life, SNAPSHOT.replace('"version": 1', '"version": 2'));
  await life.expectNotice('dropped.rle: The snapshot has version 2, which is newer');
  await drop(life, 'x = 3, y = 3\nbo$2?o!', { asText: true });
  await life.expectNotice('Line 2: "?" has no meaning in RLE');
  await life.expectStats({ size: '45×33', generation: 1 });
  expectSameCells(await life.cells(), cells);
});

test('a pattern replaces the cells or joins them, and its description is shown as text and saved', async () => {
  const life = await open('size=30x30&density=0.5&seed=1&paused');
  const description = { name: '<b>Glider</b>', author: 'R. K. Guy', comments: ['<img src=x onerror=alert(1)>'] };
  await drop(life, `#N ${description.name}\n#O ${description.author}\n#C ${description.comments[0]}\n${GLIDER}`);
  await life.expectStats({ size: '30×30', population: 5 });
  expect(await life.liveCells()).toEqual(['15,14', '16,15', '14,16', '15,16', '16,16']);
  await life.press('About');
  expect(await life.page.getByRole('dialog').textContent()).toMatch(/<b>Glider<\/b>.*R\. K\. Guy<img src=x/);
  await life.answer('Close');

  await drop(life, '#Life 1.06\n-15 -15', { shiftKey: true });
  await life.expectStats({ population: 6 });
  await life.openFolder('File');
  await life.pickFile('x = 9, y = 9, rule = Seeds:T9,9\no!', () => life.press('Place a file on this board'));
  await life.expectNotice('meant for B2/S, but this board keeps B3/S23');
  await life.expectStats({ size: '30×30', population: 7 });
  await life.pickFile(SNAPSHOT, () => life.press('Place a file on this board'));
  await life.expectNotice('The pattern is 14×580 and does not fit the 30×30 board.');
  await drop(life, 'x = 90, y = 9, rule = B3/S23:T90,9\no88bo!', { shiftKey: true });
  await life.expectNotice('was joined up');
  expect(await life.liveCells()).toEqual(expect.arrayContaining(['14,11', '15,11']));
  await life.press('Undo');

  await life.control('Gzip').setChecked(true, { force: true });
  for (const [label, format] of [
    ['RLE (.rle)', 'rle'],
    ['Plaintext (.cells)', 'plaintext'],
    ['Life 1.06 (.lif)', 'life106'],
    ['Macrocell (.mc)', 'macrocell'],
  ]) {
    await life.control('File format').selectOption(label);
    const { name, bytes } = await life.download(() => life.press('Save as'));
    expect(name).toBe(`b-glider-b-gen-0${/\((.*)\)/.exec(label)[1]}.gz`);
    expect(await readPattern(new Blob([gunzipSync(bytes)]))).toMatchObject({ format, population: 7, description });
  }
  await life.expectNotice('Plaintext keeps the cells, but not their place');
});

test('pasted text opens; a larger board and another surface are offered, never taken unasked', async () => {
  const life = await open();
  await life.page.evaluate((text) => navigator.clipboard.writeText(text), `Look!\n[code]${GLIDER}[/code]`);
  await life.page.keyboard.press('Control+v');
  await life.expectStats({ population: 5 });

  const dialog = life.page.getByRole('dialog');
  await drop(life, 'x = 40, y = 1\n40o!');
  expect(await dialog.textContent()).toMatch('The pattern is 40×1 and does not fit the 30×30 board.');
  expect(await dialog.textContent()).toMatch('replaces this one');
  await life.answer('Cancel');
  await drop(life, 'x = 2, y = 1, rule = B36/S23:K9,9*\n2o!');
  expect(await dialog.textContent()).toMatch('Klein bottle');
  await life.expectStats({ size: '30×30', population: 5 });
  await life.answer('Open anyway');
  await life.expectStats({ size: '30×30', rule: 'B36/S23', population: 2 });

  await drop(life, 'x = 40, y = 1\n40o!');
  await life.answer('Open on 1,152×1,120');
  await life.expectStats({ size: '1,152×1,120', rule: 'B3/S23', population: 40 });
  await life.expectNotice('The file names no rule, so the rule is now B3/S23.');
  await life.expectNotice('has replaced the old one.Undo that');
  await drop(life, 'x = 0, y = 0\no900000$900000bo!');
  await life.expectNotice(/900,001×900,001 and does not fit.*past the limit/);
});

test('arrays open on their own torus, a bad one changes nothing, and the board leaves as .npy and as PNG', async () => {
  const life = await open();
  // Wider than the strips in which a Fortran array is read.
  const cells = randomCells(300, 40, 1, 0.2);
  await life.pickFile(npyOf(cells, { isByColumn: true }));
  await life.expectStats({ size: '300×40', population: cells.population() });
  await drop(life, '0,1,0\r\n0,2,1\r\n');
  await life.expectNotice('Line 2: "2" cannot stand');
  await life.openFolder('File');
  await life.control('File format').selectOption('NumPy array (.npy)');
  const array = await life.download(() => life.press('Save as'));
  expect(array.name).toBe('torus-life-gen-0.npy');
  expectSameCells(await placed(await readPattern(array.bytes)), cells);

  await life.openFolder('Export');
  await life.control('Area').selectOption({ label: 'Whole board' });
  const picture = await life.download(() => life.press('Export PNG'));
  await drop(life, 'Generation 7:\n3 6\n......\n.***..\n......', { asText: true });
  await life.expectStats({ size: '6×3', generation: 7, population: 3 });
  await life.pickFile(picture.bytes);
  await life.expectStats({ size: '300×40', generation: 0 });
  expectSameCells(await life.cells(), cells);
  await life.press('Undo');
  await life.expectStats({ size: '6×3', generation: 7 });
});

test("a pasted picture opens, but a spreadsheet's cells are taken from their text, and can join the board", async () => {
  const life = await open();
  const cells = randomCells(40, 30, 1, 0.2);
  const paste = async (text) => {
    const copy = ({ bytes, text }) => {
      const picture = { 'image/png': new Blob([Uint8Array.from(bytes)], { type: 'image/png' }) };
      const words = text && { 'text/plain': new Blob([text], { type: 'text/plain' }) };
      return navigator.clipboard.write([new ClipboardItem({ ...picture, ...words })]);
    };
    await life.page.evaluate(copy, { bytes: [...pngOf(cells)], text });
    await life.page.keyboard.press('Control+v');
  };
  await paste('');
  await life.expectStats({ size: '40×30', population: cells.population() });
  await paste('\t1\t\t\r\n\t\t1\t\r\n1\t1\t1\t\r\n');
  await life.expectStats({ size: '4×3', population: 5 });
  await life.expectNotice('Add it instead');
});
