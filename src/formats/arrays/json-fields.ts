/** What a JSON object says beside its rows. */
import type { Size } from '../../core/geometry.ts';
import { formatSize } from '../../core/text.ts';
import type { Metadata } from '../metadata.ts';
import { parseSizeLine } from '../size-line.ts';

export function readJsonFields(fields: object, size: Size, metadata: Metadata): void {
  for (const [key, value] of Object.entries(fields)) {
    const name = key.toLowerCase();
    if ((name === 'name' || name === 'author') && typeof value === 'string') metadata.description.set(name, value);
    else readSetting(key, value, size, metadata);
    // Programs also keep these in an object of their own, such as "settings".
    if (typeof value !== 'object' || value === null || Array.isArray(value) || name.startsWith('rule')) continue;
    for (const [innerKey, inner] of Object.entries(value)) readSetting(innerKey, inner, size, metadata);
  }
}

function readSetting(key: string, value: unknown, size: Size, metadata: Metadata): void {
  const name = key.toLowerCase();
  const text = spellValue(value);
  const skip = (doubt: string): void => metadata.doubt({ text: key }, `it could be ${doubt}, but was skipped`);
  const isOtherSize = parseSizeLine(`${name} ${text}`)?.some(({ length, side }) =>
    side ? length !== size[side] : length !== size.width && length !== size.height,
  );
  if (/^rule(s|_?string)?$/.test(name) && typeof value === 'string') metadata.setRule(value);
  else if (/^(rule|birth|born|surviv)/.test(name)) skip('the rule');
  else if (name === 'generation' && value !== null) metadata.setGeneration(text);
  else if (isOtherSize && name !== 'x') skip(`another size than the ${formatSize(size)} of the rows`);
}

/** A list may be a size, such as [20, 10]. Three numbers are enough to show that it is none. */
function spellValue(value: unknown): string {
  if (Array.isArray(value)) return value.slice(0, 3).filter(Number.isInteger).join(' ');
  return typeof value === 'object' ? '' : String(value);
}
