// Reads one level of the overview, as `OverviewLevel` in src/view/webgl/pyramid.ts lays it out.
#include samples.glsl

uniform usampler2D overview;
// The level's size, in samples.
uniform ivec2 overviewSize;
// A level longer than 2^foldShift samples is cut into folds that lie side by side.
uniform int foldShift;

uvec4 readOverview(ivec2 at) {
  ivec2 fold = at >> foldShift;
  return texelFetch(overview, at - (fold << foldShift) + fold.yx * overviewSize, 0);
}
