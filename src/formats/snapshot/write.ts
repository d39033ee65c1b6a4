import type { Board } from '../../core/board.ts';
import { bandsInPieces } from '../../core/pieces.ts';
import type { TaskOptions } from '../../core/task.ts';
import type { Bytes } from '../io/bytes.ts';
import type { Bookmark, Description } from '../pattern.ts';
import { CellTally } from '../tally.ts';
import { encodeRows, packRows, SNAPSHOT_FORMAT, SNAPSHOT_VERSION, SnapshotChecksum } from './format.ts';

/** The board is read only once, which is why the population and the checksum come last. */
export async function* writeSnapshot(
  board: Board,
  description: Description,
  task: TaskOptions,
  bookmarks: readonly Bookmark[],
): AsyncGenerator<Bytes> {
  const encoder = new TextEncoder();
  const { width, height, generation } = board;
  const fields = { width, height, rule: board.rule.name, generation };
  const { name, author, comments } = description;
  const opening = {
    format: SNAPSHOT_FORMAT,
    version: SNAPSHOT_VERSION,
    ...fields,
    description: { name, author, comments },
    ...(bookmarks.length > 0 && { bookmarks }),
  };
  yield encoder.encode(`{\n${members(opening)},\n  "bands": [`);

  const checksum = new SnapshotChecksum();
  let population = 0;
  for await (const pieces of bandsInPieces(board, task)) {
    const tally = new CellTally();
    for (const piece of pieces) tally.addBitmap(piece, piece.cells);
    if (tally.population === 0) continue;

    // Only the bytes round the live cells are kept, so a glider in a wide band costs no more than in a narrow one.
    const { bounds } = tally;
    const left = bounds.x - (bounds.x % 8);
    const band = { ...bounds, x: left, width: bounds.x + bounds.width - left };
    const rows = packRows(pieces, band);
    checksum.addBand(band, rows);
    const place = `"x": ${band.x}, "y": ${band.y}, "width": ${band.width}, "height": ${band.height}`;
    yield encoder.encode(
      `${population > 0 ? ',' : ''}\n    {${place}, "cells": "${await encodeRows(rows, task.signal)}"}`,
    );
    population += tally.population;
  }
  const closing = { population, checksum: checksum.finish({ ...fields, population }) };
  yield encoder.encode(`\n  ],\n${members(closing)}\n}\n`);
}

function members(object: object): string {
  return Object.entries(object)
    .map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`)
    .join(',\n');
}
