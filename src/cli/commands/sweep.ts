import { checkSweep, countSoups, type SweepOptions } from '../../analysis/sweep/plan.ts';
import { sweep as sweepSoups } from '../../analysis/sweep/sweep.ts';
import { InputError } from '../../core/errors.ts';
import { CONWAY, type Rule } from '../../core/rule.ts';
import { formatCount, formatSize } from '../../core/text.ts';
import { checkSoupFitsHashLife } from '../../engines/hashlife/soup-room.ts';
import { checkLeastMemory } from '../browser/gpu.ts';
import { chooseEngine, cpuOptionsFor, describeEngine } from '../engines.ts';
import { checkAllWritable } from '../files/output.ts';
import { checkCsvName } from '../run/file-names.ts';
import { asksForGpu } from '../run/options.ts';
import { chosenSize } from '../run/starting-board.ts';
import { commandLine } from '../shell.ts';
import { interruptible } from '../signals.ts';
import { argumentsForTheRest } from '../sweep/go-on.ts';
import { SweepLog } from '../sweep/log.ts';
import type { SweepCommandOptions } from '../sweep/options.ts';
import { warnAboutCensus } from '../sweep/warnings.ts';
import { printJsonWithWarnings, printTable, report, reportCommand, withProgress } from '../terminal.ts';
import { censusJson, describeCensus } from './census.ts';

export async function sweep(options: SweepCommandOptions): Promise<void> {
  const plan = planSweep(options);
  const { createEngine, used, page } = await chooseEngine(plan, options);
  if (used.engine === 'hashlife')
    report('notice', 'HashLife gains nothing on soups. The default engine is much quicker.');
  const where = used.engine === 'cpu' ? cpuOptionsFor(plan, options) : { createEngine, threads: options.threads };
  const log = new SweepLog(plan, options);
  const start = performance.now();
  await interruptible(async (signal) => {
    try {
      await withProgress(`Sweeping ${formatCount(countSoups(plan))} soups`, async (progress) => {
        for await (const soup of sweepSoups({ ...plan, ...where, ...progress, signal })) log.add(soup);
      });
      log.finish();
    } catch (error) {
      log.keepUnfinished();
      warnAboutCensus(log);
      const rest = log.lastSoup ? argumentsForTheRest(plan, options, log.lastSoup) : [];
      if (rest.length > 0)
        reportCommand('To sweep the remaining soups, run:', ...rest.map((args) => commandLine(args)));
      throw error;
    }
  });
  const seconds = (performance.now() - start) / 1000;
  page?.close();
  warnAboutCensus(log);

  const { width, height, rule } = plan;
  const { soups, settledSoups, census } = log;
  if (options.json) {
    const result = { width, height, rule: rule.name, soups, settledSoups, ...used, seconds };
    return printJsonWithWarnings({ ...result, ...(census && censusJson(census)) });
  }
  printTable({
    Board: formatSize(plan),
    Rule: rule.name,
    Soups: formatCount(soups),
    Settled: formatCount(settledSoups),
    ...(census && describeCensus(census)),
    Engine: describeEngine(used),
    Time: `${seconds.toFixed(3)} s`,
  });
}

/** Finds every mistake that can be found without an engine. */
function planSweep(options: SweepCommandOptions): SweepOptions & { readonly rule: Rule } {
  const { random: densities, seeds, generations, out, census } = options;
  const size = chosenSize(options);
  if (!size) throw new InputError('A sweep needs --size.');
  const plan = {
    ...size,
    rule: options.rule?.rule ?? CONWAY,
    densities,
    seeds,
    generations,
    census: census !== undefined,
  };
  checkSweep(plan);
  if (asksForGpu(options)) checkLeastMemory(size, options.memory);
  if (options.engine === 'hashlife')
    for (const density of densities) checkSoupFitsHashLife(size, density, options.memory);
  checkCsvName('--out', out);
  if (census !== undefined) checkCsvName('--census', census);
  checkAllWritable(census === undefined ? [out] : [out, census]);
  return plan;
}
