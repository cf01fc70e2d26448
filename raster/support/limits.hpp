// Every limit on Ingot's input (docs/limits.md). But for one backstop they count work or bytes, so
// that a verdict is the same on every machine. They hold for the whole process, and no input can
// set one.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "raster/support/error.hpp"

namespace ingot {

/// In the order of `all_limits`. Other headers declare it without including this one.
enum class Limit : std::uint8_t {
  FileBytes,
  PackEntries,
  FolderLinks,
  ZipNameBytes,
  PackReadBytes,
  AssetBytes,
  JsonBytes,
  JsonDepth,
  ListEntries,
  PatternSteps,
  PngMetadataBytes,
  ImageSide,
  ImagePixels,
  TargetSide,
  TargetBytes,
  Targets,
  Passes,
  FramePasses,
  PassInputs,
  Frames,
  DataFields,
  StateBytes,
  AnimationBytes,
  Loop,
  PassLoop,
  ShaderBytes,
  ImportDepth,
  Imports,
  ShaderTokens,
  ShaderNesting,
  ExpressionDepth,
  FunctionBranches,
  ShaderNames,
  ShaderCalls,
  ShaderConstants,
  VariableBytes,
  InlinedInstructions,
  InlinedValues,
  InlinedNesting,
  JitOperations,
  JitSteps,
  CompileSeconds,
  Varyings,
  Attributes,
  Samplers,
  ModelDepth,
  ModelFaces,
  BlockFaces,
  AtlasSprites,
  AtlasPixels,
  AtlasBytes,
  AtlasSteps,
  FontDepth,
  GlyphPages,
  TextBytes,
  VoxelSize,
  VoxelEdits,
  VoxelFaces,
};

struct LimitFacts {
  Limit limit{};
  /// As --limit takes it.
  std::string_view name;
  std::uint64_t default_value = 0;
  /// Past this, an offset or the stack could overflow, or no machine has the memory.
  std::uint64_t ceiling = 0;
  /// A plural, such as "bytes".
  std::string_view unit;
  std::string_view meaning;
  /// How to stay within it.
  std::string_view advice;
  ErrorKind kind = ErrorKind::Wrong;

  /// Without the unit, but for bytes: "1024", "16 MiB".
  [[nodiscard]] std::string text_of(std::uint64_t amount) const;
};

std::span<const LimitFacts> all_limits();

/// What it is now.
std::uint64_t limit_value(Limit which);

/// Call it before the work that it bounds. Throws InputError for 0 or a value past the ceiling.
void set_limit(Limit which, std::uint64_t value);

/// Sets a limit for as long as it lives.
class ScopedLimit {
 public:
  ScopedLimit(Limit which, std::uint64_t value) : which_(which), before_(limit_value(which)) {
    set_limit(which, value);
  }
  ScopedLimit(const ScopedLimit&) = delete;
  ScopedLimit& operator=(const ScopedLimit&) = delete;
  ~ScopedLimit();

 private:
  Limit which_;
  std::uint64_t before_;
};

/// Throws `limit_error` if `needed` is past the limit.
void check_limit(Limit which, std::uint64_t needed, const SourceLocation& location,
                 std::string_view subject);

/// For a check whose location or subject is too costly to make each time.
inline bool is_past_limit(Limit which, std::uint64_t needed) { return needed > limit_value(which); }

/// "`subject` needs at least 1025 passes, past the limit of 1024", with `limit_hint`.
[[nodiscard]] InputError limit_error(Limit which, std::uint64_t needed,
                                     const SourceLocation& location, std::string_view subject);

/// How to stay within the limit, and how to raise it.
std::string limit_hint(Limit which);

/// Names each limit that is not at its default, and its value. A cache of work that passed the
/// limits keys on this.
std::string changed_limits();

}  // namespace ingot
