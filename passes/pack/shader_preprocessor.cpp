#include "passes/pack/shader_preprocessor.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>
#include <optional>
#include <set>
#include <utility>

#include "passes/pack/shader_conditionals.hpp"
#include "passes/pack/shader_line.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

std::string folder_of(std::string_view path) {
  return std::string(path.substr(0, path.rfind('/') + 1));
}

/// Look-alikes pasted from a web page are the usual reason that a correct-looking line fails.
std::string what_stands_in_the_way(std::string_view argument) {
  const bool is_ascii = argument.empty() || (argument.front() & 0x80) == 0;
  return is_ascii ? "" : ", not " + describe_character(argument);
}

/// How a dialect spells what differs between them.
struct Spellings {
  std::string_view import;
  std::string_view vertex_index;
};

Spellings spellings_of(bool is_vulkan) {
  return is_vulkan ? Spellings{"include", "gl_VertexIndex"}
                   : Spellings{"moj_import", "gl_VertexID"};
}

/// What the game's compiler defines for itself.
constexpr std::array vulkan_macros{std::pair("VULKAN", "100"),
                                   std::pair("RENDERPEARL_DEPTH_IS_ZERO_TO_ONE", "")};

/// Makes Vulkan's GLSL compile as OpenGL's, which is what every back end takes.
constexpr std::string_view vulkan_preamble = R"(#extension GL_ARB_separate_shader_objects : enable
#extension GL_ARB_shading_language_420pack : enable
#pragma ingot link_by_location
#define gl_VertexIndex gl_VertexID
)";

/// The file being expanded.
struct OpenFile {
  std::size_t number = 0;
  int line = 0;
  int depth = 0;
  /// The game puts the folder of a quoted import before every name that it imports in turn.
  std::string import_prefix;
  /// The stand-in serves every game, so it may use #moj_import and #version in any dialect.
  bool is_stand_in = false;
  /// Only the packs are held to what older games cannot import.
  bool is_of_pack = false;
  bool has_version = false;
  bool has_import = false;
};

class Preprocessor {
 public:
  Preprocessor(const PackStack& packs, ResourceId root, const WarningSink& warn)
      : packs_(packs),
        root_(std::move(root)),
        warn_(warn),
        is_vulkan_(packs.game().dialect == GlslDialect::Vulkan) {}

  ShaderSource run(ShaderDefines defines, const SourceLocation& wanted_at) && {
    if (is_vulkan_) defines.insert(vulkan_macros.begin(), vulkan_macros.end());
    for (const auto& [name, value] : defines) conditionals_.define(name);
    OpenFile root;
    expand(packs_.read(root_, wanted_at, Limit::ShaderBytes), root);
    if (!root.has_version && has_code_ && packs_.game().has_program_files) {
      version_ = std::max(version_, 110);
    } else if (!root.has_version) {
      throw InputError({files_.front(), 1}, "{}", has_code_ ? "has no #version line" : "is empty")
          .with_hint("begin the shader with #version 330");
    }
    std::string head = fmt::format("#version {}{}\n", version_, profile_);
    if (is_vulkan_) head += vulkan_preamble;
    for (const auto& [name, value] : defines) {
      head += fmt::format("#define {}{}{}\n", name, value.empty() ? "" : " ", value);
    }
    return {head + text_, std::move(files_)};
  }

 private:
  [[nodiscard]] SourceLocation location(const OpenFile& file) const {
    return {files_[file.number], file.line};
  }

  void expand(const PackFile& contents, OpenFile& file) {
    file.number = files_.size();
    files_.push_back(contents.name);
    file.is_stand_in = contents.origin == Origin::StandIn;
    file.is_of_pack = contents.origin == Origin::Pack;
    bytes_read_ += contents.bytes.size();
    check_limit(Limit::ShaderBytes, bytes_read_, {contents.name},
                files_.front() + ", with its imports,");
    if (contents.bytes.starts_with(utf8_byte_order_mark)) {
      warn_({{contents.name, 1},
             "shader-byte-order-mark",
             "drivers may refuse a byte order mark; save the file as UTF-8 without one"});
    }
    const std::string text = normalise_text(contents.bytes, contents.name);
    needs_line_directive_ = true;
    for (std::string_view rest = text; !rest.empty();) {
      ++file.line;
      process_line(take_until(rest, '\n'), file);
    }
    needs_line_directive_ = true;
  }

  void process_line(std::string_view line, OpenFile& file) {
    const std::optional<Directive> directive = find_directive(line, in_comment_);
    const std::string_view name = directive && !is_continued_ ? directive->name : "";
    if (name == "moj_import" || name == "include") {
      process_import(line, *directive, file);
    } else if (name.empty() || directive->is_commented_out) {
      check_vertex_index(line, file);
      write(line, file);
    } else if (name == "version") {
      merge_version(*directive, file);
    } else {
      // The author's own numbering would move errors off the lines that caused them.
      write(name == "line" ? directive->before : line, file);
      follow(*directive);
    }
  }

