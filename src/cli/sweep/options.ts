import type { SeedRange } from '../../analysis/sweep/plan.ts';
import type { EngineOptions, RunOptions } from '../run/options.ts';

export interface SweepCommandOptions extends EngineOptions, Pick<RunOptions, 'size' | 'rule' | 'generations' | 'json'> {
  readonly random: readonly number[];
  readonly seeds: SeedRange;
  readonly out: string;
  readonly census?: string;
}
