import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const FOLDER = '../shared/patterns';

/** Hands the tests, which run in a browser, the files that only Node can read. */
export function setup(project) {
  project.provide('patterns', readCorpus());
}

function readCorpus() {
  const unpacked = mkdtempSync(join(tmpdir(), 'torus-life-corpus-'));
  try {
    execFileSync('tar', ['-xzf', join(FOLDER, 'lifewiki.tar.gz'), '-C', unpacked]);
    const [columns, ...rows] = readFileSync(join(FOLDER, 'expected.tsv'), 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => line.split('\t'));
    return rows.map((row) => ({
      ...Object.fromEntries(columns.map((column, index) => [column, row[index]])),
      content: readFileSync(join(unpacked, 'lifewiki', row[0]), 'latin1'),
    }));
  } finally {
    rmSync(unpacked, { recursive: true });
  }
}
