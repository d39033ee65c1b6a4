// Copies a picture, whose rows count from the top, to the canvas, whose rows count from the bottom.
uniform sampler2D picture;
uniform int lastRow;

out vec4 color;

void main() {
  color = texelFetch(picture, ivec2(gl_FragCoord.x, lastRow - int(gl_FragCoord.y)), 0);
}
