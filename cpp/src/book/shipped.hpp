#pragma once

#include "eval/built_in.hpp"

namespace halma::book {

// The files of cpp/books/, as CMake has embedded them. WebAssembly has only their first bytes.
std::span<const eval::BuiltIn> shipped_books();

// A book's file is named after its preset.
inline std::string_view preset_of(const eval::BuiltIn& file) { return file.name.substr(0, file.name.rfind('.')); }

}  // namespace halma::book
