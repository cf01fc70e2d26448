#include "reference/inspect/inspection.hpp"

#include <algorithm>
#include <map>

#include "passes/scenario/fields.hpp"

namespace ingot {
namespace {

/// Follows one selection from pass to pass.
class Watch {
 public:
  Watch(Inspection& inspection, std::size_t area, int first_frame)
      : inspection_(&inspection), area_(area), first_frame_(first_frame) {}

  [[nodiscard]] int first_frame() const { return first_frame_; }

  void begin_frame(const Frame& frame, Backend& backend) {
    const std::vector<std::string>& targets = inspected().selection.targets;
    for (const std::string& target : targets) {
      std::optional<Texture> now = read(frame, backend, target);
      const auto known = copies_.find(target);
      // A target that starts afresh has no past.
      if (now && target == targets.front() &&
          (known == copies_.end() || count_changed_texels(known->second, *now) > 0)) {
        inspected().texels = *now;
        inspected().last_change.reset();
      }
      copies_.erase(target);
      if (now) copies_.emplace(target, std::move(*now));
    }
  }

  void after_pass(const Frame& frame, Backend& backend, const PassOfFrame& pass) {
    for (const TargetId output : outputs_of(frame.passes[pass.number])) {
      const auto copy = copies_.find(frame.target(output).name);
      if (copy == copies_.end()) continue;
      Texture now = read(frame, backend, copy->first).value();
      note_changes(copy->first, copy->second, now, pass);
      copy->second = std::move(now);
    }
  }

 private:
  [[nodiscard]] InspectedArea& inspected() const { return inspection_->areas[area_]; }

  /// Nothing if this frame lacks the area, as before a resize.
  [[nodiscard]] std::optional<Texture> read(const Frame& frame, Backend& backend,
                                            const std::string& target) const {
    if (!frame.find_target(target)) return std::nullopt;
    const Texture whole = backend.read(target);
    const Rect& area = inspected().selection.area;
    if (area.x + area.width > whole.width() || area.y + area.height > whole.height()) {
      return std::nullopt;
    }
    return cropped(whole, area);
  }

  void note_changes(const std::string& target, const Texture& before, const Texture& now,
                    const PassOfFrame& pass) const {
    Texture& latest = inspected().texels;
    bool has_changed = false;
    for (int y = 0; y < now.height(); ++y) {
      if (rows_are_equal(before, now, y)) continue;
      for (int x = 0; x < now.width(); ++x) {
        // Bringing one copy up to date with another changes nothing.
        if (texels_are_equal(before, now, x, y) || texels_are_equal(latest, now, x, y)) continue;
        if (!changes_only_unused_alpha(now, x, y)) {
          has_changed = true;
          if (inspection_->request.lists_changes) list_change(target, now, x, y, pass);
        }
        for (int plane = 0; plane < words_per_texel(now.format()); ++plane) {
          latest.writable_words().row(y, plane)[x] = now.words().row(y, plane)[x];
        }
      }
    }
    if (has_changed) inspected().last_change = pass;
  }

  [[nodiscard]] bool changes_only_unused_alpha(const Texture& now, int column, int row) const {
    const std::uint32_t bits =
        inspected().texels.words().row(row)[column] ^ now.words().row(row)[column];
    if (now.format() != Format::Rgba8 || (bits & 0xffffffU) != 0) return false;
    const Selection& selection = inspected().selection;
    return inspection_->decode(selection, now, selection.area.x + column, selection.area.y + row)
               .reading == Reading::Int24;
  }

  void list_change(const std::string& target, const Texture& now, int column, int row,
                   const PassOfFrame& pass) const {
    if (std::cmp_greater(++inspection_->change_count, max_history_changes)) return;
    const Selection& selection = inspected().selection;
    const int x = selection.area.x + column;
    const int y = selection.area.y + row;
    const DataField* field = inspection_->field_at(selection, x, y);
    inspection_->changes.push_back({pass, inspection_->chosen.short_name(target), x, y,
                                    field ? element_name(*field, x, y) : "",
                                    inspection_->decode(selection, inspected().texels, x, y),
                                    inspection_->decode(selection, now, x, y)});
  }

