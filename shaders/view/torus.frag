// Lays the painted board over the torus and lights it.
uniform sampler2D painted;
// The board's size in samples, with the fraction that a thin last sample makes, and where it starts in `painted`.
uniform vec2 lapSize;
uniform vec2 firstSample;
// The point of the board that faces outwards at the front, in laps.
uniform vec2 front;
uniform float gridStrength;
uniform float seamStrength;
// In pixels.
uniform float gridWidth;
uniform float seamWidth;
uniform vec3 backgroundColor;
uniform vec3 accentColor;
// If IS_ROLLING: from 0 for the flat sheet, which is unlit as the flat view is, to 1 for a closed tube.
uniform float tubeBend;

in vec2 laps;
in vec3 normal;
in vec3 toEye;

out vec4 color;

const vec3 TO_LIGHT = vec3(-0.36, 0.66, 0.66);

// How much of this pixel a line through each whole number covers, along each axis.
vec2 lines(vec2 position, vec2 pixel, float width) {
  return clamp(0.5 + 0.5 * width - abs(position - round(position)) / pixel, 0.0, 1.0);
}

void main() {
  vec2 place = laps + front;
  vec2 position = fract(place) * lapSize;
  vec2 lapsPerPixel = sqrt(dFdx(place) * dFdx(place) + dFdy(place) * dFdy(place)) + 1e-7;
  vec2 pixel = lapsPerPixel * lapSize;
  vec3 facing = normalize(normal);
  bool isBack = !gl_FrontFacing;
#if IS_ROLLING
  if (isBack) facing = -facing;
#endif
  float squareness = dot(facing, normalize(toEye));
  float edgeWidth = fwidth(squareness);
#if !IS_ROLLING
  if (isBack) discard;
#endif

  // Samples are flat, and blend only within a pixel of their edges.
  vec2 edge = round(position);
  vec2 filtered = edge + clamp((position - edge) / min(pixel, 1.0), -0.5, 0.5);
  vec3 skin = textureLod(painted, (firstSample + filtered) / vec2(textureSize(painted, 0)), 0.0).rgb;

  vec2 grid = lines(position, pixel, gridWidth) * (1.0 - smoothstep(0.08, 0.25, pixel * gridWidth)) * gridStrength;
  vec2 seam = lines(place, lapsPerPixel, seamWidth) * seamStrength;
  skin = mix(skin, mix(backgroundColor, accentColor, 0.2), max(grid.x, grid.y));
  vec3 unlit = mix(skin, accentColor, 0.85 * max(seam.x, seam.y));
  skin = mix(skin, accentColor, max(0.1, 0.85 * max(seam.x, seam.y)));

  float diffuse = 0.5 + 0.5 * dot(facing, TO_LIGHT);
  float gloss = pow(max(dot(facing, normalize(TO_LIGHT + normalize(toEye))), 0.0), 24.0);
  float rim = pow(1.0 - clamp(squareness, 0.0, 1.0), 3.0);
  vec3 lit = mix(skin * (0.42 + 0.66 * diffuse) + 0.09 * gloss, accentColor, 0.32 * rim);
#if IS_ROLLING
  lit = mix(unlit, lit, min(3.0 * tubeBend, 1.0));
  if (isBack) lit = mix(lit, backgroundColor, 0.55);
#endif
  // The canvas has no multisampling, so the outline fades out over its last pixel.
  color = vec4(mix(backgroundColor, lit, clamp(squareness / (1.5 * edgeWidth + 1e-5), 0.0, 1.0)), 1.0);
}
