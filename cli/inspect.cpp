#include <array>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/files.hpp"
#include "cli/place_options.hpp"
#include "cli/source.hpp"
#include "raster/support/staged_files.hpp"
#include "reference/golden/image_file.hpp"
#include "reference/golden/preview.hpp"
#include "reference/inspect/inspection_report.hpp"

namespace ingot::cli {
namespace {

class InspectCommand final : public Command {
 public:
  void declare(Options& options) override {
    add_frame_option(options, request_.frame);
    options.add_text("--pass", "N_OR_NAME", "Look just after this pass (default: the last)",
                     request_.pass);
    options.add_text("--target", "NAME", "The target (default: the pass's, or main)",
                     request_.target);
    add_at_option(options, request_.area, true).excludes({"--field"});
    options.add_list("--field", "NAME", "A field that the scenario names; repeat it for several",
                     request_.fields);
    add_reading_option(options, request_.reading);
    options.add_flag("--history", "List each pass and frame that changed the texels",
                     request_.lists_changes);
    options.add_number("--from", "The frame in which the history begins", request_.first_frame, 0,
                       max_frames);
    options.add_text("-o,--output", "OUT.png", "Write a picture of it; .exr keeps the numbers",
                     output_);
    options.add_number("--zoom", "Pixels to a texel in that picture", zoom_, 1, 256);
    source_.add_all_options(options);
  }

  ExitStatus run() override {
    request_.lists_changes = request_.lists_changes || request_.first_frame.has_value();
    const Player player = source_.open();
    require_something_to_show(player.scenario());
    if (!output_.empty()) {
      require_no_input(output_, source_, player.scenario());
      StagedFiles(Durability::Cached).require_writable(output_);
    }
    const Inspection inspection = inspect(player, *make_backend(source_.backend), request_);
    if (!output_.empty()) write_output(output_, encode_image(picture_of(inspection), output_));

    if (json) {
      JsonValue report = choices_json(player);
      add_inspection(report, inspection);
      if (!output_.empty()) report.set("files", files_json(std::array{output_}));
      print_result(report.text());
    } else if (output_.empty() || request_.lists_changes) {
      print_result(inspection_text(inspection));
    }
    return ExitStatus::Fine;
  }

 private:
  void require_something_to_show(const Scenario& scenario) const {
    const bool names_texels =
        request_.area || !request_.fields.empty() || request_.target || request_.pass;
    const auto has_fields = [](const DataTarget& data) { return !data.fields.empty(); };
    if (request_.lists_changes && !names_texels &&
        std::ranges::none_of(scenario.data_targets, has_fields)) {
      throw InputError({"--history"}, "a history is that of some texels")
          .with_hint("add --at, --field or --target");
    }
  }

  /// Numbers go into a PNG as shades of grey.
  [[nodiscard]] Texture picture_of(const Inspection& inspection) const {
    Texture image = inspected_image(inspection);
    if (!has_exr_extension(output_) && (request_.reading || image.format() != Format::Rgba8)) {
      image = preview(image, max_texture_side);
    }
    check_image_size({"--zoom"}, "the picture", std::int64_t{zoom_} * image.width(),
                     std::int64_t{zoom_} * image.height());
    return magnified(image, zoom_);
  }

  Source source_;
  InspectRequest request_;
  std::filesystem::path output_;
  int zoom_ = 1;
};

const Registration<InspectCommand> inspect_registration{{
    .name = "inspect",
    .group = CommandGroup::Examine,
    .summary = "Show or decode a target after any pass, and what changed it",
    .examples = "ingot inspect game.json\n"
                "ingot inspect game.json --frame 40 --pass blur -o blurred.png\n"
                "ingot inspect game.json --target memory --at 16,0,4x1 --as float\n"
                "ingot inspect game.json --field health --history",
}};

}  // namespace
}  // namespace ingot::cli
