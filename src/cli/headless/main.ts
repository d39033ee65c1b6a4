// The page that the command opens: it answers the command's requests and does nothing else.
import type { TaskOptions } from '../../core/task.ts';
import { decodeMessage, encodeMessage, type Reply, type Request } from './messages.ts';
import { service } from './service.ts';

const socket = new WebSocket(location.href.replace(/^http/, 'ws'));
const running = new Map<number, AbortController>();

socket.binaryType = 'arraybuffer';
socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>): void => {
  const request = decodeMessage<Request>(data);
  if ('cancel' in request) running.get(request.id)?.abort();
  else void answer(request.id, request.name, request.args);
};

async function answer(id: number, name: string, args: readonly unknown[]): Promise<void> {
  const controller = new AbortController();
  const task: TaskOptions = { signal: controller.signal, onProgress: (progress: number) => send({ id, progress }) };
  running.set(id, controller);
  try {
    send({ id, result: await Reflect.apply(Reflect.get(service, name), service, [task, ...args]) });
  } catch (error) {
    send({ id, error: error instanceof Error ? error : new Error(String(error)) });
  } finally {
    running.delete(id);
  }
}

function send(reply: Reply): void {
  socket.send(encodeMessage(reply));
}
