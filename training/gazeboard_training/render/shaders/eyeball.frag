// Traces a 12 mm eyeball with a refracting cornea, whatever the size of the cap that this is drawn on.
uniform mat3 eye_axes;    // takes head directions into the eye's own, with z through the pupil
uniform vec3 upper_lid;   // a parabola's coefficients: the margin's height from the distance along x
in vec3 point;
out vec4 colour;

const float BALL_MM = 12.0;
const float CORNEA_MM = 7.8;
const float IRIS_SHARE_OF_MAP = 0.135;

// A ray that misses gives its nearest point, which fills the corners of an opening wider than the ball.
vec3 meet(vec3 origin, vec3 ray, float radius) {
    vec3 nearest = origin - ray * dot(origin, ray);
    return nearest - ray * sqrt(max(radius * radius - dot(nearest, nearest), 0.0));
}

void main() {
    vec3 ray = eye_axes * normalize(point - camera);
    vec3 origin = eye_axes * (point - eyeball.xyz) / eyeball.w;
    float limbus_z = (BALL_MM * BALL_MM - CORNEA_MM * CORNEA_MM + iris.x * iris.x) / (2.0 * iris.x);
    float limbus_mm = sqrt(BALL_MM * BALL_MM - limbus_z * limbus_z);

    vec3 on_ball = meet(origin, ray, BALL_MM);
    vec3 bulge = meet(origin - vec3(0.0, 0.0, iris.x), ray, CORNEA_MM);
    vec3 on_cornea = bulge + vec3(0.0, 0.0, iris.x);
    float cornea = smoothstep(-0.35, 0.2, on_cornea.z - limbus_z) * step(length(bulge), CORNEA_MM + 0.01);

    vec3 bent = refract(ray, normalize(bulge), 1.0 / 1.376);
    vec2 on_iris = (on_cornea + bent * (limbus_z - 0.9 - on_cornea.z) / min(bent.z, -0.1)).xy / limbus_mm;
    float radius = length(on_iris) + 1e-4;
    float fibre = mix(0.55, 0.97, clamp((radius - iris.y) / (1.0 - iris.y), 0.0, 1.0));
    vec3 iris_colour = texture(iris_map, 0.5 + on_iris / radius * fibre * IRIS_SHARE_OF_MAP).rgb * iris.z;
    iris_colour = mix(vec3(0.03), iris_colour, smoothstep(iris.y - 0.05, iris.y + 0.05, radius));
    vec2 on_sclera = normalize(on_ball.xy + 1e-4) * clamp(length(on_ball.xy) * 0.021, 0.16, 0.27);
    vec3 albedo = mix(texture(iris_map, 0.5 + on_sclera).rgb * iris.w, iris_colour, cornea);

    vec3 surface = normalize(cornea > 0.5 ? bulge : on_ball);
    vec3 facing = normalize(surface * eye_axes);
    float along_mm = point.x - eyeball.x;
    float below_lid_mm = dot(upper_lid, vec3(along_mm * along_mm, along_mm, 1.0)) - point.y;
    float exposed = (1.0 - lid_shadow.x * smoothstep(lid_shadow.y, -0.5, below_lid_mm))
        * (1.0 - lid_shadow.z * smoothstep(4.0, 13.0, abs(along_mm))) * (1.0 - 0.5 * lid_shadow.w);

    vec3 bounced = reflect(ray, surface) * eye_axes;
    vec2 glints = exp(reflection.w * (vec2(dot(bounced, key_direction), dot(bounced, fill_direction)) - 1.0) * 0.25);
    float room = smoothstep(0.55, 0.75, texture(noise_map, reflection.xy + bounced.xy * 0.12).r) * reflection.z;
    float mirrored = (dot(glints, light.yz) * 1.3 + room) * mix(0.3, 1.0, cornea) * smoothstep(0.3, 2.0, below_lid_mm);
    vec3 matte_normal = normalize(facing + vec3(0.0, 0.0, 0.6));
    colour = vec4(albedo * exposed * sqrt(irradiance(point, matte_normal, 1.0)) + mirrored, 1.0);
}
