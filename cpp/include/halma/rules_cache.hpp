#pragma once

#include <memory>
#include <string_view>

#include "halma/rules.hpp"

namespace halma {

// Rules take far longer to make than a game does, so those of recent texts are shared. Any thread may call this. Throws
// VariantError.
std::shared_ptr<const Rules> cached_rules(std::string_view variant);

}  // namespace halma
