// The Result and Termination tags.
#pragma once

#include "halma/record.hpp"

namespace halma::record {

inline constexpr std::string_view kUnfinished = "*";

// Each seat's points. A lone player has the puzzle as an opponent.
std::string points_text(const std::optional<GameResult>& result, const Rules& rules);
std::string termination_text(const GameResult& result);
// What the two stand for. Either may be empty, but neither may be untrue. Throws Error.
std::optional<GameResult> read_result(const Game& game, const std::string& points, std::string_view termination);

}  // namespace halma::record
