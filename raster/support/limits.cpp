#include "raster/support/limits.hpp"

#include <algorithm>
#include <array>
#include <atomic>

#include "raster/numerics.hpp"

namespace ingot {
namespace {

constexpr std::uint64_t kib = 1024;
constexpr std::uint64_t mib = 1024 * kib;
constexpr std::uint64_t gib = 1024 * mib;
constexpr std::uint64_t tib = 1024 * gib;

constexpr auto limit_table = std::to_array<LimitFacts>({
    {Limit::FileBytes, "file-bytes", 256 * mib, gib, "bytes",
     "Any one file or zip entry, as it really unpacks", "make it smaller"},
    {Limit::PackEntries, "pack-entries", 200'000, 16'000'000, "entries",
     "A zip's entries; the files, or the folders, that are seen in a pack", "remove unused files"},
    {Limit::FolderLinks, "folder-links", 64, 4096, "paths",
     "Paths that lead to one folder of a pack, through links", "remove some links"},
    {Limit::ZipNameBytes, "zip-name-bytes", kib, 64 * kib, "bytes",
     "A zip entry's name; a longer one is ignored", "shorten it"},
    {Limit::PackReadBytes, "pack-read-bytes", 2 * gib, tib, "bytes",
     "All that is read from one pack", "use fewer or smaller files"},
    {Limit::AssetBytes, "asset-bytes", 2 * gib, tib, "bytes",
     "Decoded textures and expanded shaders in use", "use fewer or smaller textures"},
    {Limit::JsonBytes, "json-bytes", 16 * mib, gib, "bytes", "A JSON file",
     "make it smaller, or split it"},
    {Limit::JsonDepth, "json-depth", 128, 512, "levels", "Nesting in a JSON file", "flatten it"},
    {Limit::ListEntries, "list-entries", 1024, 65'536, "entries",
     "A pack's overlays or filters; a program's samplers, uniforms or attributes",
     "shorten the list"},
    {Limit::PatternSteps, "pattern-steps", 100'000'000, 1'000'000'000'000, "steps",
     "All the matching for one pack's filter, or for one atlas",
     "simplify nested repeats such as (.*)*"},
    {Limit::PngMetadataBytes, "png-metadata-bytes", 8 * mib, gib, "bytes",
     "A PNG's ancillary chunks", "export it without metadata"},
    {Limit::ImageSide, "image-side", 16'384, 65'536, "pixels a side", "An image that is read",
     "make it smaller"},
    {Limit::ImagePixels, "image-pixels", 1U << 26U, (1U << 27U) - 1, "pixels", "An image or target",
     "make it smaller"},
    {Limit::TargetSide, "target-side", max_texture_side, max_texture_side, "pixels a side",
     "The screen, or a target", "make it smaller"},
    {Limit::TargetBytes, "target-bytes", 4 * gib, tib, "bytes", "All the targets of a frame",
     "use fewer or smaller targets, or a smaller --size"},
    {Limit::Targets, "targets", 1024, 65'536, "targets", "The targets of an effect",
     "reuse targets"},
    {Limit::Passes, "passes", 1024, 65'536, "passes",
     "The passes of an effect, and of all the effects of a frame", "merge passes"},
    {Limit::FramePasses, "frame-passes", 8192, 1U << 20U, "passes",
     "A whole frame, with its clears, copies and core passes", "merge passes"},
    {Limit::PassInputs, "pass-inputs", 64, 1024, "inputs", "The inputs of an effect's pass",
     "split the pass"},
    {Limit::Frames, "frames", 1'000'000, 100'000'000, "frames", "The frames of a scenario",
     "run fewer frames"},
    {Limit::DataFields, "data-fields", 65'536, 16'000'000, "fields",
     "The fields of a scenario's data targets, and their labels",
     "give a field a size, in place of many small ones"},
    {Limit::StateBytes, "state-bytes", gib, 16 * gib, "bytes",
     "A saved state, and the targets in it", "use a smaller size"},
    {Limit::AnimationBytes, "animation-bytes", gib, 16 * gib, "bytes",
     "An animated PNG that is written", "use a smaller --size, fewer --frames or --sequence"},
    {Limit::Loop, "loop", 1U << 20U, 1U << 30U, "iterations", "The loops of one shader invocation",
     "make sure that the loop ends for every input"},
    {Limit::PassLoop, "pass-loop", 32 * gib, std::uint64_t{1} << 62U, "iterations",
     "The loops of one pass", "shorten the loops, or render at a smaller size"},
    {Limit::ShaderBytes, "shader-bytes", 8 * mib, 256 * mib, "bytes",
     "A shader stage, with its imports", "keep large data in a texture"},
    {Limit::ImportDepth, "import-depth", 32, 256, "levels", "Imports within imports",
     "import the files side by side"},
    {Limit::Imports, "imports", 4096, 1U << 20U, "imports", "The imports that one stage reads",
     "join small files, and guard each against being included twice", ErrorKind::Unsupported},
    {Limit::ShaderTokens, "shader-tokens", 1U << 22U, 1U << 26U, "tokens",
     "What a stage's preprocessor reads and makes",
     "use functions or loops in place of macros that repeat each other", ErrorKind::Unsupported},
    {Limit::ShaderNesting, "shader-nesting", 256, 512, "levels",
     "Nesting of brackets, macro arguments, types and calls",
     "use flatter statements, types or calls", ErrorKind::Unsupported},
    {Limit::ExpressionDepth, "expression-depth", 4096, 4096, "operators",
     "Operators from a statement down to one operand", "split it into smaller statements",
     ErrorKind::Unsupported},
    {Limit::FunctionBranches, "function-branches", 8192, 8192, "branches",
     "Conditions and loops in one function", "split it into smaller functions",
     ErrorKind::Unsupported},
    {Limit::ShaderNames, "shader-names", 16'384, 32'000, "names",
     "A stage's globals; one list of members or parameters; a function's cases", "use an array",
     ErrorKind::Unsupported},
    {Limit::ShaderCalls, "shader-calls", 8192, 65'536, "functions",
     "A stage's functions; the different functions that each calls, summed",
     "merge small functions", ErrorKind::Unsupported},
    {Limit::ShaderConstants, "shader-constants", 32'768, 1U << 20U, "constants",
     "Different numbers, and vectors of numbers, in a stage", "keep large data in a texture",
     ErrorKind::Unsupported},
    {Limit::VariableBytes, "variable-bytes", mib, 16 * mib, "bytes",
     "One value; one invocation's variables; a stage's uniforms", "keep large data in a texture",
     ErrorKind::Unsupported},
    {Limit::InlinedInstructions, "inlined-instructions", 1U << 20U, 1U << 24U, "instructions",
     "A stage with its calls inlined", "call large functions from a loop", ErrorKind::Unsupported},
    {Limit::InlinedValues, "inlined-values", 1U << 23U, 1U << 26U, "values",
     "The scalars that those instructions make",
     "call large functions from a loop, and do not copy large arrays", ErrorKind::Unsupported},
    {Limit::InlinedNesting, "inlined-nesting", 2048, 4096, "levels",
     "Branches, loops and calls within each other, in the JIT",
     "shorten chains of `else if`, and of cases that fall through", ErrorKind::Unsupported},
    {Limit::JitOperations, "jit-operations", 1U << 20U, 1U << 24U, "operations",
     "The scalar operations that the JIT makes of a stage",
     "call large functions from a loop, and do not copy large arrays", ErrorKind::Unsupported},
    {Limit::JitSteps, "jit-steps", gib, tib, "steps",
     "The JIT's work in following a stage's variables through its branches",
     "split large functions, and nest fewer loops", ErrorKind::Unsupported},
    {Limit::CompileSeconds, "compile-seconds", 60, 86'400, "seconds",
     "Any one step in compiling a stage, as a backstop", "simplify the shader",
     ErrorKind::Unsupported},
    {Limit::Varyings, "varyings", 256, 1024, "scalars", "The varyings of a program",
     "compute some of them in the fragment stage", ErrorKind::Unsupported},
    {Limit::Attributes, "attributes", 32, 256, "attributes", "The attributes of a vertex stage",
     "pack several into one vec4", ErrorKind::Unsupported},
    {Limit::Samplers, "samplers", 256, 1024, "samplers", "The samplers of a stage",
     "join textures into an atlas", ErrorKind::Unsupported},
    {Limit::ModelDepth, "model-depth", 64, 1024, "levels",
     "A chain of model parents, or of texture variables", "shorten the chain"},
    {Limit::ModelFaces, "model-faces", 1U << 21U, 1U << 24U, "faces",
     "One item; all the models in use", "use simpler models"},
    {Limit::BlockFaces, "block-faces", 128, 4096, "faces", "A block model in the built-in world",
     "use a simpler model"},
    {Limit::AtlasSprites, "atlas-sprites", 65'536, 1U << 20U, "sprites", "The sprites of an atlas",
     "use fewer textures", ErrorKind::Unsupported},
    {Limit::AtlasPixels, "atlas-pixels", 1U << 28U, 16 * gib, "pixels",
     "Those sprites, with every frame of each animation", "use fewer or smaller textures",
     ErrorKind::Unsupported},
    {Limit::AtlasBytes, "atlas-bytes", 512 * mib, 64 * gib, "bytes", "The files of those sprites",
     "use fewer or smaller textures", ErrorKind::Unsupported},
    {Limit::AtlasSteps, "atlas-steps", 1'000'000, 1'000'000'000, "steps",
     "Sprites added or filtered by all of an atlas's sources",
     "list each folder once, and join filters into one pattern"},
    {Limit::FontDepth, "font-depth", 64, 256, "levels", "Font references within references",
     "refer to the fonts side by side"},
    {Limit::GlyphPages, "glyph-pages", 256, 16'384, "pages",
     "Pages of 256x256 that a font's glyphs in use fill",
     "show fewer different glyphs, or make them smaller"},
    {Limit::TextBytes, "text-bytes", mib, 16 * mib, "bytes", "The text of one frame",
     "show less text at once"},
    {Limit::VoxelSize, "voxel-size", 2048, 4096, "blocks a side", "A voxel world",
     "lower its size"},
    {Limit::VoxelEdits, "voxel-edits", 4 * gib, tib, "blocks",
     "The boxes that one frame's voxel edits fill", "fill fewer or smaller boxes"},
    {Limit::VoxelFaces, "voxel-faces", 1U << 25U, 1U << 28U, "faces",
     "The meshes of a voxel world, at about 128 bytes a face",
     "fill less of it with plants or scattered blocks, or lower its size"},
});
static_assert(std::ranges::is_sorted(limit_table, {}, &LimitFacts::limit) &&
              limit_table.size() == static_cast<std::size_t>(Limit::VoxelFaces) + 1);

const LimitFacts& facts_of(Limit which) { return limit_table.at(static_cast<std::size_t>(which)); }

/// Zero stands for the default, so that limits work during static initialisation too.
std::atomic<std::uint64_t>& setting_of(Limit which) {
  static constinit std::array<std::atomic<std::uint64_t>, limit_table.size()> settings{};
  return settings.at(static_cast<std::size_t>(which));
}

}  // namespace

std::string LimitFacts::text_of(std::uint64_t amount) const {
  if (unit != "bytes") return std::to_string(amount);
  for (const auto& [size, symbol] :
       {std::pair{gib, "GiB"}, std::pair{mib, "MiB"}, std::pair{kib, "KiB"}}) {
    if (amount % size == 0) return fmt::format("{} {}", amount / size, symbol);
  }
  return fmt::format("{} bytes", amount);
}

std::span<const LimitFacts> all_limits() { return limit_table; }

std::uint64_t limit_value(Limit which) {
  const std::uint64_t setting = setting_of(which).load(std::memory_order_relaxed);
  return setting != 0 ? setting : facts_of(which).default_value;
}

void set_limit(Limit which, std::uint64_t value) {
  const LimitFacts& facts = facts_of(which);
  if (value == 0 || value > facts.ceiling) {
    throw InputError({}, "the limit '{}' cannot be {}", facts.name, value)
        .with_hint("use 1 to {}", facts.text_of(facts.ceiling));
  }
  setting_of(which) = value;
}

ScopedLimit::~ScopedLimit() { setting_of(which_) = before_; }

void check_limit(Limit which, std::uint64_t needed, const SourceLocation& location,
                 std::string_view subject) {
  if (is_past_limit(which, needed)) throw limit_error(which, needed, location, subject);
}

InputError limit_error(Limit which, std::uint64_t needed, const SourceLocation& location,
                       std::string_view subject) {
  const LimitFacts& facts = facts_of(which);
  const std::uint64_t allowed = limit_value(which);
  std::string amount = fmt::format("{} {}", needed, facts.unit);
  if (facts.unit == "bytes") {
    const std::uint64_t whole_mebibytes = needed / mib * mib;
    amount = facts.text_of(whole_mebibytes > allowed ? whole_mebibytes : needed);
  }
  return InputError(location, "{} needs at least {}, past the limit of {}", subject, amount,
                    facts.text_of(allowed))
      .with_hint("{}", limit_hint(which))
      .with_kind(facts.kind);
}

std::string limit_hint(Limit which) {
  const LimitFacts& facts = facts_of(which);
  if (limit_value(which) == facts.ceiling) {
    return fmt::format("{}; the limit '{}' cannot be raised further", facts.advice, facts.name);
  }
  return fmt::format("{}; --limit {}=N raises the limit, up to {}", facts.advice, facts.name,
                     facts.text_of(facts.ceiling));
}

std::string changed_limits() {
  std::string text;
  for (const LimitFacts& facts : limit_table) {
    const std::uint64_t value = limit_value(facts.limit);
    if (value != facts.default_value) text += fmt::format("{}={} ", facts.name, value);
  }
  return text;
}

std::uint32_t LoopLimits::invocation_limit() {
  return static_cast<std::uint32_t>(limit_value(Limit::Loop));
}

std::uint64_t LoopLimits::pass_limit() { return limit_value(Limit::PassLoop); }

}  // namespace ingot