  void follow(const Directive& directive) {
    const std::string_view name = directive.name;
    conditionals_.follow(directive);
    open_conditionals_ += directive.change_in_conditionals();
    // A compiler skips the #line directives in a dead branch, but still counts its lines.
    const bool ends_branch = name == "elif" || name == "else" || name == "endif";
    if (ends_branch && has_conditional_import_) needs_line_directive_ = true;
  }

  void process_import(std::string_view line, const Directive& directive, OpenFile& file) {
    const bool is_own_spelling =
        file.is_stand_in || directive.name == spellings_of(is_vulkan_).import;
    const bool has_imports =
        !file.is_of_pack || packs_.game().has_shader_ids ||
        (packs_.game().has_core_profile && !root_.path.starts_with("shaders/program/"));
    // Only #moj_import is expanded before a compiler would drop comments and dead branches.
    const bool is_compilers = is_vulkan_ || !is_own_spelling || !has_imports;
    if (is_compilers && directive.is_commented_out) {
      write(line, file);
    } else if (is_compilers && conditionals_.is_live() == Certainty::No) {
      write(directive.before, file);
    } else if (!has_imports) {
      refuse(InputError(location(file), "a post shader of game {} cannot use #{}",
                        packs_.game().name, directive.name)
                 .with_hint("paste the file's text here; imports work from 1.21.2"),
             directive, file);
    } else if (is_own_spelling) {
      import(directive, file);
    } else {
      refuse(
          InputError(location(file), "game {} has no #{}", packs_.game().name, directive.name)
              .with_hint("write #{} <namespace:name.glsl>, or choose another version with --game",
                         spellings_of(is_vulkan_).import),
          directive, file);
    }
  }

  void check_vertex_index(std::string_view line, const OpenFile& file) const {
    const std::string_view foreign = spellings_of(!is_vulkan_).vertex_index;
    if (file.is_stand_in || is_continued_ || line.find(foreign) == std::string_view::npos) return;
    bool in_comment = in_comment_;
    const std::string code = strip_comments(line, in_comment);
    if (std::ranges::count(split_tokens(code), foreign) > 0 &&
        conditionals_.is_live() == Certainty::Yes &&
        conditionals_.is_defined(foreign) == Certainty::No) {
      throw InputError(location(file), "game {} has no {}", packs_.game().name, foreign)
          .with_hint("write {}, or choose another version with --game",
                     spellings_of(is_vulkan_).vertex_index);
    }
  }

  void write(std::string_view line, const OpenFile& file) {
    if (needs_line_directive_ && !in_comment_ && !is_continued_) {
      text_ += fmt::format("#line {} {}\n", file.line, file.number);
      needs_line_directive_ = false;
    }
    text_ += line;
    const std::string code = strip_comments(line, in_comment_);
    has_code_ = has_code_ || code.find_first_not_of(" \t\f\v") != std::string::npos;
    is_continued_ = line.ends_with('\\') && !ends_in_double_byte_character(line);
    // Otherwise the second byte of a Shift-JIS or GBK character would swallow the next line.
    if (line.ends_with('\\') && !is_continued_) text_ += ' ';
    text_ += '\n';
  }

  /// For a line that the game leaves to the compiler, which sees it only in a live branch.
  void refuse(const InputError& error, const Directive& directive, const OpenFile& file) {
    if (conditionals_.is_live() == Certainty::Yes && !directive.is_commented_out) throw error;
    write(fmt::format("{}#error bad #{} line", directive.before, directive.name), file);
  }

  void merge_version(const Directive& directive, OpenFile& file) {
    const bool is_root = file.depth == 0;
    const std::string_view digits = directive.argument;
    int number = 0;
    const auto [end, failure] =
        std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (failure != std::errc() || number <= 0) {
      refuse(InputError(location(file), "#version needs a number such as 330{}",
                        what_stands_in_the_way(digits)),
             directive, file);
      return;
    }
    if (is_vulkan_ && !is_root && !file.is_stand_in) {
      refuse(InputError(location(file), "game {} allows no #version in an included file",
                        packs_.game().name)
                 .with_hint("remove it"),
             directive, file);
      return;
    }
    if (file.has_version || file.has_import || (is_root && has_code_)) {
      refuse(InputError(location(file), "#version {}",
                        file.has_version ? "occurs a second time" : "comes too late")
                 .with_hint("keep one, at the top of the file"),
             directive, file);
      return;
    }
    file.has_version = true;
    version_ = std::max(version_, number);
    std::string_view rest = digits.substr(static_cast<std::size_t>(end - digits.data()));
    const std::string_view profile = take_word(rest);
    if (is_root && !profile.empty()) profile_ = fmt::format(" {}", profile);
    if (!is_root && !profile.empty()) {
      warn_({location(file), "shader-import-profile",
             fmt::format("the game leaves '{}' behind as code; remove it", profile)});
    }
    write(fmt::format("{}{}", directive.before, rest), file);
  }

