// `PoolBlock` in passes/voxel/uniforms.hpp.
layout(std140) uniform Pool {
  vec3 origin;
  float alpha_cut;
  float near_detail_distance;
} pool;
