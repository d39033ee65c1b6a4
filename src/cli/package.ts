import { fileURLToPath } from 'node:url';

export { version } from '../../package.json' with { type: 'json' };

/** The path of a folder of dist. The same relative path leads there from src/cli and from the bundle in dist/cli. */
export function builtFolder(part: 'site' | 'headless'): string {
  return fileURLToPath(new URL(`../../dist/${part}`, import.meta.url));
}
