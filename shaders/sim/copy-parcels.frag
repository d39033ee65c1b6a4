// Copies the listed parcels of a tile, for activity.frag to compare them with later.
#include write-block.glsl
#include parcels.glsl

uniform usampler2DArray tile;

uvec4 quadAt(ivec2 quad) {
  ivec2 entry = quad / PARCEL;
  ivec2 lastQuad = textureSize(tile, 0).xy * ivec2(1, LAYERS) - 1;
  return readQuad(tile, min(cornerOf(entry) + quad - entry * PARCEL, lastQuad));
}
