// What every draw of a frame shares: `SceneBlock` in passes/voxel/uniforms.hpp.
layout(std140) uniform Scene {
  mat4 to_clip;
  mat4 to_shadow;
  vec4 far_to_near;
  vec4 far_reach;
  vec4 near_reach;
  vec3 camera;
  float seconds;
  vec3 view_right;
  float depth_scale;
  vec3 view_up;
  float depth_limit;
  vec3 view_forward;
  float view_distance;
  vec3 light_direction;
  float shadow_intensity;
  vec3 light_color;
  float shadow_texel;
  vec3 ambient_color;
  float shadow_bias;
  vec3 sun_direction;
  float far_lift;
  vec3 zenith_color;
  float near_lift;
  vec3 horizon_color;
  float fog_density;
  vec3 sunward_color;
  float wind;
  vec3 halo_color;
  float cloud_cover;
} scene;

float view_depth(float window_z) { return scene.depth_scale / (scene.depth_limit - window_z); }
