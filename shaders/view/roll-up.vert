// The board on its way from a flat sheet to the torus of torus.vert, in SEGMENTS × SIDES quads. The sheet's edges are
// the board's own, so one sees them meet. Each movement goes from 0 to 1.
uniform float tubeBend;
// Turns the tube about its length, until the point `front` faces outwards.
uniform float tubeTurn;
uniform float ringBend;
// Turns the ring about its axis, until that point is nearest.
uniform float ringTurn;
uniform float tilting;

uniform float tilt;
uniform vec2 front;
// The flat sheet's size, in radii of the torus, and its middle in clip space.
uniform vec2 sheetSize;
uniform vec2 sheetMiddle;
uniform vec2 middle;
uniform vec2 reach;

out vec2 laps;
out vec3 normal;
out vec3 toEye;

const float TURN = 6.28318531;
const ivec2 CORNERS[6] = ivec2[](ivec2(0, 0), ivec2(0, 1), ivec2(1, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1));
// A straight tube as long as the ring would not fit the frame, so it stretches as it bends.
const float STRAIGHT_LENGTH = 2.1;

// Sine over angle. Some GPUs' sines are too coarse near zero to divide.
float sinc(float angle) {
  return abs(angle) < 0.2 ? 1.0 - angle * angle / 6.0 : sin(angle) / angle;
}

// Bends a line of length 1 away from the eye, until at `bend` 1 it is a circle round the origin.
// Gives how far along and how near the eye the point is that lay `along` from the line's middle.
vec2 bent(float along, float bend) {
  float angle = TURN * bend * along;
  return vec2(along * sinc(angle), bend / TURN - along * sinc(0.5 * angle) * sin(0.5 * angle));
}

// Turns a point that is given as `bent` gives it, the way in which `along` grows.
vec2 turned(vec2 point, float angle) {
  return vec2(point.x * cos(angle) + point.y * sin(angle), point.y * cos(angle) - point.x * sin(angle));
}

vec3 placed(vec2 acrossAndNear, float down) {
  vec2 level = turned(acrossAndNear, TURN * ringTurn * (0.5 - front.x));
  vec2 upright = turned(vec2(down, level.y), tilting * tilt);
  return vec3(level.x, -upright.x, upright.y);
}

void main() {
  int quad = gl_VertexID / 6;
  vec2 onBoard = vec2(ivec2(quad / SIDES, quad % SIDES) + CORNERS[gl_VertexID % 6]) / vec2(SEGMENTS, SIDES);
  laps = onBoard - front;
  vec2 along = onBoard - 0.5;
  vec2 size = mix(sheetSize, vec2(STRAIGHT_LENGTH, TURN * TUBE_RADIUS), tubeBend);
  size.x = mix(size.x, TURN * RING_RADIUS, ringBend * ringBend);

  float tubeAngle = TURN * tubeTurn * (0.5 - front.y);
  vec2 section = turned(size.y * bent(along.y, tubeBend), tubeAngle);
  vec2 facing = turned(vec2(0.0, 1.0), TURN * tubeBend * along.y + tubeAngle);
  vec2 outwards = turned(vec2(0.0, 1.0), TURN * ringBend * along.x);
  vec3 position = placed(size.x * bent(along.x, ringBend) + outwards * section.y, section.x);
  normal = placed(outwards * facing.y, facing.x);
  toEye = vec3(0.0, 0.0, EYE_DISTANCE) - position;

  float depth = toEye.z / EYE_DISTANCE;
  vec2 onScreen = mix(sheetMiddle, middle, tubeBend) * depth + position.xy * reach;
  gl_Position = vec4(onScreen, -position.z / EYE_DISTANCE, depth);
}
