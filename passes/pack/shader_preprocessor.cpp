#include "passes/pack/shader_preprocessor.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <optional>
#include <set>
#include <utility>

#include "passes/pack/shader_line.hpp"
#include "passes/pack/text.hpp"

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

/// The file being expanded.
struct OpenFile {
  std::size_t number = 0;
  int line = 0;
  int depth = 0;
  /// The game puts the folder of a quoted import before every name that it imports in turn.
  std::string import_prefix;
  bool has_version = false;
  bool has_import = false;
};

class Preprocessor {
 public:
  Preprocessor(const PackStack& packs, ResourceId root, const WarningSink& warn)
      : packs_(packs), root_(std::move(root)), warn_(warn) {}

  ShaderSource run(const ShaderDefines& defines, const SourceLocation& wanted_at) && {
    OpenFile root;
    expand(packs_.read(root_, wanted_at, max_shader_bytes), root);
    if (!root.has_version) {
      throw InputError({files_.front(), 1}, "{}", has_code_ ? "has no #version line" : "is empty")
          .with_hint("begin the shader with #version 330");
    }
    std::string head = fmt::format("#version {}{}\n", version_, profile_);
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
    bytes_read_ += contents.bytes.size();
    if (bytes_read_ > max_shader_bytes) {
      throw InputError({contents.name}, "brings {} past the limit of {} MiB with its imports",
                       files_.front(), max_shader_bytes / mebibyte);
    }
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
    if (name == "moj_import") return import(*directive, file);
    if (name.empty() || directive->is_commented_out) return write(line, file);
    if (name == "version") return merge_version(*directive, file);
    // The author's own numbering would move errors off the lines that caused them.
    if (name == "line") return write(directive->before, file);

    write(line, file);
    open_conditionals_ += directive->change_in_conditionals();
    // A compiler skips the #line directives in a dead branch, but still counts its lines.
    const bool ends_branch = name == "elif" || name == "else" || name == "endif";
    if (ends_branch && has_conditional_import_) needs_line_directive_ = true;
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
    if (open_conditionals_ == 0 && !directive.is_commented_out) throw error;
    write(fmt::format("{}#error bad #{} line", directive.before, directive.name), file);
  }

  void merge_version(const Directive& directive, OpenFile& file) {
    const bool is_root = file.depth == 0;
    const std::string_view digits = directive.argument;
    int number = 0;
    const auto [end, failure] =
        std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (failure != std::errc() || number <= 0) {
      return refuse(InputError(location(file), "#version needs a number such as 330{}",
                               what_stands_in_the_way(digits)),
                    directive, file);
    }
    if (file.has_version || file.has_import || (is_root && has_code_)) {
      return refuse(InputError(location(file), "#version {}",
                               file.has_version ? "occurs a second time" : "comes too late")
                        .with_hint("keep one, at the top of the file"),
                    directive, file);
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
    if (!name.is_quoted) {
      return ResourceId::parse(path, location(file)).file("shaders/include/", "");
    }
    const std::filesystem::path joined = folder_of(root_.path) + path;
    const std::string normal = joined.lexically_normal().generic_string();
    if (path.starts_with('/') || !normal.starts_with("shaders/")) {
      throw InputError(location(file), "'{}' points outside the shaders folder", printable(path))
          .with_hint("move the file to shaders/include, and import it as <namespace:name.glsl>");
    }
    return ResourceId::parse(root_.name_space + ':' + normal, location(file));
  }

  void import(const Directive& directive, OpenFile& file) {
    const std::optional<ImportName> name = parse_import_name(directive.argument);
    if (!name) {
      return refuse(InputError(location(file), "#moj_import needs a name in <> or quotes{}",
                               what_stands_in_the_way(directive.argument))
                        .with_hint("write it as #moj_import <namespace:name.glsl>"),
                    directive, file);
    }
    ResourceId id;
    try {
      id = resolve(*name, file);
    } catch (const InputError& error) {
      return refuse(error, directive, file);
    }
    if (directive.is_commented_out) {
      warn_({location(file), "shader-import-in-comment",
             "the game expands an import even inside /* */; disable it with //"});
    }
    file.has_import = true;
    has_conditional_import_ = has_conditional_import_ || open_conditionals_ > 0;

    if (!directive.before.empty()) write(directive.before, file);
    if (imported_.insert(id).second) {
      OpenFile inner{.depth = file.depth + 1};
      if (name->is_quoted) inner.import_prefix = file.import_prefix + folder_of(name->path);
      expand(read_import(id, file), inner);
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

  [[nodiscard]] PackFile read_import(const ResourceId& id, const OpenFile& importer) const {
    if (importer.depth == max_import_depth) {
      throw InputError(location(importer), "imports are nested past the limit of {} levels",
                       max_import_depth);
    }
    if (!id.path.ends_with(".glsl") && !id.path.ends_with(".vsh") && !id.path.ends_with(".fsh")) {
      throw InputError(location(importer), "the game cannot import '{}'", id.full_name())
          .with_hint("give the whole name of a .glsl, .vsh or .fsh file");
    }
    return packs_.read(id, location(importer), max_shader_bytes);
  }

  const PackStack& packs_;
  ResourceId root_;
  const WarningSink& warn_;

  std::string text_;
  std::vector<std::string> files_;
  std::set<ResourceId> imported_;
  std::size_t bytes_read_ = 0;
  int version_ = 0;
  std::string profile_;

  // What a compiler would know at the end of `text_`.
  bool in_comment_ = false;
  bool is_continued_ = false;
  bool has_code_ = false;
  int open_conditionals_ = 0;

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
