// Automatic contrast. It depends on the whole board and the level alone, so panning cannot change it.

const float FAINTEST_LIFE = 0.16;
// Live cells come in clumps of about this many, which makes small samples vary more than chance would.
const float CLUMP = 3.0;

// How bright, from 0 to 1, a density above zero is shown. It always rises with the density.
// `mean` and `crowding` are the whole board's; samples.glsl says what crowding is.
float toneOf(float density, float level, float mean, float crowding) {
  float side = exp2(level);
  // White is twice the density that live cells typically find, plus what chance adds to a sample of this size.
  float white = min(2.0 * crowding + 2.5 * sqrt(CLUMP * crowding) / side, 1.0);
  float ratio = density / white;
  // Past white there is no clipping, so a dense patch on a board of ash keeps its detail.
  float bright = ratio < 0.7 ? ratio : 1.0 - 0.09 / (ratio - 0.4);

  // Large samples of a soup differ by a hair, so the densities around the mean get a part of the scale to themselves.
  float finestSide = float(OVERVIEW_SIDE);
  float variance = mean * max(crowding - mean, 1.0 / (finestSide * finestSide * 4.0));
  float deviations = (density - mean) * side / (finestSide * sqrt(variance));
  float grain = 0.5 + 0.5 * deviations / sqrt(deviations * deviations + 6.0);
  float grainShare = 0.45 * smoothstep(1.0, 6.0, level);

  return mix(FAINTEST_LIFE, 1.0, mix(bright, grain, grainShare));
}
