uniform mat4 projection;
in vec3 in_point;
in vec3 in_normal;
in vec3 in_neutral;
in vec3 in_lid;  // distance over the skin from the lid's margin, 1 above the eye, 1 at a lash's tip
out vec3 point;
out vec3 normal;
out vec3 neutral;
out vec3 lid;

void main() {
    point = in_point;
    normal = in_normal;
    neutral = in_neutral;
    lid = in_lid;
    gl_Position = projection * vec4(in_point, 1.0);
}
