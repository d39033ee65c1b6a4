import { spawnSync } from 'node:child_process';

/** Debian's NumPy is installed for Debian's Python, which need not be the first on the path. */
export const pythonWithNumpy = ['python3', '/usr/bin/python3'].find(
  (name) => spawnSync(name, ['-c', 'import numpy']).status === 0,
);
