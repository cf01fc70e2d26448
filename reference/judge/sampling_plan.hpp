// Which variations are rendered, in what order, and when to stop.
#pragma once

#include <functional>
#include <vector>

#include "raster/program/variation.hpp"
#include "reference/judge/envelope.hpp"

namespace ingot::judge {

/// The same on every machine. The first few are the cheap ones that explain most pixels.
Variation legal_variation(int index);

/// Gives a texture for each envelope, which need be right only within the focus, if there is one.
using VariedRender = std::function<std::vector<Texture>(const Variation&, Focus*)>;

/// Renders variations until no pixel of these targets, of one size, is open, or none is left that
/// more variations are likely to explain. `thorough`, if given, is then tried a few times too.
std::vector<TargetJudgement> settle(std::vector<Envelope> envelopes, const VariedRender& render,
                                    const VariedRender& thorough = {});

}  // namespace ingot::judge
