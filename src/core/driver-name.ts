/** What the name of a graphics driver, which WebGL calls the renderer string, does and does not tell. */

const SOFTWARE = /swiftshader|llvmpipe|softpipe|software|basic render/i;

/** Firefox names one card for a whole class of them. WebKit calls everything an Apple GPU, even software on Linux. */
const CLASS_ONLY = /, or similar$|^Apple GPU$/;

/** Whether the driver computes on the CPU. A browser that hides the name may do so without this knowing. */
export function isSoftwareDriver(name: string): boolean {
  return SOFTWARE.test(name);
}

/** Adds a caveat to a name that would otherwise be taken for the device's own. */
export function qualifyDriverName(name: string): string {
  return CLASS_ONLY.test(name) ? `${name} (only a class: this browser does not name the device)` : name;
}
