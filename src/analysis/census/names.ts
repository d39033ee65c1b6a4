/** The names of the objects that soups yield most, and of some famous ones, by apgcode. */
export const COMMON_NAMES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    xs4_33: 'block',
    xp2_7: 'blinker',
    xs6_696: 'beehive',
    xq4_153: 'glider',
    xp2_318c: 'beacon',
  }),
);
