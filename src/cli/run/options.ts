import type { Rect, Size } from '../../core/geometry.ts';
import type { Rule } from '../../core/rule.ts';
import type { ThemeId } from '../../core/themes.ts';

export const ENGINE_CHOICES = ['auto', 'gpu', 'cpu', 'reference', 'hashlife'] as const;

export function asksForGpu({ engine }: EngineOptions): boolean {
  return engine === 'auto' || engine === 'gpu';
}

/** The commands that make a run. `compare` counts as `run`, which is what goes on from it. */
export type RunCommand = 'run' | 'census';

/** The options that say where boards are computed. */
export interface EngineOptions {
  readonly engine: (typeof ENGINE_CHOICES)[number];
  readonly threads?: number;
  /** Each engine has a default of its own. */
  readonly memory?: number;
}

/** The options that `run`, `census` and `compare` share, each parsed but not yet checked against the others. */
export interface RunOptions extends EngineOptions {
  readonly size?: Size;
  readonly rule?: { readonly rule: Rule; readonly torus: Size | null };
  readonly random?: number;
  readonly seed?: number;
  readonly generations: number;
  readonly untilSettled?: boolean;
  readonly out?: readonly string[];
  readonly every?: number;
  readonly everyFrom?: number;
  readonly csv?: string;
  readonly continueCsv?: string;
  readonly onPlane?: Rect;
  readonly json?: boolean;
  readonly region?: Rect;
  readonly scale?: number;
  readonly theme?: ThemeId;
  readonly stride?: number;
  readonly delay?: number;
}
