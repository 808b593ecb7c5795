#pragma once

#include "halma/variant.hpp"

namespace halma {

// The variant in the form that all equal ones share. Throws VariantError unless its options are in range and go
// together. Whether the camps fit the board is left to Rules.
Variant checked_variant(Variant variant);

}  // namespace halma
