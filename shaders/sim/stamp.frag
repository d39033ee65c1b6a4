// Writes uploaded cells into a rectangle of a tile.
#include write-block.glsl

uniform usampler2DArray tile;
uniform usampler2D stamp; // One word a texel, starting at `firstBlock`.
uniform ivec4 bounds;     // In the tile's cells: left, top, right, bottom.
uniform uvec3 livesIf;    // All ones or zero, for a cell that is alive in: the tile only, the stamp only, both.

uvec4 quadAt(ivec2 quad) {
  ivec2 top = (quad - firstBlock * ivec2(1, LAYERS)) * ivec2(1, 4);
  uvec4 stamped = uvec4(
    texelFetch(stamp, top, 0).x,
    texelFetch(stamp, top + ivec2(0, 1), 0).x,
    texelFetch(stamp, top + ivec2(0, 2), 0).x,
    texelFetch(stamp, top + ivec2(0, 3), 0).x
  );
  uvec4 old = readQuad(tile, quad);
  uvec4 result = (old & ~stamped & livesIf.x) | (~old & stamped & livesIf.y) | (old & stamped & livesIf.z);
  return merge(old, result, quadMask(quad, bounds.xy, bounds.zw));
}
