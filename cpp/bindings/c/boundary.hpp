// What every call of the C API does on its way in and out.
#pragma once

#include <cstddef>
#include <functional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>

#include "halma/error.hpp"
#include "halma/game.hpp"
#include "halma/halma.h"
#include "halma/poll.hpp"

struct halma_game : halma::Game {  // NOLINT(readability-identifier-naming)
  explicit halma_game(Game game) : Game(std::move(game)) {}
};

namespace halma::c {

struct ShortBuffer : Error {
  using Error::Error;
};

struct Stopped : Error {
  Stopped() : Error("the call has been stopped") {}
};

// Only in a catch block. It also sets the message.
halma_status status_of_exception() noexcept;

template <typename Call>
halma_status guarded(Call call) noexcept {
  try {
    call();
    return HALMA_OK;
  } catch (...) {
    return status_of_exception();
  }
}

[[noreturn]] void refuse_null(const char* name);

template <typename T>
T& given(T* pointer, const char* name) {
  if (pointer == nullptr) refuse_null(name);
  return *pointer;
}

template <typename T>
std::span<const T> given_list(const T* items, std::size_t count, const char* name) {
  return count == 0 ? std::span<const T>() : std::span(&given(items, name), count);
}

// These throw ArgumentError unless the game has such a seat or square.
Seat given_seat(const halma_game* game, std::int32_t seat);
Square given_square(const halma_game* game, std::int32_t index);

// With a negative length the text goes up to a zero.
std::string_view given_text(const char* text, const char* name, std::int32_t length = -1);

template <typename Options>
Options or_defaults(const Options* options) {
  return options == nullptr ? Options{} : *options;
}

// Throws ShortBuffer unless `count` items fit.
void require_room(const void* buffer, std::size_t capacity, std::size_t* needed, std::size_t count);

template <typename Item, typename Values, typename Convert = std::identity>
void give_list(Item* items, std::size_t capacity, std::size_t* needed, const Values& values, Convert convert = {}) {
  require_room(items, capacity, needed, static_cast<std::size_t>(std::ranges::distance(values)));
  for (const auto& value : values) *items++ = convert(value);
}

// The handle is NULL unless `make` gives one.
template <typename Handle, typename Make>
halma_status give_new(Handle** handle, const char* name, Make make) noexcept {
  return guarded([&] {
    given(handle, name) = nullptr;
    *handle = make();
  });
}

void give_text(char* text, std::size_t size, std::size_t* needed, std::string_view value);
// Into a zeroed field of a struct, which is long enough.
void fill(std::span<char> field, std::string_view value);
std::int32_t seat_bits(const std::vector<Seat>& seats);

halma_move encode(const Rules& rules, Move move);
inline halma_move encode(const Game& game, Move move) { return encode(game.rules(), move); }
void give_moves(halma_move* moves, std::size_t capacity, std::size_t* needed, const Game& game,
                std::span<const Move> found);
// Nothing unless it is the pass, or joins two squares of the board.
std::optional<Move> move_of_code(const Rules& rules, halma_move move);
// The same, but it throws MoveError.
Move decode(const Game& game, halma_move move);

// The legal moves, in the order of their codes.
MoveList listed_moves(const halma_game* game);

inline bool wants_stop(halma_should_stop should_stop, void* context) {
  return should_stop != nullptr && should_stop(context) != 0;
}

// It throws Stopped once the callback says so.
inline Poll stopping(halma_should_stop should_stop, void* context) {
  return [=] {
    if (wants_stop(should_stop, context)) throw Stopped();
  };
}

}  // namespace halma::c