  Inspection* inspection_;
  std::size_t area_;
  int first_frame_;
  /// What each target last held in the area.
  std::map<std::string, Texture> copies_;
};

std::vector<Selection> selections_of(Inspection& inspection, const Scenario& scenario) {
  const InspectRequest& request = inspection.request;
  ChosenFrame& chosen = inspection.chosen;
  std::vector<std::string> fields = request.fields;
  std::optional<std::string> target = request.target;
  if (inspection.is_of_whole_frame()) {
    fields = field_names(scenario.data_targets);
  } else if (!inspection.is_narrow()) {
    target = inspection.target;
    for (const DataField& field : chosen.fields_of(*target)) fields.push_back(field.name);
  }

  std::vector<Selection> selections;
  selections.reserve(fields.size() + 1);
  for (const std::string& field : fields) selections.push_back(chosen.select_field(field, target));
  if (request.area || (fields.empty() && !inspection.is_of_whole_frame())) {
    selections.push_back(chosen.select(inspection.target, request.area));
  }
  return selections;
}

void require_readable(const Target& target, std::optional<Reading> reading,
                      const std::string& name) {
  if (target.format == Format::Rgba8 || reading.value_or(Reading::Float) >= Reading::Float) return;
  throw InputError({"--as"}, "'{}' is {}, which holds floats and not bytes", name,
                   name_of(target.format))
      .with_hint("leave out --as");
}

std::vector<Watch> start_watches(Inspection& inspection, const Player& player) {
  const InspectRequest& request = inspection.request;
  const ChosenFrame& chosen = inspection.chosen;
  if (request.first_frame > chosen.index() ||
      request.first_frame.value_or(chosen.index()) < player.first_frame()) {
    throw InputError({"--from"}, "there is no frame {} in this run", *request.first_frame)
        .with_hint("the frames are {} to {}", player.first_frame(), chosen.index());
  }
  std::vector<Watch> watches;
  for (Selection& selection : selections_of(inspection, player.scenario())) {
    const Target& target = chosen.target(selection.targets.front());
    require_readable(target, request.reading, chosen.short_name(target.name));
    const bool lasts = std::ranges::any_of(
        selection.targets, [&](const std::string& name) { return chosen.target(name).persistent; });
    watches.emplace_back(
        inspection, watches.size(),
        request.first_frame.value_or(lasts ? player.first_frame() : chosen.index()));
    Texture texels(target.format, selection.area.width, selection.area.height);
    inspection.areas.push_back({std::move(selection), std::move(texels)});
  }
  return watches;
}

void show_step(std::vector<Watch>& watches, const Frame& frame, int index, std::size_t passes_done,
               Backend& backend) {
  for (Watch& watch : watches) {
    if (index < watch.first_frame()) continue;
    if (passes_done == 0) {
      watch.begin_frame(frame, backend);
    } else {
      watch.after_pass(frame, backend,
                       {index, passes_done - 1, frame.passes[passes_done - 1].name});
    }
  }
}

void run_earlier_frames(const Player& player, Backend& backend, int end,
                        std::vector<Watch>& watches) {
  player.begin(backend);
  for (int index = player.first_frame(); index < end; ++index) {
    if (std::ranges::all_of(watches,
                            [&](const Watch& watch) { return index < watch.first_frame(); })) {
      backend.run(player.frame(index));
      continue;
    }
    const ChosenFrame earlier(player, index);
    const Frame& frame = earlier.frame();
    run_in_steps(frame, frame.passes.size(), backend,
                 [&](std::size_t done) { show_step(watches, frame, index, done, backend); });
  }
}

/// Counts what each pass changes.
class OutputCounter {
 public:
  void step(Inspection& inspection, std::size_t passes_done, Backend& backend) {
    const Frame& frame = inspection.chosen.frame();
    if (passes_done > 0) {
      std::vector<PassOutput>& outputs = inspection.outputs.emplace_back();
      for (const auto& [name, before] : before_) {
        outputs.push_back(
            {inspection.chosen.short_name(name), count_changed_texels(before, backend.read(name))});
      }
    }
    before_.clear();
    if (passes_done == frame.passes.size()) return;
    for (const TargetId id : outputs_of(frame.passes[passes_done])) {
      before_.emplace_back(frame.target(id).name, backend.read(frame.target(id).name));
    }
  }

 private:
  std::vector<std::pair<std::string, Texture>> before_;
};

}  // namespace

const DataField* Inspection::field_at(const Selection& selection, int x, int y) const {
  return selection.field ? &*selection.field : chosen.field_at(selection.targets.front(), x, y);
}

DecodedTexel Inspection::decode(const Selection& selection, const Texture& texels, int x,
                                int y) const {
  return chosen.decoder(selection.targets.front(), field_at(selection, x, y), request.reading)
      .decode(texels, x - selection.area.x, y - selection.area.y);
}

Inspection inspect(const Player& player, Backend& backend, const InspectRequest& request) {
  const int index = find_frame(player, request.frame);
  Inspection inspection{.request = request, .chosen = ChosenFrame(player, index)};
  ChosenFrame& chosen = inspection.chosen;
  if (request.pass) inspection.pass = chosen.find_pass(*request.pass);
  inspection.target = chosen.choose_target(request.target, inspection.pass);
  std::vector<Watch> watches = start_watches(inspection, player);
  if (!request.fields.empty())
    inspection.target = inspection.areas.front().selection.targets.front();

  run_earlier_frames(player, backend, index, watches);
  const Frame& frame = chosen.frame();
  OutputCounter counter;
  run_in_steps(frame, inspection.pass ? *inspection.pass + 1 : frame.passes.size(), backend,
               [&](std::size_t done) {
                 show_step(watches, frame, index, done, backend);
                 if (inspection.is_of_whole_frame()) counter.step(inspection, done, backend);
               });
  inspection.image = backend.read(inspection.target);
  return inspection;
}

}  // namespace ingot
