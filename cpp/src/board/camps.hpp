#pragma once

#include <string>
#include <string_view>

#include "halma/variant.hpp"

namespace halma {

constexpr int triangle_size(int rows) { return rows * (rows + 1) / 2; }

// The camp that `pieces` alone stands for. Throws VariantError if there is none.
Camp usual_camp(int pieces);
// The camp that these options give, one way or the other. Throws VariantError.
Camp camp_of(const Options& options);

// Sets `pieces` too, and leaves `camp` empty if that is enough. Throws VariantError for a shape that is no camp.
void set_camp(Options& options, const Camp& camp);
// The same from widths such as "4-4-3". False if the text is anything else.
bool read_camp(std::string_view text, Options& options);
std::string camp_text(const Camp& camp);

}  // namespace halma
