// Everything is in the half head's own millimetres: x outwards from the nose, y up, z forwards.

uniform vec3 camera;
uniform vec3 key_direction;
uniform vec3 fill_direction;
uniform vec4 light;        // ambient, key, fill, softness of shadows
uniform vec4 reflection;   // place in the noise (2), strength on the cornea, tightness of glints
uniform vec4 glare;        // on lenses: strength, fineness, threshold, softness of its edge
uniform vec4 lid_shadow;   // under the upper lid: depth, reach; in the eye's corners; in the socket

uniform vec3 skin_tone;
uniform vec4 skin_detail;  // contrast of the scan, its stretch above the lid and at the brow, shine
uniform vec4 lid_paint;    // upper lash line: darkness, width; lower lash line's darkness; shade round the eye
uniform vec3 lashes;       // upper density, lower density, brightness
uniform vec4 eyeball;      // centre, size relative to 12 mm
uniform vec4 iris;         // cornea's distance from the centre, pupil's share, brightness, sclera's brightness
uniform vec4 lens;         // centre, 1 when worn
uniform vec4 lens_shape;   // half width, half height, squareness, half the frame's thickness
uniform vec4 lens_finish;  // frame's brightness, transmission, 1 with no lower rim, taper

uniform sampler2D skin_map;
uniform sampler2D iris_map;
uniform sampler2D noise_map;

// Millimetres from the middle of the spectacle frame, negative within the lens.
float rim_distance(vec2 point) {
    vec2 offset = (point - lens.xy) / lens_shape.xy;
    offset.x *= 1.0 - lens_finish.w * offset.y * 0.5;
    vec2 powers = pow(abs(offset) + 1e-4, vec2(lens_shape.z));
    return (pow(powers.x + powers.y, 1.0 / lens_shape.z) - 1.0) * length(point - lens.xy) / (length(offset) + 1e-4);
}

// Brow and nose stand in for cast shadows: each is a ridge that hides lights low on its side.
float lit_by(vec3 direction, vec3 point, vec3 normal) {
    vec3 from_eye = point - eyeball.xyz;
    float over_brow = direction.z * max(17.0 - from_eye.y, 0.0) - direction.y * (20.0 - from_eye.z);
    float over_nose = direction.z * max(point.x - 4.0, 0.0) + direction.x * (27.0 - from_eye.z);
    float spread = 2.0 + 12.0 * light.w;
    float visible = smoothstep(-spread, spread, from_eye.y > 17.0 ? spread : min(over_brow, over_nose));
#ifdef WHOLE_FACE
    visible = mix(1.0, visible, smoothstep(24.0, 10.0, length(from_eye.xy)));
#endif
    return visible * max((dot(normal, direction) + light.w) / (1.0 + light.w), 0.0);
}

float irradiance(vec3 point, vec3 normal, float key_share) {
    return light.x * (0.72 + 0.18 * normal.y + 0.25 * normal.z)
        + light.y * key_share * lit_by(key_direction, point, normal)
        + light.z * lit_by(fill_direction, point, normal);
}
