#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "passes/pack/json.hpp"
#include "passes/pack/json/document.hpp"
#include "passes/pack/json/scan.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/float_environment.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

/// The parser's own words, without its prefix and its copy of the text.
std::string reason_of(const nlohmann::json::exception& error) {
  std::string_view reason = error.what();
  if (const std::size_t dash = reason.find(" - "); dash != std::string_view::npos) {
    reason.remove_prefix(dash + 3);
  }
  return printable(reason.substr(0, reason.find("; last read")));
}

/// From the text at which parsing failed.
std::string syntax_hint(std::string_view rest, std::string_view reason) {
  if (rest.empty()) return "the file ends too soon: is it cut short, or is a '}' or ']' missing?";
  if ((rest.front() & 0x80) != 0) {
    return fmt::format("replace {} with plain ASCII", describe_character(rest));
  }
  if (rest.starts_with("/*")) return "end this comment with */";
  if (reason.starts_with("invalid string")) return R"(close the string, and write a \ as \\)";
  if (reason.starts_with("invalid literal")) {
    return "keys and strings take double quotes, and numbers no suffix; the only bare words are "
           "true, "
           "false and null";
  }
  if (reason.ends_with("end of input")) return "remove the text after the value";
  if (reason.ends_with("expected '}'") || reason.ends_with("expected ']'")) {
    return "is a comma or a closing bracket missing before this, or a number malformed?";
  }
  return "check the commas, colons and brackets here";
}

InputError encoding_error(const Warning& liberty, const std::string& file) {
  return InputError({file, liberty.location.line, liberty.location.column}, "{}", liberty.message)
      .with_hint("save the file as UTF-8");
}

/// Takes the events of nlohmann's parser, which come in the order of `JsonScan::starts`.
class DocumentBuilder {
 public:
  DocumentBuilder(std::shared_ptr<JsonDocument> document, std::string_view text,
                  const JsonScan& scan, const WarningSink& warn)
      : document_(std::move(document)), text_(text), scan_(scan), warn_(warn) {
    document_->nodes.reserve(scan.starts.size());
  }

