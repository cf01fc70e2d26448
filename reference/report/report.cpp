#include "reference/report/report.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <system_error>
#include <utility>

#include "passes/pack/file.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/staged_files.hpp"
#include "reference/report/html.hpp"
#include "reference/report/junit.hpp"

namespace ingot {
namespace {

namespace fs = std::filesystem;
using Node = nlohmann::ordered_json;

constexpr std::string_view report_format = "ingot-report-1";
constexpr std::array<std::string_view, 3> status_names{"passed", "failed", "error"};
constexpr int max_report_depth = 16;
/// Once merged pages come to these sizes, the pictures of further scenarios are left out.
constexpr std::size_t passed_pictures_limit_bytes = 64 * mebibyte;
constexpr std::size_t failed_pictures_limit_bytes = 256 * mebibyte;

template <class Range>
Node list_of(const Range& items);

Node node_of(const fs::path& file) { return file.string(); }

Node node_of(const GoldenResult& golden) {
  static constexpr std::array statuses{"equal", "different", "missing", "created", "replaced"};
  return {{"file", golden.file.string()},
          {"status", statuses.at(static_cast<std::size_t>(golden.status))},
          {"message", golden.message}};
}

Node node_of(const VerdictCounts& counts) {
  return {{"exact", counts.exact},
          {"within_envelope", counts.within_envelope},
          {"unconstrained", counts.unconstrained},
          {"wrong", counts.wrong}};
}

Node node_of(const PassVerdict& pass) {
  return {{"frame", pass.frame},    {"isolated", pass.is_isolated},
          {"pass", pass.pass},      {"target", pass.target},
          {"passed", pass.passed},  {"pixels", node_of(pass.counts)},
          {"message", pass.message}};
}

Node node_of(const WrongPixel& pixel) {
  return {{"x", pixel.x}, {"y", pixel.y}, {"low", pixel.low}, {"high", pixel.high}};
}

Node node_of(const ExhibitPicture& picture) {
  if (picture.png.empty()) return nullptr;
  return {{"png", to_base64(picture.png)}, {"floats", picture.floats_per_texel}};
}

Node node_of(const Exhibit& exhibit) {
  static constexpr std::array encodings{"bytes", "int24", "float"};
  const TexelEncoding encoding = exhibit.encoding.value_or(TexelEncoding::Bytes);
  return {{"group", exhibit.group},
          {"title", exhibit.title},
          {"message", exhibit.message},
          {"failed", exhibit.failed},
          {"judged", exhibit.judged},
          {"pixels", exhibit.counts ? node_of(*exhibit.counts) : Node()},
          {"encoding", encodings.at(static_cast<std::size_t>(encoding))},
          {"worst", list_of(exhibit.worst)},
          {"thumbnail", to_base64(exhibit.thumbnail)},
          {"expected", node_of(exhibit.expected)},
          {"actual", node_of(exhibit.actual)},
          {"verdicts", to_base64(exhibit.verdicts)}};
}

Node node_of(const ScenarioResult& result) {
  Node node{{"name", result.name()},
            {"file", result.file.string()},
            {"status", status_names.at(static_cast<std::size_t>(result.verdict()))},
            {"game", result.game.empty() ? Node() : Node(result.game)},
            {"seconds", result.seconds},
            {"details", result.details()},
            {"goldens", list_of(result.goldens)},
            {"violations", result.violations}};
  if (result.size) node["size"] = {result.size->width, result.size->height};
  if (const std::optional<GpuResult>& gpu = result.gpu) {
    node["backend"] = gpu->backend;
    node["blame"] = gpu->blame ? node_of(*gpu->blame) : Node();
    node["passes"] = list_of(gpu->passes);
  }
  if (const std::optional<InputError>& error = result.error) {
    node["error"] = {{"file", error->location().file},
                     {"line", error->location().line},
                     {"message", error->message()},
                     {"hint", error->hint()}};
    for (std::string_view text = error->what(); !text.empty();) {
      node["details"].push_back(take_until(text, '\n'));
    }
  }
  if (!result.exhibits.empty()) node["exhibits"] = list_of(result.exhibits);
  return node;
}

template <class Range>
Node list_of(const Range& items) {
  Node list = Node::array();
  for (const auto& item : items) list.push_back(node_of(item));
  return list;
}

ReportRow row_of(const Node& scenario) {
  const std::string status = scenario.at("status");
  // A status that is not known counts as an error.
  const auto* known = std::find(status_names.begin(), status_names.end() - 1, status);
  return {scenario.at("name"), static_cast<Verdict>(known - status_names.begin()),
          scenario.value("backend", ""), scenario.at("seconds"), scenario.at("details")};
}

std::string dump(const Node& node, int indent) {
  return node.dump(indent, ' ', false, Node::error_handler_t::replace);
}

InputError not_a_report(const fs::path& file) {
  return InputError({printable(file.string())}, "this is not a whole report of this Ingot")
      .with_hint("write one with ingot test --report NAME.json, or NAME.html for pictures");
}

Node parse_report(const fs::path& file, std::string_view text) {
  const auto limit_depth = [&](int depth, Node::parse_event_t /*event*/, Node& /*value*/) {
    if (depth > max_report_depth) throw not_a_report(file);
    return true;
  };
  Node report = Node::parse(json_in_page(text), limit_depth);
  if (report.at("format").get<std::string>() != report_format) throw not_a_report(file);
  return report;
}

/// Finds out whether the shards of each suite are all there, once.
class ShardRoll {
 public:
  void add(const fs::path& file, const Node& shard) {
    const std::pair<int, int> suite(shard.at("count"), shard.at("scenario_files"));
    const int index = shard.at("index");
    if (!indices_[suite].insert(index).second) {
      throw InputError({printable(file.string())}, "shard {}/{} comes twice", index, suite.first)
          .with_hint("give one report of each shard");
    }
  }

