// The sweep's result on disk: for each pair of armies, one bit that says whether the side to move is lost.
#pragma once

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "moves.hpp"

namespace halma::sweep {

inline void replace_file(const std::filesystem::path& path, std::span<const std::byte> bytes) {
  const std::filesystem::path draft = path.string() + ".draft";
  std::ofstream file(draft, std::ios::binary);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  file.close();
  std::filesystem::rename(draft, path);
}

// A *tile* has one group's armies as its rows, which have just moved, and another group as their opponents. It starts
// with the offset of each row. A row is two masks, of its mixed and its full lanes, and then the mixed lanes without
// the opponents that overlap the army. An offset of 0 or 1 stands for an empty or a full tile or row.
//
// These are working files, for one machine and one build. A run that is started again goes on from them.
class Store {
 public:
  Store(const ArmyList& armies, const std::filesystem::path& folder)
      : armies_(armies), count_(armies.groups.size()), index_path_(folder / "index"), index_(count_ * count_ + 2) {
    constexpr std::size_t kMostBytes = std::size_t{1} << 37;
    file_ = open((folder / "bits").c_str(), O_RDWR | O_CREAT, 0644);
    const void* bytes = mmap(nullptr, kMostBytes, PROT_READ, MAP_SHARED, file_, 0);
    if (bytes == MAP_FAILED) throw std::system_error(errno, std::generic_category(), folder.string());
    bytes_ = static_cast<const std::uint8_t*>(bytes);
    // Whoever faces the goal's army has lost.
    std::fill_n(index_.begin(), count_, 1);
    index_[count_ * count_] = 1;
    index_.back() = 8;
    std::ifstream(index_path_, std::ios::binary).read(reinterpret_cast<char*>(index_.data()), index_bytes());
    end_ = index_.back();
  }

  std::size_t groups_done() const { return index_[count_ * count_]; }
  std::uint64_t bytes() const { return end_; }
  // For single positions, which gain nothing from reading ahead.
  void expect_probes() const { madvise(const_cast<std::uint8_t*>(bytes_), end_, MADV_RANDOM); }

  void commit(std::size_t done) {
    if (fdatasync(file_) != 0) throw std::system_error(errno, std::generic_category(), "cannot write the bits");
    index_[count_ * count_] = done;
    index_.back() = end_;
    replace_file(index_path_, std::as_bytes(std::span(index_)));
  }

  // One group's tiles, until they are written.
  struct Draft {
    std::vector<std::uint8_t> bytes;
    std::vector<std::uint64_t> tiles;  // 0, 1, or 2 more than the place in `bytes`
  };

  void pack_tile(const Group& rows, const Group& opponents, const Lane* lost, Draft& draft) const {
    const std::size_t start = draft.bytes.size();
    draft.bytes.resize(start + rows.size() * (sizeof(Lane) * opponents.lanes + 20) + 32);
    std::uint8_t* const tile = &draft.bytes[start];
    std::uint32_t end = 4 * rows.size();
    std::array<bool, 2> has_bit{};
    for (std::uint32_t row = 0; row < rows.size(); ++row) {
      const Army army = armies_.all[rows.first + row];
      const std::uint32_t offset =
          army == 0 ? 0 : pack_row(army, opponents, lost + row * opponents.lanes, tile, end, has_bit);
      std::memcpy(tile + 4 * row, &offset, 4);
    }
    const bool is_mixed = has_bit[0] && has_bit[1];
    draft.tiles.push_back(is_mixed ? start + 2 : static_cast<std::size_t>(has_bit[1]));
    draft.bytes.resize(is_mixed ? start + (end + 3) / 4 * 4 : start);
  }

  // Several threads may write, each another group.
  void write(std::size_t group, Draft& draft) {
    draft.bytes.resize(draft.bytes.size() + 16);  // a row is read a word at a time
    const std::uint64_t start = end_.fetch_add(draft.bytes.size());
    if (pwrite(file_, draft.bytes.data(), draft.bytes.size(), static_cast<off_t>(start)) != std::ssize(draft.bytes))
      throw std::system_error(errno, std::generic_category(), "cannot write the bits; is the disk full?");
    for (std::size_t tile = 0; tile < count_; ++tile)
      index_[group * count_ + tile] = draft.tiles[tile] < 2 ? draft.tiles[tile] : start + draft.tiles[tile] - 2;
  }

  // The source of a Mover: the opponents of one group that are lost after a move.
  struct Losers {
    Set find(ArmyList::Id id) const { return store.row(id / 2, group); }
    void remove(Set row, ArmyList::Id id, Army army, const Lane* legal, Lane* open) const {
      store.unpack(row, id % 2 == 1, army, store.armies_.groups[group],
                   [&](int lane, Lane lost) { open[lane] &= ~(legal[lane] & lost); });
    }

    const Store& store;
    std::size_t group;
  };

  // `mover` is to move. Each army is in its own frame.
  bool is_lost(ArmyList::Id mover, ArmyList::Id other) const { return is_lost(mover, other, row_of(mover, other)); }
  Set row_of(ArmyList::Id mover, ArmyList::Id other) const { return row(other / 2, armies_.group_index(mover / 2)); }

