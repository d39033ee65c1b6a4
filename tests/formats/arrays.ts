/** Writers of the array formats that share nothing with ours. */
import { encode } from 'fast-png';

export const valuesOf = (cells, live = 1) =>
  cells.toRows().map((row) => [...row].map((cell) => (cell === 'O' ? live : 0)));

export function npyOf(
  cells,
  { isByColumn = false, live = 1, type = '|u1', shape = `(${cells.height}, ${cells.width})` } = {},
) {
  const dict = `{'descr': '${type}', 'fortran_order': ${isByColumn ? 'True' : 'False'}, 'shape': ${shape}}\n`;
  const rows = valuesOf(cells, live);
  const values = isByColumn ? rows[0].map((_, x) => rows.map((row) => row[x])) : rows;
  const header = Buffer.from(`\x93NUMPY\x01\0${String.fromCharCode(dict.length)}\0${dict}`, 'latin1');
  return Buffer.concat([header, Buffer.from(values.flat())]);
}

/** The bits that pad each row are set, since a reader must ignore them. */
export function pbmOf(cells, lineEnd = '\n') {
  const bytes = valuesOf(cells).flatMap((row) =>
    row
      .join('')
      .match(/.{1,8}/g)
      .map((bits) => Number.parseInt(bits.padEnd(8, '1'), 2)),
  );
  const header = ['P4', '# A comment', `${cells.width} ${cells.height}`, ''].join(lineEnd);
  return Buffer.concat([Buffer.from(header), Buffer.from(bytes)]);
}

/** `dead` and `live` are the samples of a pixel. */
export function pngOf(cells, dead = [255], live = [0]) {
  const data = Uint8Array.from(
    valuesOf(cells)
      .flat()
      .flatMap((value) => (value ? live : dead)),
  );
  return Buffer.from(encode({ width: cells.width, height: cells.height, channels: dead.length, data }));
}
