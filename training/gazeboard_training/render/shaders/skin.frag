in vec3 point;
in vec3 normal;
in vec3 neutral;
in vec3 lid;
out vec4 colour;

void main() {
    // UnityEyes' scans have ten pixels a millimetre, at 512, when laid flat over ICT's neutral face.
    vec2 from_eye = neutral.xy - vec2(31.5, 35.0);
    float above_lid = clamp(from_eye.y - 5.0, 0.0, 4.0) * (skin_detail.y - 1.0);
    float towards_brow = max(from_eye.y - 9.0, 0.0) * (skin_detail.z - 1.0);
    vec2 uv = vec2(0.469, 0.518) + vec2(from_eye.x, -from_eye.y - above_lid - towards_brow) * vec2(0.0197, 0.0191);
    float scanned = smoothstep(0.5, 0.42, max(abs(uv.x - 0.5), abs(uv.y - 0.46)));
    vec3 scan = texture(skin_map, uv).rgb * 2.0;
#ifdef WHOLE_FACE
    scanned = smoothstep(0.52, 0.3, length(uv - vec2(0.5, 0.42))) * step(60.0, neutral.z);
    scan /= (texture(skin_map, vec2(0.5, 0.8)).rgb + texture(skin_map, vec2(0.1, 0.3)).rgb) * 0.97;  // no seam
#endif
    vec3 albedo = skin_tone * mix(vec3(1.0), scan, scanned * skin_detail.x);

    float lash_line = smoothstep(lid_paint.y + 0.8, lid_paint.y * 0.6, lid.x) * smoothstep(19.0, 25.0, neutral.x);
    albedo *= 1.0 - lash_line * mix(lid_paint.z * smoothstep(0.3, 0.9, lid.x), lid_paint.x, lid.y);
    albedo *= 1.0 - lid_paint.w * smoothstep(9.0, 1.0, lid.x);
    albedo *= 1.0 - lid_shadow.w * smoothstep(22.0, 4.0, length((from_eye - vec2(-8.0, 4.0)) * vec2(0.9, 1.4)));
#ifdef WHOLE_FACE
    float lips = smoothstep(1.1, 0.8, length((neutral.xy - vec2(0.0, -34.0)) / vec2(25.0, 9.5)));
    albedo *= mix(vec3(1.0), vec3(0.88, 0.68, 0.68), lips * step(60.0, neutral.z));
    float hair = smoothstep(0.0, 9.0, neutral.y - 28.0 - 0.7 * neutral.z) * smoothstep(-20.0, 0.0, neutral.y);
    albedo = mix(albedo, vec3(0.2) + 0.12 * texture(noise_map, neutral.xz * vec2(0.01, 0.001)).g, hair);
    albedo = mix(albedo, vec3(0.55, 0.68, 0.74), smoothstep(0.0, 2.0, -neutral.y - 150.0 + 0.009 * neutral.x * neutral.x));  // a gown
#endif

    float key_share = 1.0;
    if (lens.w > 0.0) {
        vec2 through = point.xy + key_direction.xy * (lens.z - point.z) / max(key_direction.z, 0.2);
        float blur = 1.0 + 5.0 * light.w;
        key_share -= min(lens_shape.w / blur, 0.8) * smoothstep(lens_shape.w + blur, 0.0, abs(rim_distance(through)));
    }
    vec3 facing = normalize(normal);
    vec3 halfway = normalize(key_direction + normalize(camera - point));
    float shine = skin_detail.w * light.y * pow(max(dot(facing, halfway), 0.0), 24.0);
    colour = vec4(albedo * sqrt(irradiance(point, facing, key_share)) + shine, 1.0);
}
