#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace halma {

// 0 is seat A.
using Seat = int;

inline constexpr int kMaxSeats = 6;
inline constexpr int kMaxMoveNumber = 1'000'000'000;

constexpr char seat_letter(Seat seat) { return static_cast<char>('A' + seat); }

enum class Win : std::uint8_t { kAll, kFilled };

// Every choice that makes a variant. The defaults are classic Halma; docs/rules.md gives the meanings.
struct Options {
  bool star = false;
  int size = 16;
  int pieces = 19;
  int directions = 8;
  int players = 2;
  Seat first = 0;
  bool teams = false;
  bool backward = true;
  bool forced_jump = false;
  int vacate = 0;
  Win win = Win::kAll;
  bool lock_goal = false;
  bool leave_first = false;
  bool play_on = false;
  int max_moves = 500;

  bool operator==(const Options&) const = default;
};

std::vector<std::string> preset_names();

// A preset with its options applied. Rules checks that the options go together.
struct Variant {
  // Reads text such as "halma,vacate=40". Throws VariantError.
  static Variant parse(std::string_view text);

  // The preset, then the options that differ from it.
  std::string text() const;
  // The one spelling that all equal variants share.
  std::string canonical_text() const;

  std::string preset;
  Options options;
};

}  // namespace halma
