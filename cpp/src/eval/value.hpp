#pragma once

namespace halma::eval {

// Values are hundredths of a move. Beyond kDecided they are kWin, less the plies to the end.
inline constexpr int kMove = 100;
inline constexpr int kMaxPly = 200;
inline constexpr int kWin = 32000;
inline constexpr int kInfinite = kWin + 1;
inline constexpr int kDecided = kWin - 2000;
inline constexpr int kLargestLead = 25000;
// What is left of a lead that a blockade has made worthless. It is not zero, so that the leader goes on trying.
inline constexpr int kDrawishLead = 10;

constexpr bool is_win(int value) { return value > kDecided; }
constexpr bool is_loss(int value) { return value < -kDecided; }
constexpr bool is_decided(int value) { return is_win(value) || is_loss(value); }
// Of a decided value.
constexpr int plies_to_end(int value) { return value > 0 ? kWin - value : kWin + value; }

}  // namespace halma::eval
