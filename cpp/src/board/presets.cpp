#include "board/presets.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "halma/error.hpp"
#include "support/text.hpp"

namespace halma {
namespace {

constexpr Options star(int players, int pieces = 10, int point = 4, Hops hops = Hops::kShort) {
  return {.star = true, .size = 4 * point + 1, .pieces = pieces, .directions = 6, .players = players, .hops = hops};
}

constexpr Preset winther(std::string_view name, std::string_view title, int size, int pieces) {
  return {name,
          title,
          "No backward moves; a hop from home over an enemy is forced.",
          {.size = size, .pieces = pieces, .backward = false, .forced_jump = true}};
}

constexpr Preset ugolki(std::string_view name, std::string_view title, int pieces, Camp camp) {
  return {name,
          title,
          "No diagonals; leave home in 40 moves; B has the last reply.",
          {.size = 8,
           .pieces = pieces,
           .directions = 4,
           .vacate = 40,
           .max_moves = 80,
           .camp = camp,
           .equal_moves = true,
           .count_at_limit = true}};
}

constexpr auto kPresets = std::to_array<Preset>({
    {"halma", "Halma", "The original: step or hop your army to the far corner.", {}},
    {"halma-3p", "Halma for three", "Three armies, each for itself.", {.players = 3}},
    {"halma-4p", "Halma for four", "Four smaller armies, each for itself.", {.pieces = 13, .players = 4}},
    {"halma-teams",
     "Partnership Halma",
     "Opposite seats are partners, and both have to arrive.",
     {.pieces = 13, .players = 4, .teams = true}},
    {"halma-8x8", "Grasshopper", "Halma on a chessboard.", {.size = 8, .pieces = 10}},
    {"halma-10x10", "Halma 10x10", "Halma on an international draughts board.", {.size = 10, .pieces = 15}},
    winther("winther-4x4-6", "Winther's 4x4", 4, 6),
    winther("winther-5x5-6", "Winther's 5x5", 5, 6),
    winther("winther-6x6-6", "Winther's 6x6", 6, 6),
    winther("winther-7x7-6", "Winther's 7x7 with 6", 7, 6),
    winther("winther-7x7-10", "Winther's 7x7 with 10", 7, 10),
    winther("winther-8x8-6", "Winther's 8x8 with 6", 8, 6),
    winther("winther-8x8-10", "Winther's 8x8 with 10", 8, 10),
    winther("winther-8x8-15", "Winther's 8x8 with 15", 8, 15),
    winther("winther-9x9-6", "Winther's 9x9 with 6", 9, 6),
    winther("winther-9x9-10", "Winther's 9x9 with 10", 9, 10),
    winther("winther-9x9-15", "Winther's 9x9 with 15", 9, 15),
    winther("winther-10x10-6", "Winther's 10x10 with 6", 10, 6),
    winther("winther-10x10-10", "Winther's 10x10 with 10", 10, 10),
    winther("winther-10x10-15", "Winther's 10x10 with 15", 10, 15),
    {"csci561",
     "USC course Halma",
     "Leave home first, stay in the goal, and win when it is full.",
     {.win = Win::kFilled, .lock_goal = true, .leave_first = true}},
    {"chinese-checkers", "Chinese Checkers", "Halma on the star: cross to the opposite point.", star(2)},
    {"chinese-checkers-3p", "Chinese Checkers for three", "Three armies, each bound for an empty point.", star(3)},
    {"chinese-checkers-4p", "Chinese Checkers for four", "Two facing pairs of armies, each for itself.", star(4)},
    {"chinese-checkers-5p", "Chinese Checkers for five", "Five armies, and only C's goal starts empty.", star(5)},
    {"chinese-checkers-6p", "Chinese Checkers for six", "An army in every point, each for itself.", star(6)},
    {"chinese-checkers-15", "Chinese Checkers with 15", "A camp is a point and the row along its base.", star(2, 15)},
    {"chinese-checkers-81",
     "Chinese Checkers on 81 holes",
     "The research papers' rhombus; a full goal wins.",
     {.size = 9, .pieces = 10, .directions = 6, .win = Win::kFilled}},
    {"super-chinese-checkers", "Super Chinese Checkers", "Hop over a distant piece, and land as far behind it.",
     star(2, 10, 4, Hops::kLong)},
    {"super-halma",
     "Super Halma",
     "Hop over a distant piece, and land as far behind; a full goal wins.",
     {.size = 10, .win = Win::kFilled, .hops = Hops::kLong}},
    ugolki("ugolki", "Ugolki (Corners)", 9, {}),
    ugolki("ugolki-3x4", "Ugolki 3x4", 12, {4, 4, 4}),
    ugolki("ugolki-4x4", "Ugolki 4x4", 16, {4, 4, 4, 4}),
    {"chinese-checkers-73", "Chinese Checkers on 73 holes", "A smaller star, with six pieces in a point.",
     star(2, 6, 3)},
    {"diamond", "Diamond game", "Three armies of ten on the star of 73 holes, as in Japan and Korea.", star(3, 10, 3)},
});

struct OtherName {
  std::string_view name;
  std::string_view preset;
};

constexpr auto kAliases = std::to_array<OtherName>({{"grasshopper", "halma-8x8"}, {"corners", "ugolki"}});

// What the games are called elsewhere. These only steer the suggestion, since the rules differ from place to place.
constexpr auto kGuesses = std::to_array<OtherName>({
    {"sternhalma", "chinese-checkers"},
    {"star-halma", "chinese-checkers"},
    {"chinese-chequers", "chinese-checkers"},
    {"dames-chinoises", "chinese-checkers"},
    {"damas-chinas", "chinese-checkers"},
    {"tiaoqi", "chinese-checkers"},
    {"fast-paced-chinese-checkers", "super-chinese-checkers"},
    {"hoppity", "halma"},
    {"уголки", "ugolki"},
    {"ugolki-3x3", "ugolki"},
});

std::string suggestion_for(std::string_view name) {
  if (name.ends_with("-2p")) name.remove_suffix(3);  // two is the default
  std::vector<std::string> known = preset_names();
  for (const OtherName& alias : kAliases) known.emplace_back(alias.name);
  for (const OtherName& guess : kGuesses) known.emplace_back(guess.name);
  const std::string nearest = text::nearest(name, known);
  const auto guess = std::ranges::find(kGuesses, nearest, &OtherName::name);
  return guess == kGuesses.end() ? nearest : std::string(guess->preset);
}

}  // namespace

std::span<const Preset> presets() { return kPresets; }

std::vector<std::string> preset_names() {
  std::vector<std::string> names;
  names.reserve(kPresets.size());
  for (const Preset& preset : kPresets) names.emplace_back(preset.name);
  return names;
}

const Preset& find_preset(std::string_view name) {
  std::string dashed(name);
  std::ranges::replace(dashed, ' ', '-');
  for (const OtherName& alias : kAliases)
    if (alias.name == dashed) dashed = alias.preset;
  for (const Preset& preset : kPresets)
    if (preset.name == dashed) return preset;
  for (const Preset& preset : kPresets)
    if (text::plain(preset.title) == name) return preset;
  if (name.empty() || name.find('=') != std::string_view::npos)
    throw VariantError("a variant is the name of a preset, with a comma before each option, as in halma,vacate=40");
  throw VariantError("unknown variant " + text::quote(name) + "; did you mean " + suggestion_for(name) + "?");
}

}  // namespace halma
