#pragma once

#include "eval/value.hpp"

// The search's tunable numbers. Values are hundredths of a move, and depths are plies.
namespace halma::search::params {

// Aspiration windows.
inline constexpr int kAspirationDepth = 4;
inline constexpr int kAspirationWindow = 25;

// Late move reductions: how much worse than the best a move has to look to be searched one ply less.
inline constexpr int kLmrGap = 40;
inline constexpr int kLmrGapUncalibrated = 30;
// In sixteenths of a ply: for each doubling of a move's place in the order, and off again on the main line.
inline constexpr int kLmrPerDoubling = 12;
inline constexpr int kLmrRelief = 8;

// Reverse futility pruning: a lead this far above beta is trusted without a search.
inline constexpr int kFutilityMargin = 40;
inline constexpr int kFutilityMarginPerPly = 20;

// Nearer the leaves, retreats are tried only in a blockade or if all else loses.
inline constexpr int kRetreatDepth = 8;
// A move that loses ground by up to this many sixteenths of a step does not count as a retreat.
inline constexpr int kSideways = 4;
// Neither of the next two prunings touches a position's first moves: that of moves which cannot hinder a rival who is
// about to win, and that of all late moves once the search has grown by this factor within one depth.
inline constexpr int kMovesAlwaysTried = 2;
inline constexpr int kMostGrowthPerDepth = 12;
inline constexpr int kLeastNodesPerDepth = 1000;

// Up to this depth and off the main line, a move is not even rated if its remembered gain falls short by this much: of
// alpha on the last ply, and before that of the highest gain, with more allowed for each further ply.
inline constexpr int kGainDepth = 5;
inline constexpr int kGainMargin = 15;
inline constexpr int kGainRange = 55;
inline constexpr int kGainRangePerPly = 40;

// A move that is searched less deep than this costs threads less to repeat than to share out.
inline constexpr int kLeastSharedDepth = 3;

inline constexpr int kHistoryBonus = 200;
// With several players, the sixteenths that count of what a line gains or loses after each round of guessed moves.
inline constexpr int kTrustInGuesses = 8;
// With several players a stalled game helps nobody.
inline constexpr int kRepetitionPenalty = 3 * eval::kMove;

// The mate search looks so many plies beyond the depth. After each depth it may use some nodes and a share of those so
// far, or as many again once the search has seen the end or has reached its last depth.
inline constexpr int kMateLookahead = 2;
inline constexpr int kMatePercent = 15;
inline constexpr int kMateLeastNodes = 300;
inline constexpr int kMateLeastNodesAtEnd = 4000;
inline constexpr int kMateLeastNodesAtLastDepth = 20'000;

// The race planner doubles its beam with each depth, up to 16,384 positions, which take about 20 MB.
inline constexpr int kMostBeamDoublings = 14;
// While other pieces are about, a plan holds only until they move, so it is not worth a wider beam than this.
inline constexpr int kBeamDoublingsInContact = 5;
// After so many moves without progress an army plans its way round the other pieces.
inline constexpr int kStallMoves = 3;

// The pieces that are held back as bait. Few rivals see a loss that is this many moves away.
inline constexpr int kBaitPieces = 4;
// For a move that keeps every piece one move from a hole, and for each of those pieces.
inline constexpr int kWayInWorth = 1200;
inline constexpr int kBaitWorth = 800;
// For each way by which the rival could come back into a hole.
inline constexpr int kEntranceCost = 500;
inline constexpr int kBaitLot = 300;
// The positions that one look at an army's finish may take.
inline constexpr int kBaitChecks = 200;

}  // namespace halma::search::params