  /// Throws InputError for a name that is malformed.
  [[nodiscard]] ResourceId resolve(const ImportName& name, const OpenFile& file) const {
    const std::string path = file.import_prefix + std::string(name.path);
    const bool takes_id = packs_.game().has_shader_ids || !file.is_of_pack;
    if (!name.is_quoted && takes_id) {
      return ResourceId::parse(path, location(file)).file("shaders/include/", "");
    }
    if (!takes_id && path.find(':') != std::string::npos) {
      throw InputError(location(file), "game {} has no namespaces in imports", packs_.game().name)
          .with_hint("put the file in assets/minecraft/shaders/include, and write <{}>",
                     printable(ResourceId::split(path).path));
    }
    const std::filesystem::path joined =
        (name.is_quoted ? folder_of(root_.path) : "shaders/include/") + path;
    const std::string normal = joined.lexically_normal().generic_string();
    if (path.starts_with('/') || !normal.starts_with("shaders/")) {
      throw InputError(location(file), "'{}' points outside the shaders folder", printable(path))
          .with_hint("move the file to shaders/include, and import it as <namespace:name.glsl>");
    }
    return ResourceId::parse(root_.name_space + ':' + normal, location(file));
  }

  void import(const Directive& directive, OpenFile& file) {
    std::optional<ImportName> name = parse_import_name(directive.argument, !is_vulkan_);
    if (!name) {
      refuse(InputError(location(file), "#{} needs a name in <> or quotes{}", directive.name,
                        what_stands_in_the_way(directive.argument))
                 .with_hint("write it as #{} <namespace:name.glsl>", directive.name),
             directive, file);
      return;
    }
    if (is_past_limit(Limit::Imports, ++imports_)) {
      throw limit_error(Limit::Imports, imports_, location(file), files_.front());
    }
    // #include takes an id in either form.
    name->is_quoted = name->is_quoted && !is_vulkan_;
    ResourceId id;
    std::optional<PackFile> contents;
    try {
      id = resolve(*name, file);
      // Games up to 1.21.1 leave an #error in place of a missing file.
      const bool is_read_now = is_vulkan_
                                   ? is_included_now(id)
                                   : !packs_.game().has_shader_ids && !imported_.contains(id);
      if (is_read_now) contents = read_import(id, file);
    } catch (const InputError& error) {
      refuse(error, directive, file);
      return;
    }
    if (directive.is_commented_out) {
      warn_({location(file), "shader-import-in-comment",
             "the game expands an import even inside /* */; disable it with //"});
    }
    file.has_import = true;
    has_conditional_import_ = has_conditional_import_ || open_conditionals_ > 0;

    if (!directive.before.empty()) write(directive.before, file);
    if (!is_vulkan_ && !contents && !imported_.contains(id)) contents = read_import(id, file);
    if (contents) {
      imported_.insert(id);
      OpenFile inner{.depth = file.depth + 1};
      if (name->is_quoted) inner.import_prefix = file.import_prefix + folder_of(name->path);
      open_imports_.push_back(id);
      expand(*contents, inner);
      open_imports_.pop_back();
    }
    needs_line_directive_ = true;
    std::string_view rest = name->rest;
    if (rest.starts_with(';')) {
      warn_(
          {location(file), "shader-import-semicolon", "drivers may refuse a ';' after an import"});
      rest.remove_prefix(1);
    }
    write(rest, file);
  }

  /// #include repeats a file, and leaves it to its guard to do nothing. Where the guard cannot be
  /// followed, a file is kept from including itself.
  [[nodiscard]] bool is_included_now(const ResourceId& id) const {
    return conditionals_.is_live() == Certainty::Yes || std::ranges::count(open_imports_, id) == 0;
  }

  [[nodiscard]] PackFile read_import(const ResourceId& id, const OpenFile& importer) const {
    check_limit(Limit::ImportDepth, importer.depth + 1, location(importer),
                "this chain of imports");
    if (packs_.game().has_shader_ids && !id.path.ends_with(".glsl") && !id.path.ends_with(".vsh") &&
        !id.path.ends_with(".fsh")) {
      throw InputError(location(importer), "the game cannot import '{}'", id.full_name())
          .with_hint("give the whole name of a .glsl, .vsh or .fsh file");
    }
    return packs_.read(id, location(importer), Limit::ShaderBytes);
  }

  const PackStack& packs_;
  ResourceId root_;
  const WarningSink& warn_;
  bool is_vulkan_;

  std::string text_;
  std::vector<std::string> files_;
  std::set<ResourceId> imported_;
  std::vector<ResourceId> open_imports_;
  std::size_t imports_ = 0;
  std::size_t bytes_read_ = 0;
  int version_ = 0;
  std::string profile_;

  // What a compiler would know at the end of `text_`.
  bool in_comment_ = false;
  bool is_continued_ = false;
  bool has_code_ = false;
  int open_conditionals_ = 0;
  ShaderConditionals conditionals_;

  bool has_conditional_import_ = false;
  bool needs_line_directive_ = false;
};

}  // namespace

ShaderSource preprocess_shader(const PackStack& packs, const ResourceId& file,
                               const ShaderDefines& defines, const SourceLocation& wanted_at,
                               const WarningSink& warn) {
  return Preprocessor(packs, file, warn).run(defines, wanted_at);
}

}  // namespace ingot