  bool is_lost(ArmyList::Id mover, ArmyList::Id other, Set set) const {
    if (set == kNoOpponent || set == kEveryOpponent) return set == kEveryOpponent;
    const Group& opponents = armies_.group_of(mover / 2);
    const auto* bytes = static_cast<const std::uint8_t*>(set);
    const std::uint32_t member = mover / 2 - opponents.first;
    const int lane = static_cast<int>((mover ^ other) % 2 * opponents.lanes / 2 + member / kLaneBits);
    const std::uint64_t mixed = load(bytes);
    if (!has(mixed, lane)) return has(load(bytes + mask_bytes(opponents)), lane);
    const auto beside = armies_.beside(armies_.all[other / 2], opponents);
    int place = 0;
    const auto skip = [&](Lane earlier) {
      for (int word = 0; word < 4; ++word) place += std::popcount(earlier[word]);
    };
    for_each_bit(mixed & (bit(lane) - 1), [&](int earlier) { skip(beside(earlier)); });
    const std::uint64_t word = member / 64 % 4;
    const Lane words{0, 1, 2, 3};
    skip(beside(lane) & ((words < word) | ((words == word) & (bit(member % 64) - 1))));
    return has(bytes[2 * mask_bytes(opponents) + place / 8], place % 8);
  }

 private:
  template <typename Word = std::uint64_t>
  static Word load(const std::uint8_t* bytes) {
    Word word;
    std::memcpy(&word, bytes, sizeof word);
    return word;
  }
  static int mask_bytes(const Group& opponents) { return (opponents.lanes + 7) / 8; }
  std::streamsize index_bytes() const { return 8 * std::ssize(index_); }

  Set row(std::uint32_t number, std::size_t opponents) const {
    const std::uint64_t tile = index_[armies_.group_index(number) * count_ + opponents];
    const std::uint64_t offset =
        tile < 2 ? tile : load<std::uint32_t>(bytes_ + tile + 4 * (number - armies_.group_of(number).first));
    if (offset < 2) return offset == 0 ? kNoOpponent : kEveryOpponent;
    return bytes_ + tile + offset;
  }

  // Returns the row's offset.
  std::uint32_t pack_row(Army army, const Group& opponents, const Lane* lost, std::uint8_t* tile, std::uint32_t& end,
                         std::array<bool, 2>& has_bit) const {
    Lanes beside;
    armies_.beside(army, opponents, beside.data());
    std::array<std::uint64_t, 2> lanes_with{};
    for (int i = 0; i < opponents.lanes; ++i) {
      lanes_with[0] |= is_empty(lost[i] ^ beside[i]) ? 0 : bit(i);
      lanes_with[1] |= is_empty(lost[i]) ? 0 : bit(i);
    }
    for (const int value : {0, 1}) has_bit[value] |= lanes_with[value] != 0;
    if (lanes_with[0] == 0 || lanes_with[1] == 0) return lanes_with[1] != 0 ? 1 : 0;

    const std::uint64_t mixed = lanes_with[0] & lanes_with[1];
    std::uint8_t* out = tile + end;
    const auto put = [&](std::uint64_t word, int bytes) { std::memcpy(out, &word, 8), out += bytes; };
    put(mixed, mask_bytes(opponents));
    put(lanes_with[1] & ~mixed, mask_bytes(opponents));
    __uint128_t pending = 0;
    int count = 0;
    for_each_bit(mixed, [&](int i) {
      for (int word = 0; word < 4; ++word) {
        pending |= __uint128_t{_pext_u64(lost[i][word], beside[i][word])} << count;
        count += std::popcount(beside[i][word]);
        if (count >= 64) put(static_cast<std::uint64_t>(pending), 8), pending >>= 64, count -= 64;
      }
    });
    put(static_cast<std::uint64_t>(pending), (count + 7) / 8);
    return std::exchange(end, static_cast<std::uint32_t>(out - tile));
  }

  // For the mirror image of a row's army, the two halves of its lanes change places.
  template <typename Visit>
  void unpack(Set row, bool is_image, Army army, const Group& opponents, Visit visit) const {
    const auto* bytes = static_cast<const std::uint8_t*>(row);
    const std::uint64_t mixed = load(bytes);
    const std::uint64_t full = load(bytes + mask_bytes(opponents));
    bytes += 2 * mask_bytes(opponents);
    Lanes beside;
    armies_.beside(army, opponents, beside.data());
    const int half = opponents.lanes / 2;
    std::uint64_t place = 0;
    for (int stored = 0; stored < 2 * half; ++stored) {
      const int image = stored < half ? stored + half : stored - half;
      const int lane = is_image ? image : stored;
      if (!has(mixed, stored)) {
        visit(lane, Lane{} - (full >> stored & 1));
        continue;
      }
      Lane lost;
      for (int word = 0; word < 4; ++word) {
        const int count = std::popcount(beside[lane][word]);
        const int shift = static_cast<int>(place % 8);
        std::uint64_t bits = load(bytes + place / 8) >> shift;
        if (count + shift > 64) bits |= std::uint64_t{bytes[place / 8 + 8]} << (64 - shift);
        lost[word] = _pdep_u64(bits, beside[lane][word]);
        place += count;
      }
      visit(lane, lost);
    }
  }

  const ArmyList& armies_;
  std::size_t count_;
  std::filesystem::path index_path_;
  // The offset of each tile, then the groups that are done, and the size of the bits.
  std::vector<std::uint64_t> index_;
  int file_;
  const std::uint8_t* bytes_;
  std::atomic<std::uint64_t> end_;
};

}  // namespace halma::sweep
