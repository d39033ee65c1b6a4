import type { Settled } from '../../analysis/settling/settled.ts';
import { SweepCensus } from '../../analysis/sweep/census.ts';
import type { SoupResult } from '../../analysis/sweep/plan.ts';
import { InputError } from '../../core/errors.ts';
import type { Size } from '../../core/geometry.ts';
import type { Rule } from '../../core/rule.ts';
import type { Soup } from '../../core/soup.ts';
import { sweepCensusCsv } from '../../formats/census-csv.ts';
import { SWEEP_CSV_HEADER, sweepCsvRow } from '../../formats/sweep-csv.ts';
import { OutputFile } from '../files/output.ts';
import { interruptedName } from '../run/file-names.ts';
import { setAsideOlderWork } from '../run/set-aside.ts';
import { report } from '../terminal.ts';

/** The files of a sweep. Its rows and its census always cover the same soups. */
export class SweepLog {
  soups = 0;
  settledSoups = 0;
  lastSoup: SoupResult | undefined;
  /** The soups that settled and yet have unsettled cells. */
  unexplained: { readonly soups: number; readonly first: Soup & { readonly settled: Settled } } | undefined;
  readonly census: SweepCensus | undefined;

  readonly #board: Size & { readonly rule: Rule };
  readonly #names: { readonly out: string; readonly census?: string };
  readonly #rows: OutputFile;
  #areRowsFinished = false;

  constructor(board: Size & { readonly rule: Rule }, names: { readonly out: string; readonly census?: string }) {
    this.#board = board;
    this.#names = names;
    this.census = names.census === undefined ? undefined : new SweepCensus();
    this.#rows = new OutputFile(names.out);
    this.#rows.write(SWEEP_CSV_HEADER);
  }

  add(soup: SoupResult): void {
    this.#rows.write(sweepCsvRow(this.#board, soup));
    this.census?.add(soup);
    this.lastSoup = soup;
    this.soups++;
    if (soup.settled) this.settledSoups++;
    if (soup.settled && soup.census?.unsettled) {
      const { soups, first } = this.unexplained ?? { soups: 0, first: { ...soup, settled: soup.settled } };
      this.unexplained = { soups: soups + 1, first };
    }
  }

  finish(): void {
    this.#rows.finish();
    this.#areRowsFinished = true;
    if (this.#names.census !== undefined) this.#draftCensus(this.#names.census).finish();
  }

  /** For a sweep that was stopped or that failed. The files that were asked for stay as they were. */
  keepUnfinished(): void {
    const { out, census } = this.#names;
    if (!this.lastSoup) return;
    const { density, seed } = this.lastSoup;
    const upTo = `up to density ${density} and seed ${seed}`;
    if (!this.#areRowsFinished) keepBeside(out, `The rows ${upTo} are kept`, () => this.#rows);
    if (census !== undefined) keepBeside(census, `The census ${upTo} is kept`, (name) => this.#draftCensus(name));
  }

  #draftCensus(name: string): OutputFile {
    const file = new OutputFile(name);
    file.write(sweepCensusCsv(this.census?.objects ?? []));
    return file;
  }
}

/** A file that cannot be kept is reported, and costs no other. */
function keepBeside(askedFor: string, notice: string, draft: (name: string) => OutputFile): void {
  const name = interruptedName(askedFor, '.csv');
  try {
    setAsideOlderWork([name], undefined);
    draft(name).finishAs(name);
    report('notice', `${notice} in ${name}.`);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    report('error', error.message);
  }
}
