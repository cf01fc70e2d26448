#include "reference/check/finding.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>

#include "passes/pack/store/file_tree.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

/// Minified files have lines of megabytes.
constexpr std::size_t max_excerpt_bytes = 120;

/// Files by the names that messages give them: "pack/assets/x.fsh" or "pack.zip/assets/x.fsh".
class QuotedFiles {
 public:
  /// Empty if there is no such line.
  std::string_view line(const SourceLocation& location) {
    auto [known, is_new] = files_.try_emplace(location.file);
    File& file = known->second;
    if (is_new) {
      file.text = read(location.file);
      for (std::string_view rest = file.text; !rest.empty();) {
        file.lines.push_back(take_until(rest, '\n'));
      }
    }
    const auto index = static_cast<std::size_t>(location.line - 1);
    return index < file.lines.size() ? file.lines[index] : std::string_view();
  }

 private:
  struct File {
    std::string text;
    std::vector<std::string_view> lines;
  };

  std::string read(const std::string& name) {
    std::error_code ignored;
    std::filesystem::path holder = name;
    while (holder.has_relative_path() && !std::filesystem::is_regular_file(holder, ignored)) {
      holder = holder.parent_path();
    }
    if (!holder.has_relative_path()) return {};
    try {
      if (holder == name) return normalise_text(read_file(name, Limit::ShaderBytes), name);
      std::unique_ptr<FileTree>& zip = zips_[holder];
      if (!zip) zip = open_zip(holder, ignore_warning);
      const std::string inner = name.substr(holder.string().size() + 1);
      if (!zip->contains(inner)) return {};
      return normalise_text(zip->read(inner, Limit::ShaderBytes), name);
    } catch (const InputError&) {
      return {};
    }
  }

  std::map<std::string, File> files_;
  std::map<std::filesystem::path, std::unique_ptr<FileTree>> zips_;
};

bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

void quote(std::string_view line, Finding& finding) {
  // Columns count characters.
  std::size_t mark = 0;
  for (int column = 1; column < finding.location.column && mark < line.size(); ++column) {
    ++mark;
    while (mark < line.size() && continues_character(line[mark])) ++mark;
  }
  const std::size_t indent = std::min(line.find_first_not_of(" \t"), line.size());
  mark = std::max(mark, indent);
  const bool is_far = mark - indent > max_excerpt_bytes * 3 / 4;
  std::size_t first = is_far ? mark - max_excerpt_bytes / 2 : indent;
  while (first > 0 && first < line.size() && continues_character(line[first])) --first;
  std::size_t end = std::min(first + max_excerpt_bytes, line.size());
  while (end < line.size() && end < first + 2 * max_excerpt_bytes &&
         continues_character(line[end])) {
    ++end;
  }

  const auto shown = [&](std::size_t from, std::size_t to) {
    std::string part(line.substr(from, to - from));
    std::ranges::replace(part, '\t', ' ');
    return printable(part);
  };
  const std::string before = (is_far ? "..." : "") + shown(first, mark);
  finding.excerpt = before + shown(mark, end) + (end < line.size() ? "..." : "");
  finding.excerpt.erase(finding.excerpt.find_last_not_of(' ') + 1);
  if (finding.location.column > 0 && !finding.excerpt.empty()) {
    finding.excerpt_column =
        1 + static_cast<int>(before.size() - std::ranges::count_if(before, continues_character));
  }
}

std::string_view name_of(Severity severity) {
  return severity == Severity::Error ? "error" : "warning";
}

std::string text_of(const FindingDetail& detail) {
  const auto spell = []<class Value>(const Value& value) {
    if constexpr (std::is_same_v<Value, std::vector<std::string>>) {
      constexpr std::size_t most = 6;
      if (value.size() <= most) return fmt::format("{}", fmt::join(value, ", "));
      return fmt::format("{} and {} more", fmt::join(std::span(value).first(most - 1), ", "),
                         value.size() - most + 1);
    } else if constexpr (std::is_same_v<Value, std::vector<std::int64_t>>) {
      return fmt::format("({})", fmt::join(value, ", "));
    } else {
      return fmt::format("{}", value);
    }
  };
  return fmt::format("{}: {}", detail.key, std::visit(spell, detail.value));
}

/// The details and the hint, a line each.
std::string notes_of(const Finding& finding, std::string_view indent) {
  std::string text;
  for (const FindingDetail& detail : finding.details) {
    text += fmt::format("\n{}{}", indent, text_of(detail));
  }
  if (!finding.hint.empty()) text += fmt::format("\n{}hint: {}", indent, finding.hint);
  return text;
}

