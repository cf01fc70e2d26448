// Turns a pair of stages in OpenGL's GLSL into SPIR-V for Vulkan.
//
// It starts from the modules that the JIT and the oracle run, so it accepts what they accept and
// gives the same errors. The arithmetic and the control flow reach the driver as written.
#pragma once

#include <cstdint>

#include "raster/program/source.hpp"
#include "reference/vulkan/shader_interface.hpp"

namespace ingot::vulkan {

struct Translation {
  struct Stage {
    Words code;
    bool needs_extended_gather = false;
  };

  glsl::LinkedProgram linked;
  ShaderInterface interface;
  Stage vertex;
  Stage fragment;
};

/// Throws InputError, with the author's file and line.
Translation translate(const ProgramSource& source);

}  // namespace ingot::vulkan
