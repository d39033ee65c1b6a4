/**
 * Checks the kinds of the library's arguments, for callers without types. Each error names the argument, where the
 * language would only complain of some property deep inside. Whether a value is in range is for checks.ts to say.
 */
import { InputError } from './errors.ts';
import type { TaskOptions } from './task.ts';
import { quote } from './text.ts';

const KINDS = {
  number: 'a number',
  string: 'a string',
  boolean: 'true or false',
  function: 'a function',
  object: 'an object',
  array: 'an array',
} as const;

type Kind = keyof typeof KINDS;

/** The kind of each field of an object. */
export type Shape = Readonly<Record<string, Kind>>;

export const POINT: Shape = { x: 'number', y: 'number' };
export const SIZE: Shape = { width: 'number', height: 'number' };
export const RECT: Shape = { ...POINT, ...SIZE };
export const BOARD: Shape = { ...SIZE, rule: 'object', generation: 'number', bands: 'function' };

/** `name` starts the error message. */
export function checkKind(name: string, value: unknown, kind: Kind): void {
  if (kindOf(value) !== kind) throw wrongArgument(name, KINDS[kind], value);
}

/** An `optional` field may also be undefined or null. */
export function checkShape(name: string, value: unknown, required: Shape, optional: Shape = {}): void {
  if (kindOf(value) !== 'object') {
    const fields = Object.keys(required).join(', ');
    throw wrongArgument(name, fields ? `an object with { ${fields} }` : KINDS.object, value);
  }
  const owner = name.endsWith('s') ? `${name}'` : `${name}'s`;
  for (const [key, kind] of Object.entries({ ...optional, ...required })) {
    const field: unknown = Reflect.get(value as object, key);
    if (key in required || isGiven(field)) checkKind(`${owner} ${key}`, field, kind);
  }
}

export function checkItems(name: string, value: unknown, kind: Kind): void {
  checkKind(name, value, 'array');
  const wrong = (value as unknown[]).findIndex((item) => kindOf(item) !== kind);
  if (wrong >= 0) checkKind(`Item ${wrong} of ${name.toLowerCase()}`, (value as unknown[])[wrong], kind);
}

/** Options may be left out, as may each of them. `others` are those beside the signal and the progress. */
export function checkOptions(options: TaskOptions | undefined, others: Shape = {}): void {
  if (options === undefined) return;
  checkShape('The options', options, {}, { onProgress: 'function', ...others });
  const { signal } = options;
  // A signal from another frame is no instance of this one's AbortSignal.
  const isSignal = typeof signal?.throwIfAborted === 'function';
  if (isGiven(signal) && !isSignal) throw wrongArgument("The options' signal", 'an AbortSignal', signal);
}

export function wrongArgument(name: string, expected: string, value: unknown): InputError {
  return new InputError(`${name} must be ${expected}, not ${describe(value)}.`);
}

export function isGiven<Value>(value: Value): value is NonNullable<Value> {
  return value !== undefined && value !== null;
}

function kindOf(value: unknown): string {
  if (value === null) return 'null';
  if (value instanceof Promise) return 'promise';
  return Array.isArray(value) ? 'array' : typeof value;
}

function describe(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (value instanceof Promise) return 'a promise that was not awaited';
  return Object(value) === value ? KINDS[kindOf(value) as Kind] : String(value);
}
