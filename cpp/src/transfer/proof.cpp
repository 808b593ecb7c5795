#include "transfer/proof.hpp"

#include <algorithm>
#include <bit>
#include <new>
#include <stdexcept>

#include "halma/symmetry.hpp"
#include "transfer/depth_table.hpp"

namespace halma::transfer {
namespace {

// Packs armies, so that mirror images are stored once if both ends of the transfer are symmetric.
template <int kWords>
class Packer {
 public:
  using Army = PackedArmy<kWords>;

  // An army and its reflection, which a move updates together.
  struct Images {
    Army plain;
    Army reflected;

    Images operator^(const Images& other) const { return {plain ^ other.plain, reflected ^ other.reflected}; }
    const Army& least() const { return reflected < plain ? reflected : plain; }
  };

  Packer(const race::Race& race, const Planes& start) : squares_(race.rules().geometry().squares()) {
    const Symmetry mirror = Symmetry::mirror(race.rules().geometry(), {start, race.target()});
    for (std::size_t i = 0; i < squares_.size(); ++i) images_[squares_[i]].plain.words[i / 64] = 1ULL << (i % 64);
    for (const Square square : squares_) images_[square].reflected = images_[mirror(square)].plain;
  }

  Images pack(const Planes& army) const {
    Images images;
    for (const Square square : army) images = images ^ images_[square];
    return images;
  }
  Images after(const Images& army, Square from, Square to) const { return army ^ images_[from] ^ images_[to]; }
  Planes unpack(const Army& packed) const {
    Planes army;
    for (int word = 0; word < kWords; ++word)
      for (std::uint64_t bits = packed.words[word]; bits != 0; bits &= bits - 1)
        army.add(squares_[64 * word + std::countr_zero(bits)]);
    return army;
  }

 private:
  const std::vector<Square>& squares_;
  std::array<Images, kSquareSlots> images_{};
};

// The search from the goal runs forward too, on the board turned half round. From the start position it would repeat
// the search from the start, so one tree then serves as both.
template <int kWords>
class TwoWayProof final : public Proof {
 public:
  TwoWayProof(const race::Race& race, const Planes& army, BestLine& best, std::size_t max_bytes)
      : best_(best),
        max_bytes_(max_bytes),
        turn_(Symmetry::half_turn(race.rules().geometry())),
        packer_(race, army),
        // The search from the goal can tell neither what these rules allow in reverse, nor a move's number.
        // And it never ends a move in a foreign point, so it would miss a start that has a piece there.
        reversible_(!race.rules().options().lock_goal && !race.rules().options().leave_first &&
                    race.moves_to_vacate() >= best.length() && !(army & race.rules().foreign_points(0)).any()),
        one_tree_(reversible_ && army == race.rules().home(0)),
        forward_{race},
        backward_{race::Race(race.rules(), turn_(army))} {
    plant(forward_, army);
    plant(backward_, race.rules().home(0));
  }

  bool advance(std::uint64_t nodes, const race::Stop& stop) override {
    credit_ += static_cast<std::int64_t>(nodes);
    try {
      while (credit_ > 0 && !best_.is_proved()) {
        if (next_shard_ == 0 && !begin_depth()) return false;
        max_moves_ = best_.length() - 1;
        for (const Army& army : growing_->table.armies_at(growing_->depth, next_shard_)) {
          expand(army);
          if (bytes() > max_bytes_) return false;
          if (--credit_ % kNodesBetweenStops == 0 && stop()) return false;
        }
        if (++next_shard_ == Table::kShards) end_depth();
      }
    } catch (const std::bad_alloc&) {
      return false;
    }
    return !best_.is_proved();
  }

 private:
  using Army = PackedArmy<kWords>;
  using Table = DepthTable<kWords>;
  static constexpr int kNodesBetweenStops = 256;

  // Every army within `depth` moves of the root that a line shorter than the best could pass through.
  struct Tree {
    race::Race race;
    Table table{};
    int depth = 0;
    std::size_t deepest = 1;  // how many armies are at `depth`
    double growth = 1;
  };

  struct Child {
    Army army;
    std::uint64_t hash;
    Move move;
  };

  void plant(Tree& tree, const Planes& root) {
    const Army army = packer_.pack(root).least();
    tree.table.insert(army, army.hash(), 0);
  }

  std::size_t bytes() const { return forward_.table.bytes() + backward_.table.bytes(); }
  const Tree& opposite() const { return one_tree_ || growing_ == &backward_ ? forward_ : backward_; }
  // The children of the growing tree meet the opposite one in lines of this length.
  int meeting_length() const { return growing_->depth + 1 + opposite().depth; }
  bool needs_children() const { return max_moves_ > meeting_length(); }

