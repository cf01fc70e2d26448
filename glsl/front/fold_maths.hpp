// The transcendental functions with which glslang folds constant expressions. The build points
// glslang's calls of libm here, since libraries, and one library on two CPUs, round differently.
//
// Each works in about 100 bits, from IEEE operations alone, and rounds once. So it is correctly
// rounded in all but the rarest cases, and exact results such as pow(10, 5) are exact.
#pragma once

extern "C" {

/// From 2^50 on, an angle counts as 0.
double ingot_fold_sin(double x);
double ingot_fold_cos(double x);
double ingot_fold_tan(double x);
double ingot_fold_asin(double x);
double ingot_fold_acos(double x);
double ingot_fold_atan(double x);
double ingot_fold_atan2(double y, double x);
double ingot_fold_exp(double x);
double ingot_fold_exp2(double x);
double ingot_fold_log(double x);
double ingot_fold_log2(double x);
double ingot_fold_pow(double x, double y);
}
