/** The save that a reload of this tab returns to. Where session storage is refused, a reload takes the newest. */
const KEY = 'torus-life.autosave';

export function ownSaveId(): string | null {
  try {
    return sessionStorage.getItem(KEY);
  } catch {
    return null;
  }
}

export function setOwnSaveId(id: string): void {
  try {
    sessionStorage.setItem(KEY, id);
  } catch {
    // The newest save is this one, unless another tab is open.
  }
}
