#include "boundary.hpp"

#include <algorithm>
#include <array>
#include <new>

#include "board/movegen.hpp"
#include "support/range.hpp"

namespace halma::c {
namespace {

// Of a fixed size, so that a lack of memory can be reported too.
thread_local std::array<char, 2048> message;

halma_status failed(halma_status status, std::string_view cause) noexcept {
  std::size_t length = std::min(cause.size(), message.size() - 1);
  while (length > 0 && length < cause.size() && (cause[length] & 0xC0) == 0x80) --length;  // not inside a character
  message[cause.copy(message.data(), length)] = '\0';
  return status;
}

}  // namespace

halma_status status_of_exception() noexcept {
  try {
    throw;
  } catch (const VariantError& error) {
    return failed(HALMA_BAD_VARIANT, error.what());
  } catch (const FenError& error) {
    return failed(HALMA_BAD_FEN, error.what());
  } catch (const MoveError& error) {
    return failed(HALMA_BAD_MOVE, error.what());
  } catch (const StateError& error) {
    return failed(HALMA_BAD_STATE, error.what());
  } catch (const ArgumentError& error) {
    return failed(HALMA_BAD_ARGUMENT, error.what());
  } catch (const FileError& error) {
    return failed(HALMA_BAD_FILE, error.what());
  } catch (const ShortBuffer& error) {
    return failed(HALMA_SHORT_BUFFER, error.what());
  } catch (const Stopped& error) {
    return failed(HALMA_STOPPED, error.what());
  } catch (const std::bad_alloc&) {
    return failed(HALMA_NO_MEMORY, "there is not enough memory for that");
  } catch (const std::exception& error) {
    return failed(HALMA_FAILED, error.what());
  } catch (...) {
    return failed(HALMA_FAILED, "a callback has thrown an exception");
  }
}

void refuse_null(const char* name) { throw ArgumentError(std::string(name) + " is NULL"); }

Seat given_seat(const halma_game* game, std::int32_t seat) {
  require_range("seat", seat, 0, given(game, "game").rules().players() - 1);
  return seat;
}

Square given_square(const halma_game* game, std::int32_t index) {
  const std::vector<Square>& squares = given(game, "game").rules().geometry().squares();
  require_range("a square", index, 0, static_cast<int>(squares.size()) - 1);
  return squares[index];
}

std::string_view given_text(const char* text, const char* name, std::int32_t length) {
  given(text, name);
  return length < 0 ? std::string_view(text) : std::string_view(text, length);
}

void require_room(const void* buffer, std::size_t capacity, std::size_t* needed, std::size_t count) {
  if (buffer == nullptr && capacity > 0) refuse_null("the buffer");
  if (needed != nullptr) *needed = count;
  if (count > capacity)
    throw ShortBuffer("the buffer has room for " + std::to_string(capacity) + ", and " + std::to_string(count) +
                      " are needed");
}

void give_text(char* text, std::size_t size, std::size_t* needed, std::string_view value) {
  if (text != nullptr && size > 0) *text = '\0';
  require_room(text, size, needed, value.size() + 1);
  *std::ranges::copy(value, text).out = '\0';
}

void fill(std::span<char> field, std::string_view value) { value.copy(field.data(), field.size() - 1); }

std::int32_t seat_bits(const std::vector<Seat>& seats) {
  std::int32_t bits = 0;
  for (const Seat seat : seats) bits |= 1 << seat;
  return bits;
}

halma_move encode(const Rules& rules, Move move) {
  const Geometry& geometry = rules.geometry();
  return move.is_pass() ? HALMA_PASS : HALMA_MOVE(geometry.index(move.from), geometry.index(move.to));
}

void give_moves(halma_move* moves, std::size_t capacity, std::size_t* needed, const Game& game,
                std::span<const Move> found) {
  give_list(moves, capacity, needed, found, [&](Move move) { return encode(game, move); });
}

std::optional<Move> move_of_code(const Rules& rules, halma_move move) {
  if (move == HALMA_PASS) return Move{};
  const std::vector<Square>& squares = rules.geometry().squares();
  const int start = HALMA_MOVE_START(move);
  const int end = HALMA_MOVE_END(move);
  if (move < 0 || std::max(start, end) >= std::ssize(squares) || start == end) return {};
  return Move{squares[start], squares[end]};
}

Move decode(const Game& game, halma_move move) {
  if (const std::optional<Move> read = move_of_code(game.rules(), move)) return *read;
  if (HALMA_MOVE_START(move) == HALMA_MOVE_END(move))
    throw MoveError("illegal move: it has to end on another square than its start");
  throw MoveError("illegal move " + std::to_string(move) + ": this board has the squares 0 to " +
                  std::to_string(game.rules().geometry().squares().size() - 1));
}

MoveList listed_moves(const halma_game* game) {
  const Geometry& geometry = given(game, "game").rules().geometry();
  return sorted_by_labels(geometry, game->legal_moves());
}

}  // namespace halma::c

const char* halma_version() { return HALMA_VERSION; }

const char* halma_message() { return halma::c::message.data(); }
