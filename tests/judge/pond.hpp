// A small scene with most of what a GPU can get wrong, and the ways in which it is got wrong.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "reference/judge/judge.hpp"

namespace ingot {

/// Three frames, of which the last is judged. The picture is "main". "counter" holds integers and
/// "body" floats, each with a copy named "..._next".
FrameSequence pond();

struct Fault {
  std::string name;
  /// The one that is to be blamed.
  std::string pass;
  /// Called for each frame that has that pass.
  std::function<void(Frame&, Pass&)> plant;
};

std::vector<Fault> pond_faults();

/// `backend` must outlive the result.
std::unique_ptr<Backend> with_fault(Backend& backend, Fault fault);

/// Runs a whole sequence, and reads one target.
Texture play(const FrameSequence& sequence, Backend& backend, const std::string& target = "main");

}  // namespace ingot
