#include "reference/inspect/inspection_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "passes/pack/text.hpp"
#include "passes/scenario/fields.hpp"

namespace ingot {
namespace {

/// Of values, for an area that the request names and for one that it does not.
constexpr std::size_t most_named_rows = 256;
constexpr std::size_t most_unnamed_rows = 16;
constexpr std::int64_t most_named_json_texels = 1 << 20;
constexpr std::int64_t most_unnamed_json_texels = 1024;

using TextRows = std::vector<std::vector<std::string>>;

std::string aligned(const TextRows& rows) {
  std::vector<std::size_t> widths;
  for (const std::vector<std::string>& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i + 1 < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const std::vector<std::string>& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) text += fmt::format("{:<{}}  ", row[i], widths[i]);
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string last_change_text(const InspectedArea& area) {
  if (!area.last_change) return "";
  const auto& [frame, number, name] = *area.last_change;
  return fmt::format("changed in frame {} by {}", frame, pass_title(number, name));
}

std::int64_t texel_count(const Rect& area) { return std::int64_t{area.width} * area.height; }

std::string texel_title(const Inspection& inspection, const Selection& selection, int x, int y) {
  const DataField* field = inspection.field_at(selection, x, y);
  return field ? element_name(*field, x, y) : fmt::format("({}, {})", x, y);
}

/// A row for each run of equal texels.
TextRows value_rows(const Inspection& inspection, const InspectedArea& area, std::size_t most) {
  const Selection& selection = area.selection;
  const Rect& rect = selection.area;
  const auto place = [&](std::int64_t i) {
    return std::pair{rect.x + static_cast<int>(i % rect.width),
                     rect.y + static_cast<int>(i / rect.width)};
  };
  const auto title = [&](std::int64_t i) {
    return texel_title(inspection, selection, place(i).first, place(i).second);
  };
  const std::vector<std::uint32_t> words = area.texels.to_words();
  const int size = words_per_texel(area.texels.format());
  const auto continues_run = [&](std::int64_t i) {
    const auto texel = words.begin() + i * size;
    return std::equal(texel - size, texel, texel) &&
           inspection.field_at(selection, place(i).first, place(i).second) ==
               inspection.field_at(selection, place(i - 1).first, place(i - 1).second);
  };

  TextRows rows;
  std::int64_t end = 0;
  while (end < texel_count(rect) && rows.size() < most) {
    const std::int64_t first = end++;
    while (end < texel_count(rect) && continues_run(end)) ++end;
    const auto [x, y] = place(first);
    rows.push_back({title(first) + (end - first > 1 ? " to " + title(end - 1) : ""),
                    inspection.decode(selection, area.texels, x, y).text()});
  }
  if (end < texel_count(rect)) {
    rows.push_back(
        {fmt::format("and {} more texels; choose some with --at", texel_count(rect) - end)});
  }
  return rows;
}

std::string values_text(const Inspection& inspection) {
  std::string text;
  TextRows rows;
  for (const InspectedArea& area : inspection.areas) {
    const Selection& selection = area.selection;
    const Rect& rect = selection.area;
    if (texel_count(rect) == 1) {
      rows.push_back(value_rows(inspection, area, 1).front());
      rows.back().push_back(last_change_text(area));
    } else if (selection.field && !inspection.is_narrow()) {
      rows.push_back({selection.field->name, fmt::format("{}x{} texels", rect.width, rect.height),
                      last_change_text(area)});
    } else {
      text += aligned(std::exchange(rows, {}));
      text += aligned(value_rows(inspection, area,
                                 inspection.is_narrow() ? most_named_rows : most_unnamed_rows));
      if (area.last_change) text += "last " + last_change_text(area) + '\n';
    }
  }
  return text + aligned(rows);
}

std::string overview_text(const Inspection& inspection) {
  const ChosenFrame& chosen = inspection.chosen;
  TextRows passes{{"pass", "name", "texels changed"}};
  for (std::size_t i = 0; i < inspection.outputs.size(); ++i) {
    std::vector<std::string> changed;
    for (const auto& [target, texels] : inspection.outputs[i]) {
      changed.push_back(fmt::format("{} of {}", texels, target));
    }
    passes.push_back({std::to_string(i), printable(chosen.frame().passes[i].name),
                      fmt::to_string(fmt::join(changed, ", "))});
  }
  TextRows targets{{"target", "size", "format", ""}};
  for (const Target& target : chosen.frame().targets) {
    targets.push_back({chosen.short_name(target.name),
                       fmt::format("{}x{}", target.width, target.height),
                       std::string(name_of(target.format)), target.persistent ? "persistent" : ""});
  }
  return aligned(passes) + '\n' + aligned(targets) + (inspection.areas.empty() ? "" : "\n");
}

std::string changes_text(const Inspection& inspection) {
  if (inspection.changes.empty()) return "no pass changed it\n";
  TextRows rows{{"frame", "pass", "texel", "from", "to"}};
  for (const TexelChange& change : inspection.changes) {
    rows.push_back(
        {std::to_string(change.by.frame),
         fmt::format("{} ({})", change.by.number, printable(change.by.name)),
         change.field.empty() ? fmt::format("({}, {})", change.x, change.y) : change.field,
         change.before.text(), change.after.text()});
  }
  if (const auto rest = inspection.change_count - std::ssize(inspection.changes); rest > 0) {
    rows.push_back(
        {fmt::format("and {} more changes; choose fewer texels, or a later --from", rest)});
  }
  return aligned(rows);
}

std::string heading_text(const Inspection& inspection) {
  const ChosenFrame& chosen = inspection.chosen;
  std::string text = fmt::format("frame {}", chosen.index());
  if (const auto pass = inspection.pass) {
    text += ", after " + pass_title(*pass, chosen.frame().passes[*pass].name);
  }
  if (inspection.is_of_whole_frame() || !inspection.request.fields.empty()) return text + '\n';
  const Target& target = chosen.target(inspection.target);
  return text + fmt::format(": {}, {}x{} {}\n", chosen.short_name(target.name), target.width,
                            target.height, name_of(target.format));
}

JsonValue pass_of_frame_json(const PassOfFrame& pass) {
  return json_object({{"frame", pass.frame}, {"pass", pass.number}, {"name", pass.name}});
}

JsonValue area_json(const Inspection& inspection, const InspectedArea& area) {
  const Selection& selection = area.selection;
  const Rect& rect = selection.area;
  const auto texel = [&](int x, int y) {
    return inspection.decode(selection, area.texels, rect.x + x, rect.y + y);
  };
  const DecodedTexel first = texel(0, 0);
  JsonValue field;
  if (selection.field) {
    field = selection.field->name;
  } else if (texel_count(rect) == 1 && inspection.field_at(selection, rect.x, rect.y)) {
    field = texel_title(inspection, selection, rect.x, rect.y);
  }
  JsonValue report = json_object(
      {{"field", field},
       {"target", inspection.chosen.short_name(selection.targets.front())},
       {"at", json_array({rect.x, rect.y})},
       {"size", json_array({rect.width, rect.height})},
       {"as", reading_names.at(static_cast<std::size_t>(first.reading))},
       {"last_change", area.last_change ? pass_of_frame_json(*area.last_change) : JsonValue()}});
  if (texel_count(rect) == 1) {
    report.set("value", first.json());
    if (!first.label.empty()) report.set("label", first.label);
    if (first.distance) report.set("distance", first.distance);
  } else if (texel_count(rect) <=
             (inspection.is_narrow() ? most_named_json_texels : most_unnamed_json_texels)) {
    JsonValue rows = json_array();
    for (int y = 0; y < rect.height; ++y) {
      JsonValue row = json_array();
      for (int x = 0; x < rect.width; ++x) row.push(texel(x, y).json());
      rows.push(std::move(row));
    }
    report.set("rows", std::move(rows));
  }
  return report;
}

JsonValue change_json(const TexelChange& change) {
  JsonValue report = pass_of_frame_json(change.by);
  report.set("target", change.target);
  report.set("at", json_array({change.x, change.y}));
  report.set("field", change.field.empty() ? JsonValue() : change.field);
  report.set("from", change.before.json());
  report.set("to", change.after.json());
  return report;
}

void add_overview(JsonValue& report, const Inspection& inspection) {
  const ChosenFrame& chosen = inspection.chosen;
  JsonValue passes = json_array();
  for (std::size_t i = 0; i < inspection.outputs.size(); ++i) {
    JsonValue changed = json_object();
    for (const auto& [target, texels] : inspection.outputs[i]) changed.set(target, texels);
    passes.push(json_object(
        {{"pass", i}, {"name", chosen.frame().passes[i].name}, {"changed_texels", changed}}));
  }
  report.set("passes", passes);
  report.set("targets", json_array(chosen.frame().targets, [&](const Target& target) {
               return json_object({{"name", chosen.short_name(target.name)},
                                   {"size", json_array({target.width, target.height})},
                                   {"format", name_of(target.format)},
                                   {"persistent", target.persistent}});
             }));
}

}  // namespace

std::string inspection_text(const Inspection& inspection) {
  std::string text = heading_text(inspection);
  if (inspection.is_of_whole_frame()) text += '\n' + overview_text(inspection);
  text += values_text(inspection);
  return inspection.request.lists_changes ? text + '\n' + changes_text(inspection) : text;
}

void add_inspection(JsonValue& report, const Inspection& inspection) {
  report.set("frame", inspection.chosen.index());
  report.set("pass", inspection.pass);
  if (inspection.is_of_whole_frame()) add_overview(report, inspection);
  report.set("values", json_array(inspection.areas, [&](const InspectedArea& area) {
               return area_json(inspection, area);
             }));
  if (!inspection.request.lists_changes) return;
  report.set("change_count", inspection.change_count);
  report.set("changes", json_array(inspection.changes, change_json));
}

Texture inspected_image(const Inspection& inspection) {
  const Decoder decoder{.reading = inspection.request.reading.value_or(Reading::Bytes)};
  return decoder.numbers_of(inspection.is_narrow() ? inspection.areas.front().texels
                                                   : inspection.image.value());
}

}  // namespace ingot
