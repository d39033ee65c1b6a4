import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import { type WebSocket, WebSocketServer } from 'ws';
import { DeviceError } from '../../core/errors.ts';
import type { TaskOptions } from '../../core/task.ts';
import { decodeMessage, encodeMessage, type Reply, type Request } from '../headless/messages.ts';
import type { Service } from '../headless/service.ts';
import { listen, serveFolder } from '../http.ts';
import { builtFolder } from '../package.ts';
import { startBrowser } from './process.ts';

const HTML = '<!doctype html><script type="module" src="main.js"></script>';
const START_LIMIT_SECONDS = 60;

type Arguments<Name extends keyof Service> = Parameters<Service[Name]> extends [unknown, ...infer Rest] ? Rest : never;

interface Call {
  readonly task: TaskOptions;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** The headless page, in a browser of its own, seen from the command. */
export class Page {
  readonly #socket: WebSocket;
  readonly #calls = new Map<number, Call>();
  #lastId = 0;
  #failure: DeviceError | undefined;

  /** Ends the browser. */
  readonly close: () => void;

  private constructor(socket: WebSocket, close: () => void) {
    this.#socket = socket;
    this.close = close;
    socket.binaryType = 'arraybuffer';
    socket.on('message', (data: ArrayBuffer) => this.#receive(decodeMessage<Reply>(data)));
    socket.on('error', () => socket.terminate());
    socket.on('close', () => {
      this.#failure = new DeviceError('The browser stopped unexpectedly, perhaps for lack of memory.');
      for (const call of this.#calls.values()) call.reject(this.#failure);
    });
  }

  /** Its server knows one secret path and takes one connection, so nothing but this page can talk to the command. */
  static async open(program: string, flags: readonly string[]): Promise<Page> {
    const secret = randomUUID();
    const scripts = await serveFolder(builtFolder('headless'), `/${secret}/`);
    const { http, url, close } = await listen(0, (request: IncomingMessage, response: ServerResponse) => {
      if (request.url === `/${secret}/`) response.setHeader('Content-Type', 'text/html').end(HTML);
      else scripts(request, response);
    });
    const sockets = new WebSocketServer({ server: http, path: `/${secret}/`, maxPayload: 0 });
    const connected = new Promise<WebSocket>((resolve) => sockets.once('connection', resolve));
    try {
      const browser = startBrowser(program, flags, `${url}${secret}/`);
      const tooSlow = new DeviceError(`${program} did not open a page within ${START_LIMIT_SECONDS} seconds.`);
      const timeUp = delay(START_LIMIT_SECONDS * 1000, tooSlow, { ref: false });
      const outcome = await Promise.race([connected, browser.ended, timeUp]);
      if (outcome instanceof DeviceError) {
        browser.stop();
        throw outcome;
      }
      return new Page(outcome, (): void => {
        browser.stop();
        close();
      });
    } catch (error) {
      close();
      throw error;
    } finally {
      sockets.close();
    }
  }

  /** Calls a function of headless/service.ts. Calls start in the order they were made. */
  async call<Name extends keyof Service>(
    name: Name,
    task: TaskOptions,
    ...args: Arguments<Name>
  ): Promise<Awaited<ReturnType<Service[Name]>>> {
    if (this.#failure) throw this.#failure;
    task.signal?.throwIfAborted();
    const id = ++this.#lastId;
    const cancel = (): void => this.#send({ id, cancel: true });
    task.signal?.addEventListener('abort', cancel);
    try {
      return await new Promise((resolve, reject) => {
        this.#calls.set(id, { task, resolve, reject });
        this.#send({ id, name, args });
      });
    } finally {
      this.#calls.delete(id);
      task.signal?.removeEventListener('abort', cancel);
    }
  }

  #send(request: Request): void {
    this.#socket.send(encodeMessage(request));
  }

  #receive({ id, progress, result, error }: Reply): void {
    const call = this.#calls.get(id);
    if (progress !== undefined) call?.task.onProgress?.(progress);
    else if (error) call?.reject(call.task.signal?.reason ?? error);
    else call?.resolve(result);
  }
}
