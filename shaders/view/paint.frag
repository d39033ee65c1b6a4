// Gives each sample of a window its colour.
#include samples.glsl
#include contrast.glsl

uniform usampler2D samples;
uniform ivec2 windowSize;
uniform float level;
// The overview's last level: one sample for the whole board.
uniform usampler2D wholeBoard;

uniform vec3 deadColor;
uniform vec3 hazeColor;
uniform vec3 aliveColor;
uniform vec3 bornColor;
uniform vec3 diedColor;
uniform vec3 activeColor;
uniform vec3 ashColor;
uniform vec3 youngColor;
uniform vec3 grownColor;
uniform vec3 oldColor;
uniform vec3 trailColor;

// If WITH_AGE or WITH_TRAILS. trace.frag says what they hold.
uniform usampler2D traces;

// If WITH_FADING: the picture before this one, where this window starts in it, and the share of it that stays.
uniform sampler2D earlier;
uniform ivec2 earlierShift;
uniform ivec2 earlierSize;
uniform float persistence;

out vec4 color;

// WITH_GLOW is for levels at which a spaceship is no more than a pixel or so.
const float LONE_TONE = 0.9;
const float GLOW_TONE = 0.3;

uvec4 neighbour(ivec2 at, int dx, int dy) {
  return texelFetch(samples, clamp(at + ivec2(dx, dy), ivec2(0), windowSize - 1), 0);
}

// Makes a lone pattern visible: a live sample with at most two live neighbours is brightened, and an empty one next to
// one or two glows faintly. The edge of a soup has too many live neighbours for either.
void addGlow(ivec2 at, inout vec4 shares, inout float tone) {
  uvec4 left = neighbour(at, -1, 0);
  uvec4 right = neighbour(at, 1, 0);
  if (left.x > 0u && right.x > 0u) return;
  uvec4 around = left + right;
  uint occupied = min(left.x, 1u) + min(right.x, 1u);
  for (int dx = -1; dx <= 1; dx++) {
    uvec4 above = neighbour(at, dx, -1);
    uvec4 below = neighbour(at, dx, 1);
    around += above + below;
    occupied += min(above.x, 1u) + min(below.x, 1u);
  }
  if (shares.x > 0.0) {
    if (occupied <= 2u) tone = max(tone, LONE_TONE);
  } else if (occupied == 1u || occupied == 2u) {
    shares = unpackShares(around);
    tone = GLOW_TONE;
  }
}

// What lies under life.
vec3 groundAt(ivec2 at) {
#if WITH_TRAILS
  float left = max(1.0 - float(texelFetch(traces, at, 0).z) / float(TRAIL_LENGTH), 0.0);
  return mix(deadColor, trailColor, left * sqrt(left));
#else
  return deadColor;
#endif
}

// Most cells die young, so the scale is logarithmic.
vec3 colorOfAge(uint age) {
  float way = 2.0 * min(log(float(age + 1u)) / log(float(OLD_AGE + 1)), 1.0);
  return mix(mix(youngColor, grownColor, min(way, 1.0)), oldColor, max(way - 1.0, 0.0));
}

vec3 colorOf(ivec2 at, vec4 shares, float tone) {
  vec3 ground = groundAt(at);
  float live = max(shares.x, 1e-9);
  vec3 plain = mix(mix(ground, hazeColor, min(2.0 * tone, 1.0)), aliveColor, max(2.0 * tone - 1.0, 0.0));
#if WITH_CHANGES
  vec3 withDead = mix(ground, diedColor, shares.z / max(1.0 - shares.x, 1e-9));
  return mix(plain, mix(ground, bornColor, tone), shares.y / live) + (withDead - ground) * (1.0 - tone);
#elif WITH_ACTIVITY
  // One glider among the ash of a large sample must still show.
  float activity = shares.w > 0.0 ? mix(0.4, 1.0, sqrt(min(shares.w / live, 1.0))) : 0.0;
  return mix(ground, mix(ashColor, activeColor, activity), mix(tone, 1.0, 0.45 * activity));
#elif WITH_AGE
  // The glow round a lone pattern has no age of its own.
  uvec4 trace = texelFetch(traces, at, 0);
  return trace.x > 0u ? mix(ground, colorOfAge(trace.y), tone) : plain;
#else
  return plain;
#endif
}

void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  vec4 shares = unpackShares(texelFetch(samples, at, 0));
#if WITH_AUTO_CONTRAST
  vec4 board = max(unpackShares(texelFetch(wholeBoard, ivec2(0), 0)), 1.0 / WHOLE_SHARE);
  float tone = shares.x > 0.0 ? toneOf(shares.x, level, board.x, board.y) : 0.0;
#if WITH_GLOW
  addGlow(at, shares, tone);
#endif
#else
  float tone = shares.x;
#endif
  color = vec4(colorOf(at, shares, tone), 1.0);

#if WITH_FADING
  ivec2 before = at + earlierShift;
  if (all(greaterThanEqual(before, ivec2(0))) && all(lessThan(before, earlierSize))) {
    // This rounds towards the new colour. Otherwise, with eight bits a channel, a trace of the old would never go.
    color.rgb += trunc((texelFetch(earlier, before, 0).rgb - color.rgb) * persistence * 255.0) / 255.0;
  }
#endif
}
