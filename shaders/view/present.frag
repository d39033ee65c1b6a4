// Spreads the painted samples over the pixels, and draws the grid and the seam. src/view/ruler.ts makes the rulers.
uniform sampler2D painted;
uniform vec2 texelSize;
// Row 0 has a mark for each column of pixels and row 1 for each row: position, grid line, seam, dimming.
uniform usampler2D rulers;
// The mark of the target's first row, and the step to the next.
// The canvas counts from the bottom, a texture from the top.
uniform ivec2 rowOrder;
uniform vec3 deadColor;
uniform vec3 gridColor;
uniform vec3 seamColor;

out vec4 color;

const float SEAM_OPACITY = 0.5;
const float MAJOR_LINE_TINT = 0.12;

vec4 mark(int pixel, int ruler) {
  return uintBitsToFloat(texelFetch(rulers, ivec2(pixel, ruler), 0));
}

void main() {
  vec4 column = mark(int(gl_FragCoord.x), 0);
  vec4 row = mark(rowOrder.x + rowOrder.y * int(gl_FragCoord.y), 1);
  vec2 position = (vec2(column.x, row.x) + 0.5) * texelSize;
  vec3 cells = textureLod(painted, position, 0.0).rgb;

  // Every tenth grid line has a strength above 1, which tints it with the seam's colour.
  float line = max(column.y, row.y);
  vec3 lined = mix(mix(cells, gridColor, min(line, 1.0)), seamColor, max(line - 1.0, 0.0) * MAJOR_LINE_TINT);
  vec3 dimmed = mix(lined, deadColor, max(column.w, row.w));
  color = vec4(mix(dimmed, seamColor, max(column.z, row.z) * SEAM_OPACITY), 1.0);
}
