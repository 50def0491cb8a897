uniform mat4 projection;
in vec2 in_corner;
out vec3 point;

void main() {
    // A quad from the nose to beyond the lens, swept back a little towards the temple.
    float x = in_corner.x * (lens.x + lens_shape.x + 10.0);
    point = vec3(x, lens.y + (in_corner.y * 2.0 - 1.0) * (lens_shape.y + 6.0), lens.z - 0.12 * (x - lens.x));
    gl_Position = projection * vec4(point, 1.0);
}
