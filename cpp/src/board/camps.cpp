#include "board/camps.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

#include "halma/error.hpp"
#include "support/text.hpp"

namespace halma {
namespace {

constexpr auto kUsualCamps = std::to_array<Camp>({
    {1},
    {2},
    {2, 1},
    {2, 2},
    {3, 2, 1},
    {3, 3, 3},
    {4, 3, 2, 1},
    {4, 4, 3, 2},
    {5, 4, 3, 2, 1},
    {5, 5, 4, 3, 2},
    {6, 5, 4, 3, 2, 1},
});

int count_squares(const Camp& camp) { return std::accumulate(camp.begin(), camp.end(), 0); }

[[noreturn]] void refuse_as_too_large(std::string_view widths) {
  throw VariantError("a camp has at most " + std::to_string(kMaxPieces) + " squares, and " + text::quote(widths) +
                     " has more");
}

}  // namespace

Camp usual_camp(int pieces) {
  std::vector<std::string> known;
  for (const Camp& camp : kUsualCamps) {
    if (count_squares(camp) == pieces) return camp;
    known.push_back(std::to_string(count_squares(camp)));
  }
  throw VariantError("pieces has to be one of " + text::join(known, ", ") + ", not " + std::to_string(pieces) +
                     "; give any other camp by the widths of its ranks, as in camp=4-4-4");
}

Camp camp_of(const Options& options) { return options.camp == Camp{} ? usual_camp(options.pieces) : options.camp; }

void set_camp(Options& options, const Camp& camp) {
  if (count_squares(camp) > kMaxPieces) refuse_as_too_large(camp_text(camp));
  if (!std::ranges::is_sorted(camp, std::greater())) {
    throw VariantError("a camp's widths are counted from its corner and never grow, but those of " +
                       text::quote(camp_text(camp)) + " do");
  }
  options.pieces = count_squares(camp);
  options.camp = std::ranges::find(kUsualCamps, camp) == kUsualCamps.end() ? camp : Camp{};
}

bool read_camp(std::string_view text, Options& options) {
  Camp camp{};
  for (std::size_t rank = 0; const std::string_view part : text::split(text, '-')) {
    const auto width = text::whole_number(text::trim(part));
    if (!width || *width < 1) return false;
    if (*width > kMaxPieces || rank == camp.size()) refuse_as_too_large(text);
    camp[rank++] = static_cast<std::uint8_t>(*width);
  }
  set_camp(options, camp);
  return true;
}

std::string camp_text(const Camp& camp) {
  std::vector<std::string> widths;
  for (const int width : camp)
    if (width != 0) widths.push_back(std::to_string(width));
  return text::join(widths, "-");
}

}  // namespace halma
