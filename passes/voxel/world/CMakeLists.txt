target_sources(ingot_passes PRIVATE
  atlases.cpp
  block_world.cpp
  blocks.cpp
  chunk_pools.cpp
  culling.cpp
  generator.cpp
  landscape.cpp
  lighting.cpp
  mesh_pool.cpp
  mesher.cpp
  terrain.cpp
  tessellator.cpp)
