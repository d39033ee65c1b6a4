// Gives 1 where dFdx is the exact difference between the two fragments of this row, as neighbours.glsl needs.
layout(location = 0) out uvec4 isExact;

// Any 24 bits that differ from one fragment to the next.
float valueAt(ivec2 place) {
  return float(int((uint(place.x + 1) * uint(place.y + 3) * 0x9e3779b9u) >> 8u));
}

void main() {
  ivec2 place = ivec2(gl_FragCoord.xy);
  float difference = valueAt(ivec2(place.x | 1, place.y)) - valueAt(ivec2(place.x & ~1, place.y));
  isExact = uvec4(dFdx(valueAt(place)) == difference ? 1u : 0u);
}
