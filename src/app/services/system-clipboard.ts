/**
 * Writes to the system's clipboard. Safari allows that only during the press of a button or key, so call these before
 * any `await`, with a promise of the content.
 */

/** The browser's side. A page served without HTTPS has neither part. */
export interface ClipboardHost {
  readonly navigator: { readonly clipboard?: Pick<Clipboard, 'write' | 'writeText'> };
  readonly ClipboardItem?: typeof ClipboardItem;
}

/** Resolves to whether the browser took the content. If making the content fails, it rejects with that failure. */
export async function copyBlob(
  type: string,
  content: Promise<Blob>,
  { navigator: { clipboard }, ClipboardItem }: ClipboardHost = globalThis,
): Promise<boolean> {
  const write = (): Promise<void> | undefined =>
    ClipboardItem && clipboard?.write([new ClipboardItem({ [type]: content })]);
  const [isCopied] = await Promise.all([succeeds(write), content]);
  return isCopied;
}

/** As `copyBlob`. Firefox before version 127 has no `ClipboardItem`, but takes text a little after the press. */
export async function copyText(text: Promise<string>, host: ClipboardHost = globalThis): Promise<boolean> {
  if (!host.ClipboardItem) {
    const ready = await text;
    return succeeds(() => host.navigator.clipboard?.writeText(ready));
  }
  const type = 'text/plain';
  const content = text.then((ready) => new Blob([ready], { type }));
  return copyBlob(type, content, host);
}

/** `write` gives undefined where the browser has no such call. */
async function succeeds(write: () => Promise<void> | undefined): Promise<boolean> {
  try {
    const writing = write();
    await writing;
    return writing !== undefined;
  } catch {
    return false;
  }
}
