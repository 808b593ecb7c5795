// The searches of `bench`, each by a new engine on one thread. Their nodes identify the search.
#pragma once

#include <array>
#include <string_view>

namespace halma::search {

struct BenchPosition {
  std::string_view variant;
  int depth;
  std::string_view fen;
};

inline constexpr int kBenchHashMb = 16;
// The positions after the start arose in the engine's games against itself.
inline constexpr auto kBenchPositions = std::to_array<BenchPosition>({
    {"halma", 20, "11BBBBB/11BBBBB/12BBBB/13BBB/14BB/16/16/16/16/16/16/AA14/AAA13/AAAA12/AAAAA11/AAAAA11 A 1"},
    {"halma", 15,
     "14B1/11B4/15B/14A1/10B3BB/12ABA1/7A1BABBB2/7B1B1B4/7A2AB4/7A1A6/2A3BA8/A1A13/6A9/2BABAB9/A15/1A2A11 A 26"},
    {"halma", 14,
     "12A2A/11A2AA/13A2/11B2A1/10B5/9B6/7AABA1A3/7B1B6/5A1A1BA1A3/4B2A1B6/7A1B6/7A8/6BAB7/6B9/1BB3B9/B1B1B11 A 61"},
    {"halma-4p", 9,
     "B1D9C2C/2BB3D6A1/D7A4CC1/B3B2DD3A3/8BCCC2C1/5B10/5B3B2A3/7D3B4/10BB4/7C8/4AA1A3DB3/2CA1A1C8/14DD/CAA11D1/3A9D2/"
     "A1C9D2D A 16"},
    {"halma-teams", 11,
     "1DB10AA1/DDD8A1AA1/1D8A3A1/12CC2/1BB1D3A7/4D4BC5/3CBCD9/8B1A5/5A10/5CA2C1B4/11B4/2A2B5D2D1/3A1C5BD3/CC12BD/"
     "C1C11B1/2C11BD A 26"},
    {"halma-8x8", 17, "4B3/4ABB1/3BB1B1/3BABA1/A1ABA3/1A1AB3/1A6/3A4 A 9"},
    {"winther-9x9-10", 19, "6B2/4B4/5BB1B/4B1B2/3AAB3/AAABA1BA1/3A5/3A5/3A5 A 11"},
    {"csci561", 14,
     "16/16/10B2A2/12B3/10BA1B2/9BBB4/6A2BB1B1B1/6A2BBBB3/5A1B2B5/3A1A2AA6/4ABA1A7/4A1AA8/3A1BA9/5A10/5A10/16 A 31"},
    {"chinese-checkers", 17, "1/BB/3/4/6B6/8B3/2B2BA1B2/1B2BB4/9/4AA4/2A2A2A2/3A4A3/13/4/3/AA/1 A 13"},
    {"chinese-checkers-6p", 11,
     "1/AD/D2/4/1C2A1D1D1EB1/FCF4A1E1E/1C2C1C1E2/FB3B1D1E/CFBEB3E/1D3A1EA1/1B2AF2F2/1B1C3DBCFC/1BE1BF1EADFCF/1DA1/1A1/"
     "AD/1 A 11"},
});

}  // namespace halma::search
