target_sources(ingot_passes PRIVATE
  atlas.cpp
  atlas/mip_level.cpp
  atlas/packing.cpp
  atlas/sources.cpp
  atlas/sprite_image.cpp
  atlas/translucent_texels.cpp
  base_item.cpp
  definition/definitions.cpp
  definition/overrides.cpp
  definition/properties.cpp
  item_display.cpp
  model/baking.cpp
  model/model_file.cpp
  model/models.cpp)
