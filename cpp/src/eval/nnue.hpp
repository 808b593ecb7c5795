#pragma once

#include <memory>

#include "eval/model.hpp"
#include "eval/quantised.hpp"
#include "support/simd.hpp"

namespace halma::eval {

// The NNUE, which runs a network incrementally. One source, nnue_body.hpp, is built once for each instruction set, and
// all builds give the same values.
std::unique_ptr<Model> make_nnue(const Quantised& network, int seats);

std::unique_ptr<Model> make_wasm_nnue(const Quantised& network, int seats);
std::unique_ptr<Model> make_avx2_nnue(const Quantised& network, int seats);
std::unique_ptr<Model> make_avx512_nnue(const Quantised& network, int seats);

}  // namespace halma::eval