void add_details(nlohmann::ordered_json& object, std::span<const FindingDetail> details) {
  for (const FindingDetail& detail : details) {
    std::visit([&](const auto& value) { object[detail.key] = value; }, detail.value);
  }
}

nlohmann::ordered_json json_list(std::span<const Finding> findings) {
  nlohmann::ordered_json list = nlohmann::ordered_json::array();
  for (const Finding& finding : findings) {
    nlohmann::ordered_json entry{{"severity", name_of(finding.severity)},
                                 {"code", finding.code},
                                 {"file", finding.location.file},
                                 {"line", finding.location.line},
                                 {"column", finding.location.column},
                                 {"message", finding.message},
                                 {"hint", finding.hint},
                                 {"excerpt", finding.excerpt}};
    add_details(entry, finding.details);
    list.push_back(std::move(entry));
  }
  return list;
}

std::string percent_encoded(std::string_view text, std::string_view special) {
  std::string encoded;
  for (const char c : text) {
    const bool is_special = special.find(c) != std::string_view::npos;
    encoded += is_special ? fmt::format("%{:02X}", static_cast<int>(c)) : std::string(1, c);
  }
  return encoded;
}

}  // namespace

Finding finding_of(const InputError& error, std::string code) {
  return {.code = std::move(code),
          .location = error.location(),
          .message = error.message(),
          .hint = error.hint()};
}

void add_excerpts(std::span<Finding> findings) {
  QuotedFiles files;
  for (Finding& finding : findings) {
    if (finding.location.line > 0) quote(files.line(finding.location), finding);
  }
}

std::size_t count_of(std::span<const Finding> findings, Severity severity) {
  return std::ranges::count(findings, severity, &Finding::severity);
}

std::string findings_text(std::span<const Finding> findings) {
  std::string text;
  for (const Finding& finding : findings) {
    const auto& [file, line, column] = finding.location;
    text += file;
    if (line > 0) text += fmt::format(":{}", line);
    if (line > 0 && column > 0) text += fmt::format(":{}", column);
    text += fmt::format("{}{}: {} [{}]", file.empty() ? "" : ": ", name_of(finding.severity),
                        finding.message, finding.code);
    if (!finding.excerpt.empty()) text += fmt::format("\n{:>6} | {}", line, finding.excerpt);
    if (finding.excerpt_column > 0) {
      text += fmt::format("\n{:>6} | {:>{}}", "", '^', finding.excerpt_column);
    }
    text += notes_of(finding, "  ") + '\n';
  }
  return text;
}

std::string findings_tally(std::span<const Finding> findings) {
  if (findings.empty()) return "no findings";
  const auto tally = [&](Severity severity) {
    const std::size_t count = count_of(findings, severity);
    return fmt::format("{} {}{}", count == 0 ? "no" : std::to_string(count), name_of(severity),
                       count == 1 ? "" : "s");
  };
  return tally(Severity::Error) + " and " + tally(Severity::Warning);
}

std::string findings_json(std::span<const Finding> findings, std::span<const FindingDetail> summary,
                          std::optional<std::span<const Finding>> base) {
  using Object = nlohmann::ordered_json;
  Object report = Object::object();
  add_details(report, summary);
  report["findings"] = json_list(findings);
  if (base) report["base_findings"] = json_list(*base);
  return report.dump(2, ' ', false, Object::error_handler_t::replace) + '\n';
}

std::string findings_github(std::span<const Finding> findings) {
  const auto property = [](std::string_view value) { return percent_encoded(value, "%\r\n:,"); };
  std::string text;
  for (const Finding& finding : findings) {
    const auto& [file, line, column] = finding.location;
    text += fmt::format("::{} title={}", name_of(finding.severity), property(finding.code));
    if (!file.empty()) {
      // GitHub matches the path against the repository's, letter for letter.
      const std::filesystem::path path = std::filesystem::path(file).lexically_normal();
      const std::filesystem::path inside = path.lexically_relative(std::filesystem::current_path());
      const bool is_inside = !inside.empty() && *inside.begin() != "..";
      text += ",file=" + property((is_inside ? inside : path).generic_string());
    }
    if (line > 0) text += fmt::format(",line={}", line);
    if (line > 0 && column > 0) text += fmt::format(",col={}", column);
    text += "::" + percent_encoded(finding.message + notes_of(finding, ""), "%\r\n") + '\n';
  }
  return text;
}

}  // namespace ingot
