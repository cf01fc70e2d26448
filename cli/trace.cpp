#include <algorithm>
#include <limits>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/place_options.hpp"
#include "cli/source.hpp"
#include "passes/pack/text.hpp"
#include "passes/scenario/fields.hpp"
#include "reference/golden/pass_outputs.hpp"
#include "reference/inspect/trace_report.hpp"

namespace ingot::cli {
namespace {

class TraceCommand final : public Command {
 public:
  void declare(Options& options) override {
    constexpr int most = std::numeric_limits<int>::max();
    add_at_option(options, pixel_, false).excludes({"--field", "--vertex"});
    options.add_text("--field", "NAME", "In place of --at: a texel that the scenario names", field_)
        .excludes({"--vertex"});
    options.add_number("--vertex", "In place of a pixel: this gl_VertexID of a --pass", vertex_, 0,
                       most);
    add_frame_option(options, frame_);
    options.add_text("--target", "NAME", "The pixel's target (default: the pass's, or main)",
                     target_);
    options.add_text("--pass", "N_OR_NAME", "Follow only this pass", pass_);
    options.add_number("--draw", "Follow only this draw of the pass", options_.draw, 0, most);
    add_reading_option(options, options_.reading);
    options.heading = "Which lines";
    options.add_flag("--brief", "None: only the draws, and what became of each fragment",
                     is_brief_);
    options.add_number("--depth", "Go only this deep into calls; 0 stays in main",
                       options_.lines.call_depth, 0, most);
    options.add_list("--writes", "VARIABLE", "Those that write it, and the calls that lead there",
                     options_.lines.written);
    options.add_list("--reads", "VARIABLE", "The same for reading it, or a sampler",
                     options_.lines.read);
    options.add_list("--function", "NAME", "The same for the lines of a function",
                     options_.lines.functions);
    options.add_number("--max-lines", "At most this many of an invocation (default: 2000)",
                       options_.lines.most_lines, 1, 1'000'000);
    source_.add_cpu_options(options);
  }

  ExitStatus run() override {
    if (!pixel_ && !field_ && !vertex_) {
      throw InputError({}, "there is nothing to trace")
          .with_hint("add --at X,Y, --field NAME, or --vertex N with --pass");
    }
    const Player player = source_.open();
    ChosenFrame chosen(player, find_frame(player, frame_));
    if (is_brief_) options_.lines.most_lines = 0;
    if (pass_) options_.pass = chosen.find_pass(*pass_);
    require_draw(chosen, options_);
    std::optional<Selection> texel;
    if (vertex_) {
      require_vertex(chosen, *vertex_, options_);
    } else {
      texel = select_texel(chosen);
    }

    const std::unique_ptr<Backend> backend = make_backend(source_.backend);
    run_up_to(player, *backend, chosen.index());
    if (texel) return print(player, trace_pixel(chosen, *backend, *texel, options_));
    return print(player, trace_vertex(chosen, *backend, *vertex_, options_));
  }

 private:
  [[nodiscard]] Selection select_texel(ChosenFrame& chosen) const {
    Selection texel = field_ ? chosen.select_field(*field_, target_)
                             : chosen.select(chosen.choose_target(target_, options_.pass), pixel_);
    if (texel.area.width * texel.area.height > 1) {
      throw InputError({"--field"}, "'{}' has more than one texel", texel.field->name)
          .with_hint("name one, such as '{}'",
                     element_name(*texel.field, texel.area.x, texel.area.y));
    }
    if (!options_.pass) return texel;

    const Frame& frame = chosen.frame();
    std::vector<std::string> outputs;
    for (const TargetId id : outputs_of(frame.passes[*options_.pass])) {
      if (std::ranges::count(texel.targets, frame.target(id).name) > 0) return texel;
      outputs.push_back(chosen.short_name(frame.target(id).name));
    }
    throw InputError({"--pass"}, "this pass does not write '{}'",
                     chosen.short_name(texel.targets.front()))
        .with_hint("it writes {}", quoted_list(outputs));
  }

  /// What was traced before an error is worth seeing: it may be the loop that does not end.
  [[nodiscard]] ExitStatus print(const Player& player, const auto& trace) const {
    if (json) {
      JsonValue report = choices_json(player);
      add_trace(report, trace);
      print_result(report.text());
    } else {
      print_result(trace_text(trace));
    }
    if (!trace.error) return ExitStatus::Fine;
    print_note(trace.error->what());
    return ExitStatus::BadInput;
  }

  Source source_;
  std::optional<Rect> pixel_;
  std::optional<std::string> field_;
  std::optional<int> vertex_;
  std::optional<int> frame_;
  std::optional<std::string> target_;
  std::optional<std::string> pass_;
  bool is_brief_ = false;
  TraceOptions options_;
};

const Registration<TraceCommand> trace_registration{{
    .name = "trace",
    .group = CommandGroup::Examine,
    .summary = "Explain one pixel or vertex, draw by draw and line by line",
    .examples = "ingot trace my-pack --at 427,240 --brief\n"
                "ingot trace game.json --frame 40 --field health --writes fragColor\n"
                "ingot trace game.json --pass hud --vertex 2",
}};

}  // namespace
}  // namespace ingot::cli
