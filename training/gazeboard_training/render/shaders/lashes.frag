in vec3 neutral;
in vec3 lid;
out vec4 colour;

void main() {
    float hairs = texture(noise_map, vec2(neutral.x * 0.012, 0.3 + lid.z * 0.004)).g;
    float cover = mix(lashes.y, lashes.x, lid.y) * (1.0 - lid.z) * (0.4 + 1.5 * hairs);
    colour = vec4(vec3(lashes.z), 1.0) * clamp(cover, 0.0, 0.95);
}
