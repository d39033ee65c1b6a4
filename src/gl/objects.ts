type ObjectKind = 'textures' | 'framebuffers' | 'buffers' | 'programs' | 'fences';

/** Gives one GL object back. Calling it again does nothing. */
export type Release = () => void;

/** The one owner of a context's objects, so that all can be counted and none outlives it. */
export class GlObjects {
  readonly #live = new Map<Release, { kind: ObjectKind; bytes: number }>();

  /** Takes charge of an object that `destroy` deletes. */
  adopt(kind: ObjectKind, destroy: () => void, bytes = 0): Release {
    const release = (): void => {
      if (this.#live.delete(release)) destroy();
    };
    this.#live.set(release, { kind, bytes });
    return release;
  }

  counts(): Record<ObjectKind, number> {
    const counts = { textures: 0, framebuffers: 0, buffers: 0, programs: 0, fences: 0 };
    for (const { kind } of this.#live.values()) counts[kind]++;
    return counts;
  }

  textureBytes(): number {
    return [...this.#live.values()].reduce((sum, { bytes }) => sum + bytes, 0);
  }

  releaseAll(): void {
    for (const release of this.#live.keys()) release();
  }

  /** After a lost context the objects are gone already, and deleting them in a restored one is a GL error. */
  forgetAll(): void {
    this.#live.clear();
  }
}