  // False if the next depth is not worth starting, because it would not fit.
  bool begin_depth() {
    growing_ = reversible_ && !one_tree_ && backward_.deepest < forward_.deepest ? &backward_ : &forward_;
    max_moves_ = best_.length() - 1;
    added_ = 0;
    if (growing_->depth == Table::kMaxDepth) return false;
    // Growth slows as the bound starts to cut, so only half of it is counted on.
    const double expected = static_cast<double>(growing_->deepest * sizeof(Army)) * growing_->growth / 2;
    return !needs_children() || static_cast<double>(bytes()) + expected < static_cast<double>(max_bytes_);
  }

  void end_depth() {
    const bool stored = needs_children();
    best_.raise_bound(stored && added_ == 0 ? race::kNever : meeting_length() + (stored && one_tree_ ? 2 : 1));
    growing_->growth = static_cast<double>(added_) / static_cast<double>(growing_->deepest);
    growing_->deepest = added_;
    ++growing_->depth;
    next_shard_ = 0;
  }

  void expand(const Army& packed) {
    const race::Race& race = growing_->race;
    const int depth = growing_->depth + 1;
    const int moves_left = max_moves_ - depth;
    const Planes army = packer_.unpack(packed);
    const int slack = moves_left - race.lower_bound(army);
    if (slack < -1) return;  // the best line has got shorter since this army was stored
    const bool store = needs_children();
    const auto images = packer_.pack(store ? army : turn_(army));
    const Table& table = store ? growing_->table : opposite().table;

    // All the slots are fetched before any is read, since waiting for memory is most of the work.
    children_.clear();
    for (const Move move : race.moves(army)) {
      const Planes next = after(army, move);
      if (!race.can_vacate(next, depth) || (slack < 1 && race.lower_bound(next) > moves_left)) continue;
      const Move seen = store ? move : Move{turn_(move.from), turn_(move.to)};
      const Army child = packer_.after(images, seen.from, seen.to).least();
      children_.push_back({child, child.hash(), move});
      table.prefetch(children_.back().hash);
    }
    if (store) store_children(army, depth);
    for (const Child& child : children_)
      if (const auto rest = opposite().table.depth(child.army, child.hash); rest && depth + *rest <= max_moves_)
        offer_line(army, child.move, *rest);
  }

  // Leaves only the new children, turned half round as the opposite tree would hold them.
  void store_children(const Planes& parent, int depth) {
    std::erase_if(children_,
                  [&](const Child& child) { return !growing_->table.insert(child.army, child.hash, depth); });
    added_ += children_.size();
    const auto turned = packer_.pack(turn_(parent));
    for (Child& child : children_) {
      child.army = packer_.after(turned, turn_(child.move.from), turn_(child.move.to)).least();
      child.hash = child.army.hash();
      opposite().table.prefetch(child.hash);
    }
  }

  void offer_line(const Planes& parent, Move move, int rest) {
    std::vector<Move> line = line_to(*growing_, parent, growing_->depth);
    line.push_back(move);
    const std::vector<Move> ending = reversed(line_to(opposite(), turn_(after(parent, move)), rest));
    line.insert(line.end(), ending.begin(), ending.end());
    best_.offer(growing_ == &forward_ ? line : reversed(line));
    max_moves_ = best_.length() - 1;
  }

  std::vector<Move> reversed(std::vector<Move> line) const {
    std::ranges::reverse(line);
    for (Move& move : line) move = {turn_(move.to), turn_(move.from)};
    return line;
  }

  std::vector<Move> line_to(const Tree& tree, Planes army, int depth) const {
    std::vector<Move> line(depth);
    while (depth-- > 0) {
      line[depth] = last_move(tree, army, depth);
      army = after(army, line[depth]);
    }
    return line;
  }

  // A move that leads to the army from one at `depth`. Finding it again costs less than storing it.
  Move last_move(const Tree& tree, const Planes& army, int depth) const {
    const Planes empty = tree.race.rules().geometry().board() - army;
    for (const Square to : army) {
      for (const Square from : empty) {
        const Planes before = after(army, {from, to});
        const Army packed = packer_.pack(before).least();
        if (tree.table.depth(packed, packed.hash()) == depth && tree.race.moves(before).contains({from, to}))
          return {from, to};
      }
    }
    throw std::logic_error("a stored army has no parent");
  }

  BestLine& best_;
  std::size_t max_bytes_;
  Symmetry turn_;
  Packer<kWords> packer_;
  bool reversible_;
  bool one_tree_;
  Tree forward_;
  Tree backward_;
  Tree* growing_ = &forward_;
  int next_shard_ = 0;
  int max_moves_ = race::kNever;
  std::size_t added_ = 0;
  std::int64_t credit_ = 0;
  std::vector<Child> children_;
};

}  // namespace

std::unique_ptr<Proof> Proof::make(const race::Race& race, const Planes& army, BestLine& best, std::size_t max_bytes) {
  if (race.rules().geometry().board().count() <= PackedArmy<2>::kSquares)
    return std::make_unique<TwoWayProof<2>>(race, army, best, max_bytes);
  return std::make_unique<TwoWayProof<5>>(race, army, best, max_bytes);
}

}  // namespace halma::transfer
