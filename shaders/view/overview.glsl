// One level of the overview. src/view/webgl/overview-level.ts is the other half of this.
#include samples.glsl

uniform usampler2D overview;
// In samples.
uniform ivec2 overviewSize;
// A level longer than 2^foldShift samples is cut into strips that lie side by side.
uniform int foldShift;

uvec4 readOverview(ivec2 at) {
  ivec2 strip = at >> foldShift;
  return texelFetch(overview, at - (strip << foldShift) + strip.yx * overviewSize, 0);
}
