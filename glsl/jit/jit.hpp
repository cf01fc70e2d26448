// Users' GLSL, compiled to the host's vector instructions.
#pragma once

#include <filesystem>
#include <memory>

#include "raster/program/program.hpp"

namespace ingot {

/// No option changes a bit of any result.
struct JitOptions {
  /// Empty keeps nothing on disk.
  std::filesystem::path cache_folder;
  /// 128, 256 or 512.
  int max_vector_bits = 512;

  /// The cache is INGOT_CACHE_DIR, else `ingot` in the user's cache folder. INGOT_VECTOR_BITS
  /// narrows the vectors.
  static JitOptions from_environment();
};

/// Checks and links at once. Machine code is made when a stage is first bound with each set of
/// texture formats and sampler states. Throws InputError with the author's file and line.
std::shared_ptr<const Program> compile_glsl_with(const ProgramSource& source,
                                                 const JitOptions& options);

/// With the environment's options.
std::shared_ptr<const Program> compile_glsl(const ProgramSource& source);

}  // namespace ingot
