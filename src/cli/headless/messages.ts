import { Bitmap } from '../../core/bitmap.ts';
import { ContextLostError, DeviceError, InputError, TorusLifeError } from '../../core/errors.ts';

/** The command asks the page to call one of its functions, or to cancel such a call. */
export type Request =
  | { readonly id: number; readonly name: string; readonly args: readonly unknown[] }
  | { readonly id: number; readonly cancel: true };

/** Any number of progress reports, then a result or an error. */
export interface Reply {
  readonly id: number;
  readonly progress?: number;
  readonly result?: unknown;
  readonly error?: Error;
}

/** Stands in the JSON for what JSON cannot hold. `at` and `length` locate its bytes. */
type Placeholder =
  | {
      readonly $: 'bitmap';
      readonly at: number;
      readonly length: number;
      readonly width: number;
      readonly height: number;
    }
  | { readonly $: 'bytes'; readonly at: number; readonly length: number }
  | { readonly $: 'error'; readonly name: string; readonly message: string };

const ERRORS: Record<string, new (message: string) => Error> = {
  ContextLostError,
  DeviceError,
  InputError,
  TorusLifeError,
};

/** A line of JSON, followed by the raw bytes of the bitmaps and byte arrays in it. */
export function encodeMessage(message: Request | Reply): Uint8Array<ArrayBuffer> {
  const attachments: Uint8Array[] = [];
  let size = 0;
  const attach = ({ buffer, byteOffset, byteLength }: ArrayBufferView): { at: number; length: number } => {
    attachments.push(new Uint8Array(buffer, byteOffset, byteLength));
    size += byteLength;
    return { at: size - byteLength, length: byteLength };
  };
  const json = JSON.stringify(message, (_key: string, value: unknown): unknown => {
    if (value instanceof Bitmap)
      return { $: 'bitmap', width: value.width, height: value.height, ...attach(value.words) };
    if (value instanceof Uint8Array) return { $: 'bytes', ...attach(value) };
    if (value instanceof Error) return { $: 'error', name: value.name, message: value.message };
    return value;
  });
  const line = new TextEncoder().encode(`${json}\n`);
  const bytes = new Uint8Array(line.length + size);
  let offset = 0;
  for (const part of [line, ...attachments]) {
    bytes.set(part, offset);
    offset += part.length;
  }
  return bytes;
}

export function decodeMessage<Message extends Request | Reply>(buffer: ArrayBuffer): Message {
  const start = new Uint8Array(buffer).indexOf(0x0a) + 1;
  const json = new TextDecoder().decode(new Uint8Array(buffer, 0, start));
  return JSON.parse(json, (_key: string, value: Placeholder | null): unknown => {
    if (!value?.$) return value;
    if (value.$ === 'error') return new (ERRORS[value.name] ?? Error)(value.message);
    const bytes = buffer.slice(start + value.at, start + value.at + value.length);
    return value.$ === 'bytes' ? new Uint8Array(bytes) : new Bitmap(value.width, value.height, new Uint32Array(bytes));
  });
}
