#pragma once

#include <string_view>

#include "halma/variant.hpp"

namespace halma {

// By its name, in which spaces may stand for dashes, by an alias or by its title, all in lower case. Throws
// VariantError, which suggests the preset that was probably meant.
const Preset& find_preset(std::string_view name);

}  // namespace halma
