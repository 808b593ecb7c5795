#pragma once

#include <string_view>

#include "halma/variant.hpp"

namespace halma {

// By its name or an alias. Throws VariantError, which suggests the preset that was probably meant.
const Preset& find_preset(std::string_view name);

}  // namespace halma
