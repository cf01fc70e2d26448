// The pictures of a report, encoded as they come and kept within a budget.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "raster/texture/texture.hpp"
#include "reference/judge/judgement.hpp"

namespace ingot {

struct ExhibitPicture {
  /// Empty if there is none, or if it was left out.
  std::string png;
  /// 0 if the PNG holds the bytes themselves. Otherwise each of its pixels is a 32-bit float.
  int floats_per_texel = 0;
};

/// How large a report may have grown for an exhibit still to be shown in full, and not only as a
/// thumbnail.
enum class Prominence : std::uint8_t {
  Aside,
  Context,   ///< It helps to understand a failure.
  Evidence,  ///< It shows one.
};

/// One golden, capture, or output of a pass.
struct Exhibit {
  /// The strip that it belongs to, such as "Goldens".
  std::string group;
  std::string title;
  std::string message;
  bool failed = false;
  /// Whether the verdicts are the judge's, and not those of a tolerance and a mask.
  bool judged = false;

  // A gallery fills in the rest.
  Prominence prominence = Prominence::Aside;
  std::optional<VerdictCounts> counts;
  std::optional<TexelEncoding> encoding;
  std::vector<WrongPixel> worst;
  std::string thumbnail;
  ExhibitPicture expected;
  ExhibitPicture actual;
  /// A PNG with each pixel's `PixelVerdict` in red.
  std::string verdicts;
};

class Gallery {
 public:
  /// `expected` may be null, or of another size.
  Exhibit illustrate(Exhibit exhibit, const Texture* expected, const Texture& actual,
                     Prominence prominence);
  Exhibit illustrate(Exhibit exhibit, const TargetJudgement& pixels, Prominence prominence);
  /// Takes over another gallery's exhibit, less the pictures that this one has no room for.
  void admit(Exhibit& exhibit);

 private:
  [[nodiscard]] bool has_room_in_full(Prominence prominence) const;
  std::string keep(const Texture& texture);
  ExhibitPicture keep_exactly(const Texture& texture);

  std::size_t size_bytes_ = 0;
};

}  // namespace ingot
