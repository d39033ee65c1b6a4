/**
 * Carries messages to another thread or process. A socket takes only text and bytes, and structured cloning strips
 * bitmaps and errors of their classes, so both get one encoding: each run of bytes in a message is sent by itself, and
 * then the rest follows as JSON. Cells thus arrive in a buffer of their own, which the new bitmap uses as it is.
 */
import { Bitmap } from '../../core/bitmap.ts';
import { ContextLostError, DeviceError, InputError, TorusLifeError } from '../../core/errors.ts';

/** One end of a channel that delivers text and bytes in the order they were sent. */
export interface Port {
  send(part: string | Uint8Array<ArrayBuffer>): void;
  listen(receive: (part: string | ArrayBuffer) => void): void;
}

/** A worker, a worker's own global scope, or an end of a MessageChannel. */
export interface Thread {
  postMessage(message: unknown, options?: StructuredSerializeOptions): void;
  onmessage: ((event: MessageEvent) => void) | null;
}

/** What a browser's WebSocket and that of the ws package have in common. */
interface Socket extends Pick<Port, 'send'> {
  binaryType: string;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
}

export function threadPort(thread: Thread): Port {
  return {
    send(part): void {
      // Posting a view would copy all of the buffer behind it.
      const copy = typeof part === 'string' ? part : part.slice().buffer;
      thread.postMessage(copy, { transfer: typeof copy === 'string' ? [] : [copy] });
    },
    listen(receive): void {
      thread.onmessage = ({ data }) => receive(data);
    },
  };
}

export function socketPort(socket: Socket): Port {
  socket.binaryType = 'arraybuffer';
  return {
    send: (part) => socket.send(part),
    listen: (receive) => socket.addEventListener('message', ({ data }) => receive(data as string | ArrayBuffer)),
  };
}

/** Stands in the JSON for a value that JSON cannot hold. `part` says which of the message's buffers is meant. */
type Placeholder =
  | { readonly $: 'bitmap'; readonly part: number; readonly width: number; readonly height: number }
  | { readonly $: 'bytes' | 'words'; readonly part: number }
  | { readonly $: 'number'; readonly text: string }
  | { readonly $: 'error'; readonly kind: number; readonly name: string; readonly message: string };

/** The classes that an error keeps, since callers and exit codes tell them apart. The most specific come first. */
const ERROR_KINDS: readonly (new (message: string) => Error)[] = [
  ContextLostError,
  DeviceError,
  InputError,
  TorusLifeError,
  Error,
];

export function sendMessage(port: Port, message: unknown): void {
  const parts: Uint8Array<ArrayBuffer>[] = [];
  const attach = ({ buffer, byteOffset, byteLength }: ArrayBufferView): number =>
    parts.push(new Uint8Array(buffer as ArrayBuffer, byteOffset, byteLength)) - 1;
  const placeholderFor = (value: unknown): Placeholder | undefined => {
    if (value instanceof Bitmap) {
      return { $: 'bitmap', part: attach(value.words), width: value.width, height: value.height };
    }
    if (value instanceof Uint8Array) return { $: 'bytes', part: attach(value) };
    if (value instanceof Uint32Array) return { $: 'words', part: attach(value) };
    if (typeof value === 'number' && !Number.isFinite(value)) return { $: 'number', text: String(value) };
    if (!(value instanceof Error)) return undefined;
    const kind = ERROR_KINDS.findIndex((Kind) => value instanceof Kind);
    return { $: 'error', kind, name: value.name, message: value.message };
  };
  const json = JSON.stringify(message, (_key: string, value: unknown) => placeholderFor(value) ?? value);
  for (const part of [...parts, json]) port.send(part);
}

export function receiveMessages(port: Port, receive: (message: unknown) => void): void {
  const buffers: ArrayBuffer[] = [];
  port.listen((part) => {
    if (typeof part === 'string') receive(decode(part, buffers.splice(0)));
    else buffers.push(part);
  });
}

function decode(json: string, buffers: readonly ArrayBuffer[]): unknown {
  return JSON.parse(json, (_key: string, value: Placeholder | null): unknown => {
    switch (value?.$) {
      case 'bitmap':
        return new Bitmap(value.width, value.height, new Uint32Array(buffers[value.part] as ArrayBuffer));
      case 'bytes':
        return new Uint8Array(buffers[value.part] as ArrayBuffer);
      case 'words':
        return new Uint32Array(buffers[value.part] as ArrayBuffer);
      case 'number':
        return Number(value.text);
      case 'error':
        return Object.assign(new (ERROR_KINDS[value.kind] ?? Error)(value.message), { name: value.name });
      default:
        return value;
    }
  });
}
