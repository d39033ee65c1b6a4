// Fills the canvas behind the torus.
uniform vec3 backgroundColor;

out vec4 color;

void main() {
  color = vec4(backgroundColor, 1.0);
}
