import { readdir, readFile } from 'node:fs/promises';
import { createServer, type RequestListener, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.webmanifest': 'application/manifest+json',
  '.md': 'text/plain; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.ico': 'image/x-icon',
};

export interface LocalServer {
  readonly http: Server;
  /** Ends in a slash. */
  readonly url: string;
  close(): void;
}

/** Listens on loopback only; port 0 takes a free one. */
export async function listen(port: number, answer: RequestListener): Promise<LocalServer> {
  const server = createServer((request, response) => {
    // Guards against DNS rebinding: a site that points its own name at 127.0.0.1 still sends that name as the host.
    if (/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(request.headers.host ?? '')) answer(request, response);
    else response.writeHead(403).end();
  });
  await new Promise<void>((resolve, reject) => server.once('error', reject).listen(port, '127.0.0.1', resolve));
  return {
    http: server,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: (): void => server.close().closeAllConnections(),
  };
}

/**
 * Answers with the files in `folder`, under the path `base`. A request is looked up in a list made beforehand and
 * never becomes a path, so no `..` or other trick can reach a file outside the folder.
 */
export async function serveFolder(folder: string, base = '/'): Promise<RequestListener> {
  const names = (await readdir(folder, { recursive: true })).filter((name) => extname(name) !== '');
  const files = new Map(names.map((name) => [base + encodeURI(name.replaceAll('\\', '/')), join(folder, name)]));
  files.set(base, join(folder, 'index.html'));
  return (request, response) => {
    const file = files.get(request.url?.split('?')[0] ?? '');
    if (!file) response.writeHead(404).end();
    else if (request.method !== 'GET' && request.method !== 'HEAD') response.writeHead(405).end();
    else sendFile(file, response).catch(() => response.writeHead(404).end());
  };
}

async function sendFile(file: string, response: ServerResponse): Promise<void> {
  const content = await readFile(file);
  response.writeHead(200, {
    'Content-Type': CONTENT_TYPES[extname(file)] ?? 'application/octet-stream',
    'Cache-Control': 'no-cache',
    'X-Content-Type-Options': 'nosniff',
  });
  response.end(content);
}
