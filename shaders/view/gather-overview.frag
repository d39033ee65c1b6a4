// Copies a window's samples from the overview's level of the same size.
#include overview.glsl

// Adding this to a fragment's position gives its sample on the board.
uniform ivec2 shift;

out uvec4 sampled;

void main() {
  uvec4 summary = readOverview(ivec2(gl_FragCoord.xy) + shift);
  sampled = uvec4(summary.x, 0u, 0u, summary.w);
}
