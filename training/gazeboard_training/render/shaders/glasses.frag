in vec3 point;
out vec4 colour;

void main() {
    float rim_mm = rim_distance(point.xy);
    float height = (point.y - lens.y) / lens_shape.y;
    float rimless = lens_finish.z * smoothstep(0.3, 0.1, height);
    float half_mm = mix(lens_shape.w, 0.35, rimless);
    float bridge_and_hinge = step(0.0, rim_mm) * smoothstep(0.3, -0.3, abs(height - 0.45) * lens_shape.y - lens_shape.w);
    float frame = max(smoothstep(0.3, -0.3, abs(rim_mm) - half_mm) * (1.0 - 0.5 * rimless), bridge_and_hinge);

    float pattern = texture(noise_map, reflection.yx + point.xy * glare.y).r;
    float sparkle = smoothstep(0.6, 0.9, texture(noise_map, reflection.xy + point.xy * 0.015).r);
    vec3 frame_colour = vec3(mix(lens_finish.x, 0.8, rimless) * 0.8 + 0.04 + sparkle * 0.25 * light.y);
    float within = step(rim_mm, 0.0);
    vec4 glass = within * vec4(vec3(glare.x * (0.15 + smoothstep(glare.z, glare.z + glare.w, pattern))), 1.0 - lens_finish.y);
    colour = mix(glass, vec4(frame_colour, 1.0), frame);
}
