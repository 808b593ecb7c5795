#include "record/variant_choice.hpp"

#include <algorithm>

#include "halma/error.hpp"
#include "record/characters.hpp"
#include "support/text.hpp"

namespace halma::record {
namespace {

constexpr std::size_t kMostRulesKept = 64;
constexpr int kStarRows = 17;

bool is_cell_padding(char32_t c) { return is_space(c) || one_of(U",;\"")(c); }

std::string plain_variant(int rows, int players, int pieces) {
  for (const char* name : {"halma", "halma-3p", "halma-4p", "halma-8x8", "halma-10x10"}) {
    const Options options = Variant::parse(name).options;
    if (options.size == rows && options.players == players && options.pieces == pieces) return name;
  }
  const std::string seats = std::to_string(players);
  if (rows != kStarRows)
    return "halma,size=" + std::to_string(rows) + ",pieces=" + std::to_string(pieces) + ",players=" + seats;
  if (pieces == 15) return "chinese-checkers-15,players=" + seats;
  if (players == 1) return "chinese-checkers,players=1";
  return players == 2 ? "chinese-checkers" : "chinese-checkers-" + seats + 'p';
}

}  // namespace

std::optional<std::string_view> variant_in_line(std::string_view line) {
  Cursor at{line};
  at.take_all([](char32_t c) { return is_space(c) || one_of(U"\"#%/")(c); });
  if (!at.take("variant") || !at.take_all([](char32_t c) { return is_space(c) || c == ':' || c == '='; })) return {};
  const Cursor start = at;
  if (!at.take_all([](char32_t c) { return !is_cell_padding(c); })) return {};
  const std::string_view rest = strip(at.rest, is_cell_padding);
  const bool is_prose = !rest.empty() && rest.find('=') == std::string_view::npos &&  // "variant of an old opening"
                        std::ranges::count(preset_names(), lower(at.since(start))) == 0;
  return is_prose ? std::nullopt : std::optional(strip(start.rest, is_cell_padding));
}

SharedRules VariantChoice::named(std::string_view variant) {
  if (const auto found = made_.find(variant); found != made_.end()) return found->second;
  if (made_.size() == kMostRulesKept) made_.clear();
  return made_.emplace(variant, std::make_shared<const Rules>(variant)).first->second;
}

SharedRules VariantChoice::given(const SharedRules& in_file) const {
  if (in_file && options_.variant && *in_file != *options_.variant)
    throw FileError("the file's variant is " + in_file->text() + ", but " + option() + " says " +
                    options_.variant->text());
  if (in_file) return in_file;
  return options_.variant ? options_.variant : options_.fallback;
}

SharedRules VariantChoice::plain(int rows, int players, int pieces) {
  try {
    return named(plain_variant(rows, players, pieces));
  } catch (const VariantError&) {
    throw FileError("no variant has " + std::to_string(rows) + " rows and " + std::to_string(players) + " × " +
                    std::to_string(pieces) + " pieces; check the position, or name the game with " + option());
  }
}

SharedRules VariantChoice::plain(std::string_view fen) {
  const std::string fields = text::plain(fen);
  const std::string_view board = text::split(fields, ' ').front();
  std::vector<int> armies;
  std::vector<std::string> counts;
  for (Seat seat = 0; seat < kMaxSeats; ++seat) {
    const int pieces = static_cast<int>(std::ranges::count(board, lower(seat_letter(seat))));
    if (pieces == 0) continue;
    armies.push_back(pieces);
    counts.push_back(seat_letter(seat) + (" has " + std::to_string(pieces)));
  }
  const int pieces = armies.empty() ? 0 : armies[0];
  if (std::ranges::count(armies, pieces) != std::ssize(armies))
    throw FileError("bad FEN: the seats need the same number of pieces, but " + text::join(counts, ", "));
  return plain(static_cast<int>(std::ranges::count(board, '/')) + 1, static_cast<int>(armies.size()), pieces);
}

}  // namespace halma::record
