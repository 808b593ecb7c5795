// Descriptions as JSON text, for programs that show a game. Every binding and both back ends of the browser board pass
// these on, and docs/web-api.md lists their fields.
#pragma once

#include <string>

#include "halma/game_tree.hpp"

namespace halma {

// The presets, the engine's levels, a review's marks and the style of the pictures.
std::string describe_library();
// The options, the squares and the camps.
std::string describe_rules(const Rules& rules);
// The present position, with its legal moves and the moves that led to it.
std::string describe_game(const Game& game);
// The main line, and every node in a flat list, which no depth of variations can overflow.
std::string describe_tree(const GameTree& tree);
// The move that led to the node, with its chain, seat and number; null for the root.
std::string describe_node(const GameTree& tree, GameTree::Node node);
// The size of the board's picture, the squares' centres in it, and SVG for the empty board and for each seat's piece.
std::string describe_picture(const Rules& rules, bool flipped = false, bool coordinates = true);

}  // namespace halma
