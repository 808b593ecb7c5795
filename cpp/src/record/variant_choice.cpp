#include "record/variant_choice.hpp"

#include <algorithm>

#include "halma/error.hpp"
#include "halma/notation.hpp"
#include "record/characters.hpp"
#include "support/text.hpp"

namespace halma::record {
namespace {

constexpr std::size_t kMostRulesKept = 64;

bool is_cell_padding(char32_t c) { return is_space(c) || one_of(U",;\"")(c); }

std::string singly_spaced(std::string_view variant) {
  std::string plain = text::plain(variant);
  // NOLINTNEXTLINE(modernize-use-ranges): clang 14 cannot use libstdc++'s subrange
  plain.erase(std::unique(plain.begin(), plain.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
              plain.end());
  return plain;
}

bool names_a_variant(std::string_view text) {
  try {
    Variant::parse(singly_spaced(text));
  } catch (const VariantError&) {
    return false;
  }
  return true;
}

// What a position shows of its variant.
struct Outline {
  int ranks = 0;
  int top_width = 0;  // 1 on the star
  int players = 0;
  int pieces = 0;

  bool operator==(const Outline&) const = default;
};

Outline outline_of(std::string_view fen) {
  const std::string fields = text::plain(fen);
  const std::string_view board = text::split(fields, ' ').front();
  Outline outline{.ranks = static_cast<int>(std::ranges::count(board, '/')) + 1};
  for (Cursor row{board.substr(0, std::min<std::size_t>(board.find('/'), 99))}; !row.rest.empty();) {
    const Cursor start = row;
    if (!row.take_all(is_digit)) row.rest.remove_prefix(1);
    outline.top_width += static_cast<int>(std::min<std::int64_t>(text::whole_number(row.since(start)).value_or(1), 99));
  }
  std::vector<std::string> counts;
  bool are_equal = true;
  for (Seat seat = 0; seat < kMaxSeats; ++seat) {
    const int pieces = static_cast<int>(std::ranges::count(board, lower(seat_letter(seat))));
    if (pieces == 0) continue;
    if (outline.players++ == 0) outline.pieces = pieces;
    are_equal = are_equal && pieces == outline.pieces;
    counts.push_back(seat_letter(seat) + (" has " + std::to_string(pieces)));
  }
  if (!are_equal) throw FileError("bad FEN: the seats need the same number of pieces, but " + text::join(counts, ", "));
  return outline;
}

std::string plain_text(const Outline& outline) {
  const std::string ranks = std::to_string(outline.ranks);
  std::string text = outline.top_width == 1 ? "chinese-checkers" : "halma,size=";
  if (outline.top_width == 1 && outline.ranks != 17) text += ",point=" + std::to_string(outline.ranks / 4);
  if (outline.top_width != 1 && outline.top_width != outline.ranks) text += std::to_string(outline.top_width) + 'x';
  if (outline.top_width != 1) text += ranks;
  return text + ",pieces=" + std::to_string(outline.pieces) + ",players=" + std::to_string(outline.players);
}

}  // namespace

std::optional<std::string_view> variant_in_line(std::string_view line) {
  Cursor at{line};
  at.take_all([](char32_t c) { return is_space(c) || one_of(U"\"#%/")(c); });
  if (!at.take("variant") || !at.take_all([](char32_t c) { return is_space(c) || c == ':' || c == '='; })) return {};
  const Cursor start = at;
  if (!at.take_all([](char32_t c) { return !is_cell_padding(c); })) return {};
  const std::string_view rest = strip(at.rest, is_cell_padding);
  const std::string_view whole = strip(start.rest, is_cell_padding);
  const bool is_prose = !rest.empty() && rest.find('=') == std::string_view::npos &&  // "variant of an old opening"
                        !names_a_variant(at.since(start)) && !names_a_variant(whole);
  return is_prose ? std::nullopt : std::optional(whole);
}

SharedRules VariantChoice::named(std::string_view variant) {
  if (const auto found = made_.find(variant); found != made_.end()) return found->second;
  if (made_.size() == kMostRulesKept) made_.clear();
  return made_.emplace(variant, std::make_shared<const Rules>(singly_spaced(variant))).first->second;
}

SharedRules VariantChoice::given(const SharedRules& in_file) const {
  if (in_file && options_.variant && *in_file != *options_.variant)
    throw FileError("the file's variant is " + in_file->text() + ", but " + option() + " says " +
                    options_.variant->text());
  if (in_file) return in_file;
  return options_.variant ? options_.variant : options_.fallback;
}

SharedRules VariantChoice::plain(std::string_view fen) {
  const Outline outline = outline_of(fen);
  try {
    const SharedRules rules = named(plain_text(outline));
    const auto preset = std::ranges::find(presets(), rules->options(), &Preset::options);
    return preset == presets().end() ? rules : named(preset->name);
  } catch (const VariantError&) {
    for (const Preset& preset : presets()) {
      if (preset.options.pieces == outline.pieces && outline_of(halma::fen(Position(*named(preset.name)))) == outline)
        return named(preset.name);
    }
  }
  throw FileError("no preset or usual camp has " + std::to_string(outline.ranks) + " rows and " +
                  std::to_string(outline.players) + " × " + std::to_string(outline.pieces) +
                  " pieces; check the position, or name the game with " + option());
}

}  // namespace halma::record
