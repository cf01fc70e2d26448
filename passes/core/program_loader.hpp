// Loads a core program from the packs, as the game does.
#pragma once

#include <memory>
#include <optional>

#include "passes/core/core_programs.hpp"
#include "passes/pack/assets.hpp"
#include "passes/pack/program_file.hpp"

namespace ingot {

/// With the shaders, defines, samplers and uniforms of its program file, if there is one.
struct LoadedCoreProgram : CoreProgram {
  /// The stand-in base has no such files: `core_programs` says what the game's hold.
  std::optional<ProgramFile> file;
  std::shared_ptr<const Shaders> shaders;
};

/// Throws InputError for a file that is missing, or that the game would refuse before linking.
LoadedCoreProgram load_core_program(Assets& assets, const CoreProgram& program);

/// Whether a pack has its program file or one of its two shaders. Includes do not count.
bool is_replaced(const PackStack& packs, const CoreProgram& program);

}  // namespace ingot
