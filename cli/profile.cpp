#include "reference/profile/profile.hpp"

#include <algorithm>
#include <filesystem>
#include <optional>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/files.hpp"
#include "cli/source.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/staged_files.hpp"
#include "reference/profile/formats.hpp"

namespace ingot::cli {
namespace {

constexpr int max_hot_lines = 100000;

/// Nothing if it is a scenario or a pack, whose own reader has the better errors.
std::optional<Json> read_saved_profile(const std::filesystem::path& path) {
  if (to_lower_ascii(path.extension().string()) != ".json") return std::nullopt;
  try {
    const Json saved = read_json(path);
    return saved.find("frame_ms") ? std::optional(saved) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::string heat_map_name(std::size_t index, const std::string& pass) {
  constexpr std::size_t most_letters = 80;
  std::string name = fmt::format("{:03}_", index);
  for (const char c : to_lower_ascii(pass.substr(0, most_letters))) {
    const bool is_plain = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
    if (is_plain || name.back() != '_') name += is_plain ? c : '_';
  }
  return name + ".png";
}

class ProfileCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.add_text("--html", "FILE", "Also write a page, with a heat map of each pass", page_);
    options.add_text("--trace", "FILE", "Also write the frames' times for Perfetto", trace_);
    options.add_text("--heat-maps", "FOLDER", "Also write each pass's heat map", heat_folder_);
    options.add_number("--lines", "How many hot lines to list (default: 10)", most_lines_, 0,
                       max_hot_lines);
    options.add_text("--compare", "PROFILE.json", "Show what has changed since that --json output",
                     baseline_file_);
    options
        .add("--budget", "[PASS:]COUNTER=LIMIT",
             "Exit 1 above this limit, such as 2.5M or, with --compare, +10%; may be repeated",
             [this](const std::string& text, const SourceLocation& location) {
               budgets_.push_back(Budget::parse(text, location));
             })
        .repeatable();
    options.add_flag("--times-only", "Count nothing", times_only_)
        .excludes({"--heat-maps", "--compare", "--budget"});
    source_.add_all_options(options);
    options.checks.emplace_back([this] {
      if (baseline_file_ || std::ranges::none_of(budgets_, &Budget::is_relative)) return;
      throw InputError({"--budget"}, "a budget of growth needs an earlier profile")
          .with_hint("add --compare PROFILE.json");
    });
  }

  ExitStatus run() override {
    require_usable_outputs();
    std::optional<ProfileReport> baseline;
    if (baseline_file_) baseline = profile_from_json(read_json(*baseline_file_));
    JsonValue choices = json_object();
    const ProfileReport report = obtain_report(choices);

    ProfileReview review;
    if (baseline) review.changes = compare_profiles(*baseline, report);
    for (const Budget& budget : budgets_) {
      review.budgets.push_back(check_budget(budget, report, baseline ? &*baseline : nullptr));
    }
    write_files(report, review);
    print_result(json ? profile_json(report, review, most_lines_, std::move(choices)).text()
                      : profile_text(report, review, most_lines_));
    return std::ranges::all_of(review.budgets, &BudgetResult::passed) ? ExitStatus::Fine
                                                                      : ExitStatus::Mismatch;
  }

 private:
  void require_usable_outputs() const {
    StagedFiles trial(Durability::Cached);
    for (const auto& output : {page_, trace_}) {
      if (!output) continue;
      require_distinct(*output, source_.path, "the source");
      if (baseline_file_) require_distinct(*output, *baseline_file_, "the earlier profile");
      if (const auto& input = source_.overrides.background) {
        require_distinct(*output, *input, "the input");
      }
      trial.require_writable(*output);
    }
    if (page_ && trace_) require_distinct(*trace_, *page_, "the page");
  }

  ProfileReport obtain_report(JsonValue& choices) const {
    if (const std::optional<Json> saved = read_saved_profile(source_.path)) {
      if (trace_ || heat_folder_) {
        throw InputError({source_.path.string()}, "a saved profile has no trace and no heat maps")
            .with_hint("name the scenario or the pack");
      }
      return profile_from_json(*saved);
    }
    const Player player = source_.open();
    choices = choices_json(player);
    ProfileOptions options{.backend = source_.backend,
                           .counts = !times_only_,
                           .heat_maps = page_.has_value() || heat_folder_.has_value()};
    const int frames = player.scenario().frames - player.first_frame();
    options.frames = source_.overrides.frames ? frames : std::max(frames, options.frames);
    return profile_scenario(player, options);
  }

  void write_files(const ProfileReport& report, const ProfileReview& review) const {
    if (page_) {
      write_output(*page_, profile_page(source_.path.string(), report, review, most_lines_));
    }
    if (trace_) write_output(*trace_, profile_trace(report));
    if (!heat_folder_) return;
    create_folder(*heat_folder_);
    StagedFiles staged(Durability::Cached, *heat_folder_);
    std::vector<std::filesystem::path> files;
    for (std::size_t i = 0; i < report.passes.size(); ++i) {
      const PassProfile& pass = report.passes[i];
      if (!pass.heat_map) continue;
      staged.add(files.emplace_back(*heat_folder_ / heat_map_name(i, pass.name)),
                 pass.heat_map->png);
    }
    staged.commit();
    if (files.empty()) {
      print_note("no pass shades anything, so there is no heat map");
    } else {
      note_written(files);
    }
  }

  Source source_;
  std::optional<std::filesystem::path> page_;
  std::optional<std::filesystem::path> trace_;
  std::optional<std::filesystem::path> heat_folder_;
  std::optional<std::filesystem::path> baseline_file_;
  std::vector<Budget> budgets_;
  std::size_t most_lines_ = default_hot_lines;
  bool times_only_ = false;
};

const Registration<ProfileCommand> profile_registration{{
    .name = "profile",
    .group = CommandGroup::Examine,
    .summary = "Show what each pass and each line costs",
    .examples = "ingot profile my-pack --size 1920x1080 --html profile.html\n"
                "ingot profile my-pack --json > before.json\n"
                "ingot profile my-pack --compare before.json --budget cost=+5%",
    .mismatch = "A budget is exceeded",
}};

}  // namespace
}  // namespace ingot::cli
