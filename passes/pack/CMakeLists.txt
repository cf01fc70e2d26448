target_sources(ingot_passes PRIVATE
  assets.cpp
  built_in_programs.cpp
  chain_in_targets.cpp
  chain_inputs.cpp
  chain_parts.cpp
  chain_values.cpp
  effects.cpp
  file.cpp
  game_fit.cpp
  game_frame.cpp
  game_uniforms.cpp
  game_version.cpp
  json.cpp
  json/parse.cpp
  json/scan.cpp
  launcher.cpp
  pack_stack.cpp
  pack_stack_game.cpp
  pattern.cpp
  png.cpp
  png/chunks.cpp
  png/libpng_reader.cpp
  png/unfilter.cpp
  post_chain.cpp
  program_file.cpp
  resource_id.cpp
  shader_conditionals.cpp
  shader_line.cpp
  shader_needs.cpp
  shader_preprocessor.cpp
  store/asset_index.cpp
  store/built_in_tree.cpp
  store/file_tree.cpp
  store/folder_tree.cpp
  store/pack_layer.cpp
  store/pack_metadata.cpp
  store/zip_archive.cpp
  store/zip_tree.cpp
  source_lines.cpp
  text.cpp
  warning.cpp)
target_link_libraries(ingot_passes
  PRIVATE Eigen3::Eigen nlohmann_json::nlohmann_json PkgConfig::ingot_pack_libraries)
# Eigen's vector paths reorder sums and fuse products, differently on each CPU.
target_compile_definitions(ingot_passes PRIVATE EIGEN_DONT_VECTORIZE)

# The stand-in base pack is compiled in, so that Ingot runs from anywhere. So are the shaders of the
# other packs in data/, to be recognised. The list of files is a dependency too, since removing one
# changes no other.
set(data_folder ${PROJECT_SOURCE_DIR}/data)
set(embed_script ${CMAKE_CURRENT_SOURCE_DIR}/store/EmbedFiles.cmake)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/built_in_files.inc)
file(GLOB_RECURSE data_files CONFIGURE_DEPENDS RELATIVE ${data_folder} ${data_folder}/base/*
     ${data_folder}/*.vsh ${data_folder}/*.fsh ${data_folder}/*.glsl ${data_folder}/pack.mcmeta)
list(REMOVE_DUPLICATES data_files)
list(FILTER data_files EXCLUDE REGEX "^scenarios/")
file(CONFIGURE OUTPUT ${embedded}.list CONTENT "${data_files}" @ONLY)
list(TRANSFORM data_files PREPEND ${data_folder}/)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${data_folder} -DLIST=${embedded}.list -DOUTPUT=${embedded}
          -P ${embed_script}
  DEPENDS ${data_files} ${embedded}.list ${embed_script}
  VERBATIM)
add_custom_target(ingot_built_in_files DEPENDS ${embedded})
add_dependencies(ingot_passes ingot_built_in_files)
target_include_directories(ingot_passes PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
