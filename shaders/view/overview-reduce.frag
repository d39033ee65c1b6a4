// Makes a level of the overview from the finer one. Four samples make one, each weighted by its number of cells.
#include overview.glsl

uniform ivec2 boardSize;
uniform int finerSide;
// Adding this to a fragment's position gives its sample on the board.
uniform ivec2 shift;

out uvec4 sampled;

void main() {
  ivec2 first = 2 * (ivec2(gl_FragCoord.xy) + shift);
  float cells = 0.0;
  vec3 sums = vec3(0.0);
  for (int corner = 0; corner < 4; corner++) {
    ivec2 at = first + ivec2(corner & 1, corner >> 1);
    vec2 size = vec2(cellsInSample(at, finerSide, boardSize));
    vec4 shares = unpackShares(readOverview(min(at, overviewSize - 1)));
    cells += size.x * size.y;
    sums += size.x * size.y * vec3(shares.x, shares.x * shares.y, shares.w);
  }
  sampled = packShares(vec4(sums.x / cells, sums.y / max(sums.x, 1e-9), 0.0, sums.z / cells));
}
