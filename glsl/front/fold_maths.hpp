// The transcendental functions of constant expressions. libm will not do: libraries, and one
// library on two CPUs, round differently.
//
// Each works in about 100 bits, from IEEE operations alone, and rounds once. So it is correctly
// rounded in all but the rarest cases, and exact results such as pow(10, 5) are exact.
#pragma once

namespace ingot::glsl::folding {

/// From 2^50 on, an angle counts as 0.
double rounded_sin(double x);
double rounded_cos(double x);
double rounded_tan(double x);
double rounded_asin(double x);
double rounded_acos(double x);
double rounded_atan2(double y, double x);
double rounded_exp(double x);
double rounded_exp2(double x);
double rounded_log(double x);
double rounded_log2(double x);
double rounded_pow(double x, double y);

}  // namespace ingot::glsl::folding
