import type { Rect, Size } from '../../core/geometry.ts';
import type { Rule } from '../../core/rule.ts';
import type { ThemeId } from '../../core/themes.ts';

export const ENGINE_CHOICES = ['auto', 'gpu', 'cpu', 'reference'] as const;

export function asksForGpu({ engine }: RunOptions): boolean {
  return engine === 'auto' || engine === 'gpu';
}

/** The options that `run` and `compare` share, each parsed but not yet checked against the others. */
export interface RunOptions {
  readonly size?: Size;
  readonly rule?: { readonly rule: Rule; readonly torus: Size | null };
  readonly random?: number;
  readonly seed?: number;
  readonly generations: number;
  readonly engine: (typeof ENGINE_CHOICES)[number];
  readonly threads?: number;
  readonly memory: number;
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
