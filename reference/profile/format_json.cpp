#include <algorithm>
#include <array>
#include <cmath>

#include "reference/profile/formats.hpp"
#include "reference/profile/pass_places.hpp"

namespace ingot {
namespace {

/// Whole where it can be.
JsonValue number_json(std::optional<double> value) {
  const bool is_count = value && *value == std::floor(*value) && std::abs(*value) < 0x1p63;
  return is_count ? JsonValue(static_cast<std::int64_t>(*value)) : JsonValue(value);
}

void set_counters(JsonValue& object, const Counters& counters) {
  for (const auto& [name, member] : counter_fields) object.set(std::string(name), counters.*member);
  object.set("overdraw", counters.overdraw());
  object.set("cost", counters.cost());
}

void set_chunk_counts(JsonValue& object, const std::optional<voxel::ChunkCounts>& chunks) {
  if (!chunks) return;
  object.set("chunks_drawn", chunks->drawn);
  object.set("chunks_culled", chunks->culled);
}

JsonValue lines_json(std::span<const LineCost> lines, std::size_t most) {
  return json_array(lines.first(std::min(most, lines.size())), [](const LineCost& line) {
    const Counters& is = line.counters;
    return json_object({{"file", line.location.file},
                        {"line", line.location.line},
                        {"source", line.text},
                        {"cost", is.cost()},
                        {"operations", is.operations},
                        {"texel_fetches", is.texel_fetches},
                        {"loop_trips", is.loop_trips},
                        {"divergent_branches", is.divergent_branches},
                        {"idle_operations", is.idle_operations}});
  });
}

JsonValue pass_json(const ProfileReport& report, const PassProfile& pass, std::size_t most_lines) {
  JsonValue object = json_object({{"name", pass.name}, {"ms", pass.ms}});
  if (report.counted_frame) set_counters(object, pass.counters);
  if (const auto found = report.labels.find(pass.name); found != report.labels.end()) {
    const voxel::PassLabel& label = found->second;
    object.set("stage", label.stage);
    object.set("renderer", label.renderer);
    if (!label.chunk_pass.empty()) object.set("chunk_pass", label.chunk_pass);
    set_chunk_counts(object, label.chunks);
  }
  if (report.counted_frame) object.set("lines", lines_json(pass.lines, most_lines));
  return object;
}

void set_groups(JsonValue& object, const ProfileReport& report, std::span<const CostGroup> groups,
                std::vector<std::string> path) {
  if (groups.empty()) return;
  const char* key = std::array{"stages", "renderers", "chunk_passes"}[path.size()];
  path.emplace_back();
  object.set(key, json_array(groups, [&](const CostGroup& group) {
               path.back() = group.total.name;
               JsonValue entry = json_object({{"name", group.total.name}, {"ms", group.total.ms}});
               if (report.counted_frame) set_counters(entry, counters_of_group(report, path));
               set_chunk_counts(entry, group.chunks);
               set_groups(entry, report, group.parts, path);
               return entry;
             }));
}

JsonValue waste_json(const Finding& finding) {
  return json_object({{"code", finding.code},
                      {"pass", std::get<std::string>(finding.details.front().value)},
                      {"file", finding.location.file},
                      {"line", finding.location.line},
                      {"message", finding.message},
                      {"hint", finding.hint}});
}

JsonValue pass_or_null(const std::string& pass) { return pass.empty() ? JsonValue() : pass; }

JsonValue change_json(const CostChange& change) {
  return json_object({{"pass", pass_or_null(change.pass)},
                      {"counter", change.counter},
                      {"before", number_json(change.before)},
                      {"after", number_json(change.after)}});
}

JsonValue budget_json(const BudgetResult& result) {
  return json_object({{"pass", pass_or_null(result.budget.pass)},
                      {"counter", result.budget.counter},
                      {"value", number_json(result.value)},
                      {"limit", number_json(result.most)},
                      {"passed", result.passed()}});
}

Counters counters_from(const Json& object) {
  Counters counters;
  for (const auto& [name, member] : counter_fields) {
    const Json count = object.at(name);
    const double value = count.as_double();
    if (value < 0 || value >= 0x1p63 || value != std::floor(value))
      throw count.error("is no count");
    counters.*member = static_cast<std::uint64_t>(value);
  }
  return counters;
}

enum class TraceTrack : std::uint8_t { Frames = 1, Passes };

/// In whole microseconds, so that no rounding makes neighbours overlap.
JsonValue trace_slice(TraceTrack track, const std::string& name, double start_ms, double end_ms) {
  const auto microseconds = [](double ms) { return std::llround(ms * 1000); };
  return json_object({{"name", name},
                      {"ph", "X"},
                      {"pid", 1},
                      {"tid", static_cast<int>(track)},
                      {"ts", microseconds(start_ms)},
                      {"dur", microseconds(end_ms) - microseconds(start_ms)}});
}

JsonValue trace_name(const char* of_what, TraceTrack track, const std::string& name) {
  return json_object({{"name", of_what},
                      {"ph", "M"},
                      {"pid", 1},
                      {"tid", static_cast<int>(track)},
                      {"args", json_object({{"name", name}})}});
}

/// Only their lengths are known. They are laid end to end, after what the frame spent otherwise.
void add_pass_slices(const ProfileReport& report, const TimedFrame& frame, bool is_counted,
                     JsonValue& events) {
  double at_ms = frame.start_ms + frame.ms;
  for (const PassReport& pass : frame.passes) at_ms -= pass.ms.value_or(0);
  at_ms = std::max(at_ms, frame.start_ms);
  profiler::PassPlaces places(report.passes);
  for (const PassReport& pass : frame.passes) {
    const std::optional<std::size_t> place = places.take(pass.name);
    if (!pass.ms) continue;
    JsonValue slice = trace_slice(TraceTrack::Passes, pass.name, at_ms, at_ms + *pass.ms);
    at_ms += *pass.ms;
    if (is_counted && place) {
      JsonValue arguments = json_object();
      set_counters(arguments, report.passes[*place].counters);
      slice.set("args", std::move(arguments));
    }
    events.push(std::move(slice));
  }
}

}  // namespace

JsonValue profile_json(const ProfileReport& report, const ProfileReview& review,
                       std::size_t most_lines, JsonValue object) {
  object.set("backend", report.backend);
  object.set("clock", report.is_timed_by_driver ? "driver" : "cpu");
  object.set("frames", report.times.frames);
  object.set("first_frame_ms", report.times.first_frame_ms);
  object.set("frame_ms", report.times.frame_ms);
  object.set("passes", json_array(report.passes, [&](const PassProfile& pass) {
               return pass_json(report, pass, most_lines);
             }));
  set_groups(object, report, report.times.stages, {});
  if (report.counted_frame) {
    object.set("counted_frame", *report.counted_frame);
    JsonValue totals = json_object();
    set_counters(totals, report.totals);
    object.set("totals", std::move(totals));
    object.set("lines", lines_json(report.lines, most_lines));
    object.set("waste", json_array(report.waste, waste_json));
  }
  if (review.changes) object.set("changes", json_array(*review.changes, change_json));
  if (!review.budgets.empty()) object.set("budgets", json_array(review.budgets, budget_json));
  return object;
}

ProfileReport profile_from_json(const Json& json) {
  if (!json.is(JsonKind::Object) || !json.find("counted_frame")) {
    throw InputError(json.location(), "this is not a profile with counters")
        .with_hint("save one with: ingot profile SOURCE --json > FILE");
  }
  ProfileReport report{.backend = json.at("backend").as_string(),
                       .is_timed_by_driver = json.at("clock").as_choice({"cpu", "driver"}) == 1,
                       .times = {.frames = json.at("frames").as_int(2),
                                 .first_frame_ms = json.at("first_frame_ms").as_double(),
                                 .frame_ms = json.at("frame_ms").as_double()},
                       .counted_frame = json.at("counted_frame").as_int(0),
                       .totals = counters_from(json.at("totals"))};
  for (const Json& pass : json.at("passes").items()) {
    const Json ms = pass.at("ms");
    report.passes.push_back({pass.at("name").as_string(),
                             ms.is(JsonKind::Null) ? std::nullopt : std::optional(ms.as_double()),
                             counters_from(pass)});
  }
  return report;
}

std::string profile_trace(const ProfileReport& report) {
  JsonValue events = json_array(
      {trace_name("process_name", TraceTrack::Frames, report.backend),
       trace_name("thread_name", TraceTrack::Frames, "frames (CPU time)"),
       trace_name("thread_name", TraceTrack::Passes,
                  report.is_timed_by_driver ? "passes (the driver's time)" : "passes (CPU time)")});
  const Profile& times = report.times;
  const int first = report.counted_frame ? *report.counted_frame - times.frames + 1 : 0;
  for (int i = 0; i < std::ssize(times.timeline); ++i) {
    const TimedFrame& frame = times.timeline[i];
    const std::string name =
        fmt::format("frame {}{}", first + i, i == 0 ? ", with compilation" : "");
    events.push(trace_slice(TraceTrack::Frames, name, frame.start_ms, frame.start_ms + frame.ms));
    add_pass_slices(report, frame, report.counted_frame == first + i, events);
  }
  return json_object({{"displayTimeUnit", "ms"}, {"traceEvents", std::move(events)}}).outline();
}

}  // namespace ingot