  void require_whole() const {
    for (const auto& [suite, indices] : indices_) {
      for (int index = 1; index <= suite.first; ++index) {
        if (indices.contains(index)) continue;
        throw InputError({}, "shard {}/{} of a suite of {} scenarios is missing", index,
                         suite.first, suite.second)
            .with_hint("run every shard with the same paths and filters, and give all the reports");
      }
    }
  }

 private:
  std::map<std::pair<int, int>, std::set<int>> indices_;
};

std::string kind_of(const fs::path& file) { return to_lower_ascii(file.extension().string()); }

}  // namespace

struct Report::Contents {
  Node document{{"format", report_format},
                {"passed", 0},
                {"failed", 0},
                {"scenarios", Node::array()},
                {"orphans", Node::array()}};
  std::vector<ReportRow> rows;
  int passed = 0;

  void add(Node scenario) {
    rows.push_back(row_of(scenario));
    if (rows.back().verdict == Verdict::Passed) ++passed;
    document["passed"] = passed;
    document["failed"] = std::ssize(rows) - passed;
    document["scenarios"].push_back(std::move(scenario));
  }
};

Report::Report(const SuiteResult& result) {
  auto contents = std::make_shared<Contents>();
  contents->document["orphans"] = list_of(result.orphans);
  contents->document["pruned"] = result.pruned;
  if (result.shard.count > 1) {
    contents->document["shard"] = {{"index", result.shard.index},
                                   {"count", result.shard.count},
                                   {"scenario_files", result.scenario_files}};
  }
  for (const ScenarioResult& scenario : result.scenarios) contents->add(node_of(scenario));
  contents_ = std::move(contents);
}

Report Report::merge(std::span<const fs::path> files) {
  ShardRoll shards;
  std::multimap<std::string, Node> by_name;
  auto contents = std::make_shared<Contents>();
  std::size_t size_bytes = 0;
  for (const fs::path& file : files) {
    const std::string text = read_file(file);
    size_bytes += text.size();
    try {
      Node report = parse_report(file, text);
      if (report.contains("shard")) shards.add(file, report["shard"]);
      for (Node& scenario : report.at("scenarios")) {
        const ReportRow row = row_of(scenario);
        const bool passed = row.verdict == Verdict::Passed;
        if (size_bytes > (passed ? passed_pictures_limit_bytes : failed_pictures_limit_bytes)) {
          scenario.erase("exhibits");
        }
        by_name.emplace(row.name, std::move(scenario));
      }
      if (report.value("pruned", false)) continue;
      for (const Node& orphan : report.at("orphans")) {
        contents->document["orphans"].push_back(orphan);
      }
    } catch (const Node::exception&) {
      throw not_a_report(file);
    }
  }
  shards.require_whole();
  if (by_name.empty()) throw InputError({}, "these reports hold no scenario");
  for (auto& [name, scenario] : by_name) contents->add(std::move(scenario));
  return Report(std::move(contents));
}

const std::vector<ReportRow>& Report::rows() const { return contents_->rows; }

std::string Report::json() const {
  Node document = contents_->document;
  for (Node& scenario : document["scenarios"]) scenario.erase("exhibits");
  return dump(document, 2) + '\n';
}

void Report::write(std::span<const fs::path> files) const {
  require_writable(files);
  StagedFiles staged(Durability::Cached);
  for (const fs::path& file : files) {
    if (shows_pictures(file)) {
      staged.add(file, html_page(dump(contents_->document, -1)));
    } else {
      staged.add(file, kind_of(file) == ".xml" ? junit_xml(rows()) : json());
    }
  }
  staged.commit();
}

void Report::require_writable(std::span<const fs::path> files) {
  for (const fs::path& file : files) {
    const SourceLocation location{printable(file.string())};
    const bool is_json = kind_of(file) == ".json";
    if (!is_json && kind_of(file) != ".xml" && !shows_pictures(file)) {
      throw InputError(location, "the name does not say which kind of report to write")
          .with_hint("end it in .html, .json, or .xml for JUnit");
    }
    std::error_code absent;
    if (is_json && fs::file_size(file, absent) > 0 && !absent &&
        !has_json_format(file, "ingot-report")) {
      throw InputError(location, "the report would replace a file that is not a report")
          .with_hint("give it a name of its own");
    }
    StagedFiles(Durability::Cached).require_writable(file);
  }
}

bool Report::shows_pictures(const fs::path& file) { return kind_of(file) == ".html"; }

}  // namespace ingot
