#include "passes/core/program_table.hpp"

#include <array>

namespace ingot {
namespace program_table {
namespace {

using Words = std::string_view;

constexpr CoreShaderSet v1_17 = CoreShaderSet::Format7;
constexpr CoreShaderSet v1_18 = CoreShaderSet::Format8;
constexpr CoreShaderSet v1_19_4 = CoreShaderSet::Format13;
constexpr CoreShaderSet v1_20 = CoreShaderSet::Format15;
constexpr CoreShaderSet v1_20_5 = CoreShaderSet::Format32;
constexpr CoreShaderSet v1_21 = CoreShaderSet::Format34;
constexpr CoreShaderSet v1_21_2 = CoreShaderSet::Format42;
constexpr CoreShaderSet v1_21_4 = CoreShaderSet::Format46;
constexpr CoreShaderSet v1_21_5 = CoreShaderSet::Format55;
constexpr CoreShaderSet v1_21_6 = CoreShaderSet::Format63;
constexpr CoreShaderSet v1_21_9 = CoreShaderSet::Format69;
constexpr CoreShaderSet v1_21_11 = CoreShaderSet::Format75;
constexpr CoreShaderSet v26_1 = CoreShaderSet::Format84;
constexpr CoreShaderSet v26_2 = CoreShaderSet::Format88;
constexpr CoreShaderSet v26_3 = CoreShaderSet::Format97;

// Vertex formats.
constexpr Words plain = "Position";
constexpr Words colored = "Position Color";
constexpr Words textured = "Position UV0";
constexpr Words tinted = "Position UV0 Color";
constexpr Words colored_lit = "Position Color UV2";
constexpr Words glyph = "Position Color UV0 UV2";
constexpr Words particle = "Position UV0 Color UV2";
constexpr Words cloud = "Position UV0 Color Normal";
constexpr Words block = "Position Color UV0 UV2 Normal";
constexpr Words bare_block = "Position Color UV0 UV2";
constexpr Words multidraw = "Position Color UV0 UV2 ChunkPosition ChunkVisibility";
constexpr Words entity = "Position Color UV0 UV1 UV2 Normal";
constexpr Words glinting = "Position Color UV0 UV1 UV2 UV3 Normal";
constexpr Words line = "Position Color Normal";
constexpr Words wide_line = "Position Color Normal LineWidth";

// Inputs.
constexpr Words image = "Sampler0";
constexpr Words fogged = "Sampler0 Fog IViewRotMat";
constexpr Words lit = "Sampler0 Sampler2 Fog IViewRotMat";
constexpr Words terrain = "Sampler0 Sampler2 Fog Offset";
constexpr Words sections = "Sampler0 Sampler2 Fog Sections";
constexpr Words shaded = "Sampler0 Sampler2 Fog Lighting IViewRotMat";
constexpr Words mob = "Sampler0 Sampler1 Sampler2 Fog Lighting IViewRotMat";
constexpr Words glinting_mob = "Sampler0 Sampler1 Sampler2 GlintSampler Fog Lighting";
constexpr Words emissive = "Sampler0 Sampler1 Fog Lighting";
constexpr Words glint = "Sampler0 Fog TextureMat GlintAlpha";
constexpr Words portal = "Sampler0 Sampler1 Fog GameTime EndPortalLayers";
constexpr Words lightmap =
    "Bare AmbientLightFactor SkyFactor BlockFactor UseBrightLightmap SkyLightColor "
    "NightVisionFactor DarknessScale DarkenWorldFactor BrightnessFactor";

// Defines. A game without PER_FACE_LIGHTING leaves it out.
constexpr Words cutout = "ALPHA_CUTOUT=0.1";
constexpr Words half_cutout = "ALPHA_CUTOUT=0.5";
constexpr Words two_sided = "ALPHA_CUTOUT=0.1 PER_FACE_LIGHTING";
constexpr Words armor = "ALPHA_CUTOUT=0.1 NO_OVERLAY PER_FACE_LIGHTING";
constexpr Words glowing = "ALPHA_CUTOUT=0.1 EMISSIVE PER_FACE_LIGHTING";
constexpr Words eyes = "EMISSIVE NO_OVERLAY NO_CARDINAL_LIGHTING";
constexpr Words wind = "ALPHA_CUTOUT=0.1 APPLY_TEXTURE_MATRIX NO_OVERLAY NO_CARDINAL_LIGHTING";
constexpr Words swirl =
    "ALPHA_CUTOUT=0.1 APPLY_TEXTURE_MATRIX EMISSIVE NO_OVERLAY NO_CARDINAL_LIGHTING";

// clang-format off
constexpr auto rows = std::to_array<ProgramRow>({
  // Programs with a JSON file.
  {v1_17, v1_21_4, "position", "", plain, "Fog"},
  {v1_17, v1_21_4, "position_color", "", colored},
  {v1_17, v1_21_4, "position_color_lightmap", "", colored_lit, "Sampler2"},
  {v1_17, v1_21_4, "position_color_tex_lightmap", "", glyph, "Sampler0 Sampler2"},
  {v1_17, v1_21_4, "position_tex", "", textured, image},
  {v1_17, v1_21_4, "position_tex_color", "", tinted, image},
  {v1_17, v1_20_5, "position_color_tex", "", "Position Color UV0", image},
  {v1_17, v1_20, "position_tex_color_normal", "", cloud, "Sampler0 Fog"},
  {v1_17, v1_20, "position_tex_lightmap_color", "", "Position UV0 UV2 Color", "Sampler0 Sampler2"},
  {v1_17, v1_18, "block", "", block, "Sampler0 Sampler2"},
  {v1_17, v1_18, "new_entity", "", entity, "Sampler0 Sampler2"},
  {v1_17, v1_21_4, "particle", "", particle, "Sampler0 Sampler2 Fog"},
  {v1_17, v1_21, "rendertype_solid rendertype_cutout_mipped rendertype_cutout rendertype_translucent rendertype_tripwire", "", block, terrain},
  {v1_21_2, v1_21_4, "rendertype_solid rendertype_translucent", "terrain", block, terrain},
  {v1_21_2, v1_21_4, "rendertype_cutout_mipped", "terrain", block, terrain, half_cutout},
  {v1_21_2, v1_21_4, "rendertype_cutout rendertype_tripwire", "terrain", block, terrain, cutout},
  {v1_17, v1_21_4, "rendertype_translucent_moving_block", "", block, "Sampler0 Sampler2"},
  {v1_17, v1_20, "rendertype_translucent_no_crumbling", "", block, "Sampler0 Sampler2"},
  {v1_17, v1_21, "rendertype_entity_solid rendertype_entity_cutout rendertype_entity_cutout_no_cull rendertype_entity_cutout_no_cull_z_offset rendertype_entity_smooth_cutout rendertype_entity_translucent", "", entity, mob},
  {v1_17, v1_21, "rendertype_armor_cutout_no_cull rendertype_entity_no_outline rendertype_entity_translucent_cull", "", entity, shaded},
  {v1_18, v1_21, "rendertype_entity_translucent_emissive", "", entity, mob},
  {v1_17, v1_21, "rendertype_eyes", "", entity, fogged},
  {v1_17, v1_21, "rendertype_energy_swirl", "", entity, "Sampler0 Fog TextureMat"},
  {v1_20, v1_21, "rendertype_breeze_wind", "", entity, "Sampler0 Sampler2 Fog TextureMat"},
  {v1_21_2, v1_21_4, "rendertype_entity_solid", "entity", entity, mob},
  {v1_21_2, v1_21_4, "rendertype_entity_cutout rendertype_entity_cutout_no_cull rendertype_entity_cutout_no_cull_z_offset rendertype_entity_smooth_cutout rendertype_entity_translucent", "entity", entity, mob, cutout},
  {v1_21_2, v1_21_4, "rendertype_armor_cutout_no_cull rendertype_armor_translucent", "entity", entity, shaded, armor},
  {v1_21_2, v1_21_4, "rendertype_entity_no_outline", "entity", entity, shaded, "NO_OVERLAY"},
  {v1_21_2, v1_21_4, "rendertype_entity_translucent_emissive", "entity", entity, mob, glowing},
  {v1_21_2, v1_21_4, "rendertype_eyes", "entity", entity, fogged, eyes},
  {v1_21_2, v1_21_4, "rendertype_energy_swirl", "entity", entity, "Sampler0 Fog TextureMat", swirl},
  {v1_21_2, v1_21_4, "rendertype_breeze_wind", "entity", entity, "Sampler0 Sampler2 Fog TextureMat", wind},
  {v1_17, v1_21_4, "rendertype_item_entity_translucent_cull", "", entity, shaded},
  {v1_17, v1_21_4, "rendertype_entity_decal", "", entity, mob},
  {v1_17, v1_21_4, "rendertype_entity_shadow", "", entity, fogged},
  {v1_17, v1_21_4, "rendertype_entity_alpha", "", entity, image},
  {v1_17, v1_21_4, "rendertype_beacon_beam", "", block, "Sampler0 Fog"},
  {v1_17, v1_21_4, "rendertype_crumbling", "", block, image},
  {v1_17, v1_21_4, "rendertype_leash", "", colored_lit, "Sampler2 Fog IViewRotMat"},
  {v1_17, v1_21_4, "rendertype_lightning", "", colored, "Fog"},
  {v1_17, v1_21_4, "rendertype_lines", "", line, "Fog LineWidth ScreenSize"},
  {v1_17, v1_21_4, "rendertype_outline", "", tinted, image},
  {v1_17, v1_21_4, "rendertype_water_mask", "", plain},
  {v1_17, v1_21_4, "rendertype_end_portal rendertype_end_gateway", "rendertype_end_portal", plain, portal},
  {v1_17, v1_21, "rendertype_glint rendertype_glint_translucent rendertype_entity_glint rendertype_entity_glint_direct rendertype_armor_entity_glint", "", textured, glint},
  {v1_17, v1_20_5, "rendertype_glint_direct rendertype_armor_glint", "", textured, glint},
  {v1_21_2, v1_21_4, "rendertype_glint rendertype_glint_translucent rendertype_entity_glint rendertype_armor_entity_glint", "glint", textured, glint},
  {v1_17, v1_21_4, "rendertype_text rendertype_text_intensity", "", glyph, lit},
  {v1_17, v1_21_4, "rendertype_text_see_through rendertype_text_intensity_see_through", "", glyph, image},
  {v1_19_4, v1_21_4, "rendertype_text_background", "", colored_lit, "Sampler2 Fog IViewRotMat"},
  {v1_19_4, v1_21_4, "rendertype_text_background_see_through", "", colored_lit},
  {v1_20, v1_21, "rendertype_gui rendertype_gui_overlay rendertype_gui_text_highlight rendertype_gui_ghost_recipe_overlay", "", colored},
  {v1_21_2, v1_21_4, "rendertype_gui rendertype_gui_overlay rendertype_gui_text_highlight rendertype_gui_ghost_recipe_overlay", "gui", colored},
  {v1_20_5, v1_21, "rendertype_clouds", "", cloud, "Sampler0 Fog"},
  {v1_21_2, v1_21_4, "rendertype_clouds", "", colored, "Fog Offset"},
  {v1_21_2, v1_21_5, "lightmap", "blit_screen lightmap", plain, lightmap},
  {v1_21_2, v1_21_4, "blit_screen", "", plain, "Bare InSampler"},

  // Pipelines: terrain and blocks.
  {v1_21_5, v1_21_9, "solid wireframe translucent", "terrain", block, terrain},
  {v1_21_5, v1_21_9, "cutout_mipped", "terrain", block, terrain, half_cutout},
  {v1_21_5, v1_21_9, "cutout tripwire", "terrain", block, terrain, cutout},
  {v1_21_11, v1_21_11, "solid_terrain wireframe", "terrain", block, sections},
  {v1_21_11, v1_21_11, "cutout_terrain", "terrain", block, sections, half_cutout},
  {v1_21_11, v1_21_11, "translucent_terrain", "terrain", block, sections, "ALPHA_CUTOUT=0.01"},
  {v1_21_11, v1_21_11, "tripwire_terrain", "terrain", block, sections, cutout},
  {v1_21_11, v1_21_11, "solid_block", "block", block, terrain},
  {v1_21_11, v1_21_11, "cutout_block", "block", block, terrain, half_cutout},
  {v1_21_11, v1_21_11, "tripwire_block", "block", block, terrain, cutout},
  {v26_1, v26_3, "solid_terrain wireframe", "terrain", bare_block, sections},
  {v26_1, v26_3, "cutout_terrain", "terrain", bare_block, sections, half_cutout},
  {v26_1, v26_1, "translucent_terrain", "terrain", bare_block, sections, "ALPHA_CUTOUT=0.01"},
  {v26_2, v26_3, "translucent_terrain", "terrain", bare_block, sections, cutout},
  {v26_3, v26_3, "solid_terrain_multidraw wireframe_multidraw", "terrain", multidraw, sections, "MULTIDRAW_TERRAIN"},
  {v26_3, v26_3, "cutout_terrain_multidraw", "terrain", multidraw, sections, "MULTIDRAW_TERRAIN ALPHA_CUTOUT=0.5"},
  {v26_3, v26_3, "translucent_terrain_multidraw", "terrain", multidraw, sections, "MULTIDRAW_TERRAIN ALPHA_CUTOUT=0.1"},
  {v26_1, v26_3, "solid_block", "block", bare_block, terrain},
  {v26_1, v26_3, "cutout_block", "block", bare_block, terrain, half_cutout},
  {v26_1, v26_1, "translucent_block", "block", bare_block, terrain, "ALPHA_CUTOUT=0.01"},
  {v26_2, v26_3, "translucent_block", "block", bare_block, terrain, cutout},
  {v1_21_5, v1_21_11, "translucent_moving_block", "rendertype_translucent_moving_block", block, lit},
  {v1_21_5, v26_3, "crumbling", "rendertype_crumbling", block, fogged},
  {v1_21_5, v26_3, "beacon_beam_opaque beacon_beam_translucent", "rendertype_beacon_beam", block, fogged},
  {v1_21_5, v26_3, "end_portal", "rendertype_end_portal", plain, "Sampler0 Sampler1 Fog", "PORTAL_LAYERS=15"},
  {v1_21_5, v26_3, "end_gateway", "rendertype_end_portal", plain, "Sampler0 Sampler1 Fog", "PORTAL_LAYERS=16"},

  // Entities and items.
  {v1_21_5, v26_3, "entity_solid entity_solid_offset_forward", "entity", entity, mob},
  {v1_21_5, v1_21_11, "entity_cutout entity_smooth_cutout", "entity", entity, mob, cutout},
  {v1_21_5, v1_21_11, "entity_cutout_no_cull entity_cutout_no_cull_z_offset", "entity", entity, mob, two_sided},
  {v26_1, v26_3, "entity_cutout_cull entity_translucent_cull", "entity", entity, mob, cutout},
  {v26_1, v26_3, "entity_cutout entity_cutout_z_offset", "entity", entity, mob, two_sided},
  {v26_1, v26_3, "entity_cutout_dissolve", "entity", entity, "Sampler0 Sampler1 Sampler2 DissolveMaskSampler Fog Lighting", "ALPHA_CUTOUT=0.1 PER_FACE_LIGHTING DISSOLVE"},
  {v1_21_5, v26_3, "entity_translucent", "entity", entity, mob, two_sided},
  {v1_21_5, v26_3, "entity_translucent_emissive", "entity", entity, emissive, glowing},
  {v1_21_5, v26_3, "armor_cutout_no_cull armor_decal_cutout_no_cull armor_translucent", "entity", entity, shaded, armor},
  {v1_21_5, v1_21_11, "entity_no_outline", "entity", entity, shaded, "NO_OVERLAY PER_FACE_LIGHTING"},
  {v26_1, v26_3, "banner_pattern", "entity", entity, shaded, "NO_OVERLAY"},
  {v26_1, v26_3, "end_crystal_beam", "entity", entity, shaded, "ALPHA_CUTOUT=0.1 NO_OVERLAY"},
  {v1_21_5, v26_3, "breeze_wind", "entity", entity, shaded, wind},
  {v1_21_5, v26_3, "energy_swirl", "entity", entity, fogged, swirl},
  {v1_21_5, v26_3, "eyes", "entity", entity, fogged, eyes},
  {v26_3, v26_3, "entity_solid_glint", "entity", entity, glinting_mob, "GLINT"},
  {v26_3, v26_3, "armor_cutout_no_cull_glint", "entity", entity, "Sampler0 Sampler2 GlintSampler Fog Lighting", "ALPHA_CUTOUT=0.1 NO_OVERLAY PER_FACE_LIGHTING GLINT"},
  {v1_21_5, v1_21_11, "entity_decal", "rendertype_entity_decal", entity, mob},
  {v1_21_5, v1_21_11, "dragon_explosion_alpha", "rendertype_entity_alpha", entity, image},
  {v1_21_5, v26_3, "entity_shadow", "rendertype_entity_shadow", entity, fogged},
  {v1_21_5, v1_21_11, "item_entity_translucent_cull", "rendertype_item_entity_translucent_cull", entity, shaded},
  {v26_1, v26_1, "item_cutout item_translucent", "item", entity, shaded, cutout},
  {v26_2, v26_3, "item_cutout item_translucent", "item", entity, mob, cutout},
  {v26_3, v26_3, "item_cutout_glint item_translucent_glint", "item", entity, glinting_mob, "ALPHA_CUTOUT=0.1 GLINT"},
  {v26_3, v26_3, "item_cutout_glint_special item_translucent_glint_special", "item", glinting, glinting_mob, "ALPHA_CUTOUT=0.1 GLINT GLINT_SPECIAL"},
  {v1_21_5, v26_3, "glint", "glint", textured, fogged},
  {v1_21_5, v26_3, "leash", "rendertype_leash", colored_lit, "Sampler2 Fog"},
  {v1_21_5, v26_3, "water_mask", "rendertype_water_mask", plain},
  {v1_21_5, v26_3, "lightning dragon_rays", "rendertype_lightning", colored, "Fog"},
  {v1_21_5, v26_2, "dragon_rays_depth", "position", plain, "Fog"},
  {v1_21_5, v26_3, "outline_cull outline_no_cull", "rendertype_outline", tinted, image},
  {v1_21_5, v26_3, "opaque_particle translucent_particle", "particle", particle, lit},

  // Text.
  {v1_21_5, v26_1, "text text_polygon_offset", "rendertype_text", glyph, lit},
  {v1_21_9, v26_1, "gui_text", "rendertype_text", glyph, lit},
  {v1_21_5, v26_1, "text_intensity", "rendertype_text_intensity", glyph, lit},
  {v1_21_9, v26_1, "gui_text_intensity", "rendertype_text_intensity", glyph, lit},
  {v1_21_5, v26_1, "text_see_through", "rendertype_text_see_through", glyph, image},
  {v1_21_5, v26_1, "text_intensity_see_through", "rendertype_text_intensity_see_through", glyph, image},
  {v1_21_5, v26_1, "text_background", "rendertype_text_background", colored_lit, "Sampler2 Fog"},
  {v1_21_5, v26_1, "text_background_see_through", "rendertype_text_background_see_through", colored_lit},
  {v26_2, v26_2, "text_background", "text_background", colored_lit, "Sampler2 Fog"},
  {v26_2, v26_2, "text_background_see_through", "text_background", colored, "", "IS_SEE_THROUGH"},
  {v26_2, v26_3, "text text_polygon_offset", "text", glyph, lit},
  {v26_2, v26_3, "text_grayscale text_grayscale_polygon_offset", "text", glyph, lit, "IS_GRAYSCALE"},
  {v26_2, v26_3, "text_see_through", "text", tinted, image, "IS_SEE_THROUGH"},
  {v26_2, v26_3, "text_grayscale_see_through", "text", tinted, image, "IS_SEE_THROUGH IS_GRAYSCALE"},
  {v26_2, v26_3, "gui_text", "text", tinted, image, "IS_GUI"},
  {v26_2, v26_3, "gui_text_grayscale", "text", tinted, image, "IS_GUI IS_GRAYSCALE"},

  // The sky and the weather.
  {v1_21_5, v1_21_5, "sky stars", "position", plain, "Fog"},
  {v1_21_6, v26_3, "sky", "sky", plain, "Fog"},
  {v1_21_6, v26_3, "stars", "stars", plain},
  {v1_21_5, v26_3, "end_sky", "position_tex_color", tinted, image},
  {v1_21_5, v26_3, "sunrise_sunset", "position_color", colored},
  {v1_21_5, v1_21_6, "celestial", "position_tex_color", tinted, image},
  {v1_21_9, v26_3, "celestial", "position_tex", textured, image},
  {v1_21_5, v1_21_5, "clouds flat_clouds clouds_depth_only", "rendertype_clouds", colored, "Fog Offset"},
  {v1_21_6, v26_2, "clouds flat_clouds", "rendertype_clouds", "", "CloudFaces CloudInfo Fog"},
  {v26_3, v26_3, "clouds flat_clouds", "clouds", "", "CloudFaces CloudInfo Fog"},
  {v1_21_5, v26_2, "weather_depth_write weather_no_depth_write", "particle", particle, lit},
  {v26_3, v26_3, "weather", "particle", particle, lit},
  {v1_21_5, v26_2, "world_border", "rendertype_world_border", textured, image},
  {v26_3, v26_3, "world_border", "world_border", textured, image},

  // Lines and debugging.
  {v1_21_5, v1_21_9, "lines line_strip secondary_block_outline", "rendertype_lines", line, "Fog"},
  {v1_21_11, v26_3, "lines lines_translucent secondary_block_outline", "rendertype_lines", wide_line, "Fog"},
  {v26_1, v26_3, "lines_depth_bias", "rendertype_lines", wide_line, "Fog"},
  {v26_3, v26_3, "lines_translucent_no_depth_write", "rendertype_lines", wide_line, "Fog"},
  {v1_21_5, v26_3, "debug_filled_box debug_quads debug_triangle_fan", "position_color", colored},
  {v1_21_5, v1_21_9, "debug_line_strip debug_structure_quads debug_section_quads", "position_color", colored},
  {v1_21_11, v26_3, "debug_points", "debug_point position_color", "Position Color LineWidth"},

  // The GUI and whole screens.
  {v1_21_5, v26_3, "gui gui_text_highlight", "gui", colored},
  {v1_21_5, v1_21_5, "gui_overlay gui_ghost_recipe_overlay", "gui", colored},
  {v1_21_6, v26_3, "gui_invert", "gui", colored},
  {v1_21_5, v26_3, "gui_textured gui_opaque_textured_background gui_nausea_overlay block_screen_effect fire_screen_effect vignette crosshair mojang_logo", "position_tex_color", tinted, image},
  {v1_21_6, v26_3, "gui_textured_premultiplied_alpha", "position_tex_color", tinted, image},
  {v1_21_5, v1_21_5, "panorama", "position_tex", textured, image},
  {v1_21_6, v26_3, "panorama", "panorama", plain, image},
  {v1_21_5, v1_21_6, "entity_outline_blit tracy_blit", "blit_screen", plain, "Bare InSampler"},
  {v1_21_9, v26_3, "entity_outline_blit tracy_blit", "screenquad blit_screen", "", "Bare InSampler"},
  {v1_21_6, v1_21_6, "lightmap", "blit_screen lightmap", plain, "Bare LightmapInfo"},
  {v1_21_9, v26_3, "lightmap", "screenquad lightmap", "", "Bare LightmapInfo"},
  {v1_21_11, v26_3, "animate_sprite_blit", "animate_sprite animate_sprite_blit", "", "Bare Sprite SpriteAnimationInfo"},
  {v1_21_11, v26_3, "animate_sprite_interpolate", "animate_sprite animate_sprite_interpolate", "", "Bare CurrentSprite NextSprite SpriteAnimationInfo"},
});

constexpr auto screen_rows = std::to_array<ProgramRow>({
  {v26_2, v26_3, "blit_depth_bounds", "screenquad blit_screen", "", "Bare InSampler"},
  {v26_2, v26_3, "blit_depth blit_depth_during_depth_bounds", "screenquad blit_depth", "", "Bare InSampler"},
  {v26_2, v26_3, "integrate_depth", "screenquad integrate_depth", "", "Bare InSampler"},
  {v26_2, v26_3, "oit_water_mask", "rendertype_water_mask", plain},
  {v26_2, v26_3, "oit_depth_bounds_cull", "screenquad oit_depth_bounds_cull", "", "Bare Projection DepthBoundsSampler", "OIT"},
  {v26_2, v26_3, "oit_composite", "screenquad oit_composite", "", "Bare Projection Sampler0 Coeff0 Coeff1 DepthBoundsSampler", "OIT"},
});

constexpr auto translucent_rows = std::to_array<OitRow>({
  {"translucent_terrain", "terrain"},
  {"translucent_terrain_multidraw", "terrain_multidraw"},
  {"translucent_block", "translucent_block"},
  {"entity_translucent", "entity"},
  {"entity_translucent_emissive", "entity_emissive"},
  {"entity_translucent_cull", "entity_cull"},
  {"breeze_wind", "breeze_wind"},
  {"energy_swirl", "energy_swirl", "OIT_ADDITIVE"},
  {"eyes", "eyes", cutout},
  {"entity_shadow", "entity_shadow"},
  {"item_translucent", "item"},
  {"item_translucent_glint", "item_glint"},
  {"item_translucent_glint_special", "item_glint_special"},
  {"beacon_beam_translucent", "beacon_beam"},
  {"crumbling", "crumbling"},
  {"text", "text"},
  {"text_grayscale", "text_grayscale"},
  {"text_polygon_offset", "text_polygon_offset"},
  {"text_grayscale_polygon_offset", "text_grayscale_polygon_offset"},
  {"text_background", "text_background"},
  {"lightning", "lightning", "OIT_ADDITIVE"},
  {"dragon_rays", "dragon_rays", "OIT_ADDITIVE"},
  {"clouds", "clouds"},
  {"flat_clouds", "flat_clouds"},
  {"lines_translucent", "lines_translucent"},
  {"debug_points", "debug_points"},
  {"debug_filled_box", "debug_filled_box"},
  {"debug_quads", "debug_quads"},
  {"debug_triangle_fan", "debug_triangle_fan"},
  {"world_border", "world_border", "OIT_ADDITIVE"},
  {"translucent_particle", "particle"},
  {"weather", "weather"},
  {"weather_no_depth_write", "weather"},
});
// clang-format on

}  // namespace
}  // namespace program_table

std::span<const ProgramRow> program_rows() { return program_table::rows; }
std::span<const ProgramRow> oit_screen_rows() { return program_table::screen_rows; }
std::span<const OitRow> oit_rows() { return program_table::translucent_rows; }

}  // namespace ingot