  bool null() { return add_literal(JsonKind::Null); }
  bool boolean(bool /*value*/) { return add_literal(JsonKind::Boolean); }
  bool number_integer(std::int64_t /*value*/) { return add_literal(JsonKind::Number); }
  bool number_unsigned(std::uint64_t /*value*/) { return add_literal(JsonKind::Number); }
  bool number_float(double /*value*/, const std::string& /*text*/) {
    return add_literal(JsonKind::Number);
  }
  bool string(const std::string& value) {
    add(JsonKind::String, as_written(value));
    return true;
  }
  static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(JsonKind::Object); }
  bool start_array(std::size_t /*size*/) { return open(JsonKind::Array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(const std::string& parsed) {
    const std::string& name = as_written(parsed);
    const std::uint32_t index = add(JsonKind::String, name);
    const auto [entry, is_new] = open_.back().keys.try_emplace(name, index);
    if (!is_new) override_key(std::exchange(entry->second, index), index);
    return true;
  }

  [[noreturn]] bool parse_error(std::size_t bytes_read, const std::string& /*token*/,
                                const nlohmann::json::exception& error) {
    constexpr int number_overflow = 406;
    if (error.id == number_overflow) {
      throw Json(document_, add(JsonKind::Number, {}))
          .error("this number is too large")
          .with_hint("a float holds at most 3.4e38");
    }
    if (const std::string_view content = recognise_content(text_); !content.empty()) {
      throw InputError({document_->file}, "is {}, not JSON", content);
    }
    TextPosition at;
    const std::size_t next = document_->nodes.size();
    if (next < scan_.starts.size() && scan_.starts[next].offset < bytes_read) {
      at = scan_.starts[next];
    } else {
      at.advance(text_, bytes_read - 1);
    }
    // In Shift-JIS and GBK, the second byte of a character may be a backslash.
    const auto encoding = std::ranges::find(scan_.liberties, json_encoding_code, &Warning::code);
    if (encoding != scan_.liberties.end() &&
        encoding->location.line == scan_.multiline_string.value_or(at).line) {
      throw encoding_error(*encoding, document_->file);
    }
    if (scan_.multiline_string && scan_.multiline_string->offset <= at.offset) {
      throw InputError(location(*scan_.multiline_string), "this string is not closed on its line")
          .with_hint("add the missing \"");
    }
    const std::string reason = reason_of(error);
    throw InputError(location(at), "bad JSON: {}", reason)
        .with_hint("{}", syntax_hint(text_.substr(at.offset), reason));
  }

 private:
  struct OpenValue {
    std::uint32_t index = 0;
    std::uint32_t children = 0;
    std::map<std::string, std::uint32_t> keys;
  };

  [[nodiscard]] SourceLocation location(const TextPosition& at) const {
    return {document_->file, at.line, at.column};
  }

  [[nodiscard]] const std::string& as_written(const std::string& next_string) const {
    const auto loose = scan_.loose_strings.find(document_->nodes.size());
    return loose == scan_.loose_strings.end() ? next_string : loose->second;
  }

  std::uint32_t add(JsonKind kind, std::string_view text) {
    const auto index = static_cast<std::uint32_t>(document_->nodes.size());
    const TextPosition& start = scan_.starts.at(index);
    document_->nodes.push_back({.kind = kind,
                                .line = start.line,
                                .column = start.column,
                                .parent = open_.empty() ? 0 : open_.back().index,
                                .ordinal = open_.empty() ? 0 : open_.back().children++,
                                .end = index + 1,
                                .text_start = static_cast<std::uint32_t>(document_->texts.size()),
                                .text_size = static_cast<std::uint32_t>(text.size())});
    document_->texts += text;
    return index;
  }

  bool add_literal(JsonKind kind) {
    const std::string_view rest = text_.substr(scan_.starts.at(document_->nodes.size()).offset);
    add(kind, rest.substr(0, rest.find_first_of(json_word_ends)));
    return true;
  }

  bool open(JsonKind kind) {
    const std::uint32_t index = add(kind, {});
    if (is_past_limit(Limit::JsonDepth, open_.size() + 1)) {
      throw limit_error(Limit::JsonDepth, open_.size() + 1, document_->location(index),
                        "the nesting of this JSON");
    }
    open_.push_back({.index = index});
    return true;
  }

  bool close() {
    document_->nodes[open_.back().index].end = static_cast<std::uint32_t>(document_->nodes.size());
    open_.pop_back();
    return true;
  }

  void override_key(std::uint32_t earlier, std::uint32_t later) {
    constexpr int most_reported = 20;
    document_->nodes[earlier].is_overridden = true;
    if (++repeated_keys_ > most_reported) return;
    const std::string fact =
        fmt::format("the key '{}' is already on line {}", printable(document_->text(later)),
                    document_->nodes[earlier].line);
    if (document_->rules == JsonRules::Ingot) {
      throw InputError(document_->location(later), "{}", fact).with_hint("keep one of them");
    }
    warn_({document_->location(later), "json-duplicate-key", fact + "; the last one counts"});
  }

  std::shared_ptr<JsonDocument> document_;
  std::string_view text_;
  const JsonScan& scan_;
  const WarningSink& warn_;
  std::vector<OpenValue> open_;
  int repeated_keys_ = 0;
};

void report_liberties(const JsonScan& scan, const JsonDocument& document, const WarningSink& warn) {
  for (Warning liberty : scan.liberties) {
    liberty.location.file = document.file;
    if (document.rules != JsonRules::Ingot) {
      warn(liberty);
    } else if (liberty.code == json_encoding_code) {
      throw encoding_error(liberty, document.file);
    } else if (liberty.code == json_raw_space_code) {
      throw InputError(liberty.location, "{}", liberty.message);
    }
  }
}

}  // namespace

Json parse_json(std::string_view bytes, const std::string& file, JsonRules rules,
                const WarningSink& warn) {
  // Whether a number overflows depends on the rounding mode.
  const FloatEnvironment environment;
  check_limit(Limit::JsonBytes, bytes.size(), {file}, "the file");
  const std::string text = normalise_text(bytes, file);
  const bool ignores_trailing_text = rules == JsonRules::GameMetadata;
  const JsonScan scan = scan_json(text, rules);
  if (scan.strict_text.find_first_not_of(" \t\n") == std::string::npos) {
    throw InputError({file}, "is empty").with_hint("a JSON file holds at least {{}}");
  }

  const auto document = std::make_shared<JsonDocument>(JsonDocument{.file = file, .rules = rules});
  DocumentBuilder builder(document, text, scan, warn);
  nlohmann::json::sax_parse(scan.strict_text, &builder, nlohmann::json::input_format_t::json,
                            /*strict=*/!ignores_trailing_text);
  report_liberties(scan, *document, warn);
  return {document, 0};
}

Json read_json(const std::filesystem::path& path) {
  return parse_json(read_file(path, Limit::JsonBytes), path.string());
}

}  // namespace ingot
