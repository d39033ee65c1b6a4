// One level of the overview. src/view/webgl/pyramid.ts is the other half of this.
#include samples.glsl

uniform usampler2D overview;
// In samples.
uniform ivec2 overviewSize;
// A level longer than 2^foldShift samples is cut into folds that lie side by side.
uniform int foldShift;

uvec4 readOverview(ivec2 at) {
  ivec2 fold = at >> foldShift;
  return texelFetch(overview, at - (fold << foldShift) + fold.yx * overviewSize, 0);
}
