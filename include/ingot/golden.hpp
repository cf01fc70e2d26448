// Holds an image to what is expected.
//
//   check_golden                   exactly, against a file
//   read_image, encode_image       PNG and OpenEXR
//   judge_backend, judge_capture   a GPU's, within what GPUs may legally do
//   export_frame                   a frame's inputs, for an outside renderer
#pragma once

#include "reference/export/export.hpp"
#include "reference/golden/golden.hpp"
#include "reference/golden/image_file.hpp"
#include "reference/judge/judge.hpp"
