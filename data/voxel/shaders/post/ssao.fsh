#version 330 core
// How open the hemisphere above each pixel is. Positions and normals come from the depths.
uniform sampler2D Depth;

layout(std140) uniform Ssao {
  vec4 points[12];
  vec2 texel;
  vec2 view_size;
} ssao;

in vec2 uv;
out vec4 out_color;

vec3 position_at(vec2 at) {
  return vec3((at - 0.5) * ssao.view_size, 1.0) * textureLod(Depth, at, 0.0).r;
}

// Toward the neighbour that is nearer in depth, and so more likely on the same face.
vec3 tangent(vec3 centre, vec2 offset) {
  vec3 after = position_at(uv + offset) - centre;
  vec3 before = centre - position_at(uv - offset);
  return abs(after.z) < abs(before.z) ? after : before;
}

void main() {
  vec3 centre = position_at(uv);
  // It fades out with the fog.
  float strength = clamp(2.0 - centre.z * 0.02, 0.0, 1.0);
  float hidden = 0.0;
  if (strength > 0.0) {
    vec3 normal = normalize(cross(tangent(centre, vec2(0.0, ssao.texel.y)),
                                  tangent(centre, vec2(ssao.texel.x, 0.0))));
    // Depths are known only at texel centres, which lie further apart with distance.
    vec3 origin = centre + normal * (centre.z * ssao.view_size.y * ssao.texel.y + 0.01);
    ivec2 cell = ivec2(gl_FragCoord.xy) & 3;
    float angle = float(cell.x * 4 + cell.y) * 2.4;
    vec2 turn = vec2(cos(angle), sin(angle));
    for (int i = 0; i < 12; ++i) {
      vec3 point = ssao.points[i].xyz;
      point.xy = vec2(point.x * turn.x - point.y * turn.y, point.x * turn.y + point.y * turn.x);
      point = origin + (dot(point, normal) < 0.0 ? -point : point);
      vec2 at = point.xy / (ssao.view_size * max(point.z, 0.01)) + 0.5;
      float gap = point.z - textureLod(Depth, at, 0.0).r;
      hidden += gap > 0.0 && gap < 1.2 ? 1.0 : 0.0;
    }
  }
  out_color = vec4(vec3(max(1.0 - hidden * strength * 0.07, 0.5)), 1.0);
}
