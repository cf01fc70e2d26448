#include "reference/inspect/trace_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "passes/pack/text.hpp"

namespace ingot {
namespace {

template <class Enum, std::size_t N>
std::string_view word_for(Enum value, const std::array<const char*, N>& words) {
  return words.at(static_cast<std::size_t>(value));
}

constexpr std::array event_words{"read", "write", "texture", "call", "condition", "discard"};
constexpr std::array fate_words{"clipped_near", "clipped_far", "culled",       "scissored",
                                "depth_test",   "discarded",   "endless_loop", "written"};
constexpr std::array pass_words{"draw", "clear", "copy"};
constexpr std::array compare_words{"never", "<", "==", "<=", ">", "!=", ">=", "always"};

std::string base_name(const std::string& file) {
  return printable(std::filesystem::path(file).filename().string());
}

std::string value_text(const TracedValue& value) {
  std::vector<std::string> scalars;
  scalars.reserve(value.scalars.size());
  for (const TracedValue::Scalar& scalar : value.scalars) {
    scalars.push_back(std::visit([](auto number) { return fmt::to_string(number); }, scalar));
  }
  if (scalars.size() == 1) return scalars.front();
  return fmt::format("({}{})", fmt::join(scalars, ", "), value.has_more ? ", ..." : "");
}

std::string named_values_text(const std::vector<TracedValue>& values) {
  std::string text;
  for (const TracedValue& value : values) {
    text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", value.name, value_text(value));
  }
  return text;
}

std::string event_text(const TraceEvent& event) {
  const TracedValue& value = event.value;
  switch (event.kind) {
    case TraceEvent::Kind::Read:
      return "reads " + named_values_text({value});
    case TraceEvent::Kind::Write:
      return "sets " + named_values_text({value});
    case TraceEvent::Kind::Texture:
      return fmt::format("samples {} at {} = {} from {}", value.name,
                         value_text(event.arguments.front()), value_text(value), event.origin);
    case TraceEvent::Kind::Call:
      return fmt::format("calls {}({}){}", value.name, named_values_text(event.arguments),
                         value.scalars.empty() ? "" : " = " + value_text(value));
    case TraceEvent::Kind::Condition:
      return "finds " + value_text(value);
    case TraceEvent::Kind::Discard:
      break;
  }
  return "discards";
}

void append_lines(std::string& text, const std::vector<TracedLine>& lines,
                  const std::string& indent) {
  for (const TracedLine& line : lines) {
    text += fmt::format("{}{}:{}  {}\n", indent, base_name(line.location.file), line.location.line,
                        line.source);
    const TraceEvent* previous = nullptr;
    for (const TraceEvent& event : line.events) {
      if (previous && previous->kind == event.kind && event.kind <= TraceEvent::Kind::Write) {
        text.back() = ',';
        text += ' ' + named_values_text({event.value}) + '\n';
      } else {
        text += indent + "| " + event_text(event) + '\n';
      }
      append_lines(text, event.lines, indent + "|   ");
      previous = &event;
    }
  }
}

void append_execution(std::string& text, const Execution& execution, const std::string& indent) {
  for (const TracedValue& input : execution.inputs) {
    text += indent + "in  " + named_values_text({input}) + '\n';
  }
  append_lines(text, execution.lines, indent);
  if (execution.lines.empty()) text += indent + "no line that was asked for ran\n";
  if (execution.is_cut_short) {
    text += indent +
            "... more lines follow; narrow them with --depth or --function, or raise --max-lines\n";
  }
  for (const TracedValue& output : execution.outputs) {
    text += indent + "out " + named_values_text({output}) + '\n';
  }
}

std::string written_text(const TracedDraw& draw, const TracedFragment& fragment) {
  std::string text = draw.color_state.blend && fragment.color ? "blended" : "written";
  if (fragment.stored_depth) text += fmt::format(" at depth {}", fragment.depth);
  std::string kept;
  for (std::size_t i = 0; i < 4; ++i) {
    if (!draw.color_state.write_mask[i]) kept += "RGBA"[i];
  }
  if (fragment.color && !kept.empty()) text += ", with " + kept + " masked";
  return text + ", leaving " + fragment.result->text();
}

std::string fate_text(const TracedDraw& draw, const TracedFragment& fragment) {
  switch (fragment.fate) {
    case Fate::TooNear:
    case Fate::TooFar:
      return fmt::format("clipped by the {} plane, at depth {}",
                         fragment.fate == Fate::TooNear ? "near" : "far", fragment.depth);
    case Fate::Culled:
      return fmt::format("culled, as a {} face", fragment.faces_front ? "front" : "back");
    case Fate::Scissored:
      return "outside the scissor";
    case Fate::Hidden:
      return fmt::format("failed the depth test {} {} {}", fragment.depth,
                         word_for(draw.depth_compare, compare_words), *fragment.stored_depth);
    case Fate::Discarded:
      return "discarded";
    case Fate::Endless:
      return "stopped in a loop that does not end";
    case Fate::Written:
      break;
  }
  return written_text(draw, fragment);
}

std::string miss_text(const TracedDraw& draw) {
  if (draw.is_outside_viewport) return "the pixel is outside its viewport";
  std::string text = draw.triangles == 1
                         ? "its triangle does not cover the pixel"
                         : fmt::format("none of its {} triangles covers the pixel", draw.triangles);
  if (draw.broken_triangles == 0) return text;
  return text + fmt::format("; {} had a position that is NaN or infinite", draw.broken_triangles);
}

void append_draws(std::string& text, const std::vector<TracedDraw>& draws) {
  const auto misses = [](const TracedDraw& draw) {
    return draw.fragments.empty() && draw.broken_triangles == 0;
  };
  const auto missing = std::ranges::count_if(draws, misses);
  for (const TracedDraw& draw : draws) {
    if (missing > 1 && misses(draw)) continue;
    text += fmt::format("  draw {} ({})", draw.number,
                        draw.vertex_shader.empty() ? "native stages, which have no lines"
                                                   : base_name(draw.vertex_shader) + ", " +
                                                         base_name(draw.fragment_shader));
    text += draw.fragments.empty() ? ": " + miss_text(draw) + '\n' : "\n";
    for (const TracedFragment& fragment : draw.fragments) {
      text += fmt::format("    triangle {} (vertices {}): {}\n", fragment.triangle,
                          fmt::join(fragment.vertices, ", "), fate_text(draw, fragment));
      if (fragment.execution) append_execution(text, *fragment.execution, "      ");
    }
  }
  if (missing > 1) text += fmt::format("  {} draws miss the pixel\n", missing);
}

JsonValue traced_value_json(const TracedValue& value) {
  const auto scalar_json = [](const TracedValue::Scalar& scalar) {
    return std::visit([](auto number) { return JsonValue(number); }, scalar);
  };
  if (value.scalars.size() > 1) return json_array(value.scalars, scalar_json);
  return value.scalars.empty() ? JsonValue() : scalar_json(value.scalars.front());
}

JsonValue named_values_json(const std::vector<TracedValue>& values) {
  JsonValue object = json_object();
  for (const TracedValue& value : values) object.set(value.name, traced_value_json(value));
  return object;
}

JsonValue traced_line_json(const TracedLine& line);

JsonValue trace_event_json(const TraceEvent& event) {
  JsonValue report = json_object({{"kind", word_for(event.kind, event_words)}});
  if (!event.value.name.empty()) report.set("name", event.value.name);
  if (!event.value.scalars.empty()) report.set("value", traced_value_json(event.value));
  if (event.kind == TraceEvent::Kind::Texture) {
    report.set("at", traced_value_json(event.arguments.front()));
    report.set("from", event.origin);
  } else if (event.kind == TraceEvent::Kind::Call) {
    report.set("arguments", named_values_json(event.arguments));
    report.set("lines", json_array(event.lines, traced_line_json));
  }
  return report;
}

JsonValue traced_line_json(const TracedLine& line) {
  JsonValue report = json_object(
      {{"file", line.location.file}, {"line", line.location.line}, {"source", line.source}});
  report.set("events", json_array(line.events, trace_event_json));
  return report;
}

void add_execution(JsonValue& report, const std::optional<Execution>& execution) {
  if (!execution) return;
  report.set("inputs", named_values_json(execution->inputs));
  report.set("lines", json_array(execution->lines, traced_line_json));
  report.set("cut_short", execution->is_cut_short);
  report.set("outputs", named_values_json(execution->outputs));
}

JsonValue fragment_json(const TracedFragment& fragment) {
  JsonValue report = json_object({{"triangle", fragment.triangle},
                                  {"vertices", json_array(fragment.vertices, std::identity{})},
                                  {"fate", word_for(fragment.fate, fate_words)},
                                  {"depth", fragment.depth},
                                  {"stored_depth", fragment.stored_depth}});
  if (const auto& color = fragment.color) {
    report.set("color", json_array({color->x, color->y, color->z, color->w}));
  }
  if (fragment.result) report.set("result", fragment.result->json());
  add_execution(report, fragment.execution);
  return report;
}

JsonValue traced_draw_json(const TracedDraw& draw) {
  JsonValue report = json_object({{"draw", draw.number},
                                  {"vertex_shader", draw.vertex_shader},
                                  {"fragment_shader", draw.fragment_shader},
                                  {"outside_viewport", draw.is_outside_viewport},
                                  {"triangles", draw.triangles},
                                  {"broken_triangles", draw.broken_triangles}});
  report.set("fragments", json_array(draw.fragments, fragment_json));
  return report;
}

JsonValue traced_pass_json(const TracedPass& pass) {
  JsonValue report = json_object({{"pass", pass.number},
                                  {"name", pass.name},
                                  {"kind", word_for(pass.kind, pass_words)},
                                  {"target", pass.target},
                                  {"before", pass.before.json()},
                                  {"after", pass.after ? pass.after->json() : JsonValue()}});
  report.set("draws", json_array(pass.draws, traced_draw_json));
  return report;
}

}  // namespace

std::string trace_text(const PixelTrace& trace) {
  std::string text = fmt::format("frame {}, {} ({}, {}){}\n", trace.frame, trace.target, trace.x,
                                 trace.y, trace.field.empty() ? "" : ": " + trace.field);
  if (trace.passes.empty()) text += "no pass writes this target\n";
  for (const TracedPass& pass : trace.passes) {
    const std::string before = pass.before.text();
    const std::string after = pass.after ? pass.after->text() : "an error";
    text +=
        fmt::format("\n{}{}: {}\n", pass_title(pass.number, pass.name),
                    word_for(pass.kind, std::array{"", ", a clear", ", a copy"}),
                    before == after ? "stays " + before : fmt::format("{} -> {}", before, after));
    append_draws(text, pass.draws);
  }
  return text;
}

std::string trace_text(const VertexTrace& trace) {
  std::string text = fmt::format("frame {}, {}, draw {}, vertex {}\n", trace.frame,
                                 pass_title(trace.pass, trace.pass_name), trace.draw, trace.vertex);
  if (trace.execution) append_execution(text, *trace.execution, "  ");
  if (trace.error) return text;
  if (const auto& place = trace.window_position) {
    text += fmt::format("it lies at pixel ({}, {}) and depth {}", (*place)[0], (*place)[1],
                        (*place)[2]);
  } else {
    text += fmt::format("its position ({}) has no place on the screen",
                        fmt::join(trace.clip_position, ", "));
  }
  if (!trace.beyond.empty())
    text += fmt::format(", beyond the {} plane", fmt::join(trace.beyond, " and the "));
  if (trace.triangles.empty()) return text + "\nno triangle is drawn with it\n";
  const auto shown =
      std::span(trace.triangles).first(std::min<std::size_t>(trace.triangles.size(), 16));
  return text + fmt::format("\nit is a corner of triangle {}{}\n", fmt::join(shown, ", "),
                            shown.size() < trace.triangles.size() ? ", ..." : "");
}

void add_trace(JsonValue& report, const PixelTrace& trace) {
  report.set("frame", trace.frame);
  report.set("target", trace.target);
  report.set("at", json_array({trace.x, trace.y}));
  report.set("field", trace.field.empty() ? JsonValue() : trace.field);
  report.set("passes", json_array(trace.passes, traced_pass_json));
}

void add_trace(JsonValue& report, const VertexTrace& trace) {
  const auto& place = trace.window_position;
  report.set("frame", trace.frame);
  report.set("pass", trace.pass);
  report.set("name", trace.pass_name);
  report.set("draw", trace.draw);
  report.set("vertex", trace.vertex);
  add_execution(report, trace.execution);
  report.set("clip_position", json_array(trace.clip_position, std::identity{}));
  report.set("window_position", place ? json_array(*place, std::identity{}) : JsonValue());
  report.set("beyond", json_array(trace.beyond, std::identity{}));
  report.set("triangles", json_array(trace.triangles, std::identity{}));
}

}  // namespace ingot
