#pragma once

#include <string_view>
#include <vector>

// Every tunable number of the search and the evaluation, with its range. They are constants, except in a build with
// HALMA_TUNE, which offers them as UGI options. Values are hundredths of a move, and depths are plies.
namespace halma::params {

struct Option {
  std::string_view name;
  int* value;
  int low;
  int high;
};
inline std::vector<Option> options;

#ifdef HALMA_TUNE
#define HALMA_PARAM(name, value, low, high) \
  inline int k##name = value;               \
  inline const bool kIsListed##name = (options.push_back({#name, &k##name, low, high}), true)
#else
#define HALMA_PARAM(name, value, low, high) inline constexpr int k##name = value
#endif
// An optional technique. docs/results.md has what each is worth.
#define HALMA_SWITCH(name) HALMA_PARAM(Use##name, 1, 0, 1)

HALMA_SWITCH(Aspiration);
HALMA_PARAM(AspirationDepth, 4, 2, 20);
HALMA_PARAM(AspirationWindow, 4, 1, 500);
HALMA_PARAM(AspirationGrowth, 3, 2, 10);

// The margins of the reductions and the pruning are sixteenths of the volatility (search/volatility.hpp). That starts
// at the first of these values, and counts no change as larger than the second.
HALMA_PARAM(FirstVolatility, 15, 1, 500);
HALMA_PARAM(LargestSurprise, 65, 1, 500);

// Late move reductions: one ply for a move that is rated this much below the best. The second is a plain value.
HALMA_SWITCH(Reductions);
HALMA_PARAM(LmrGap, 29, 5, 500);
HALMA_PARAM(LmrGapUncalibrated, 30, 5, 500);
// In sixteenths of a ply: for each doubling of a move's place in the order, and off again on the main line and off it.
HALMA_PARAM(LmrPerDoubling, 10, 0, 64);
HALMA_PARAM(LmrPvRelief, 11, 0, 64);
HALMA_PARAM(LmrRelief, 5, 0, 64);
// The gap also counts so many sixteenths of whatever the rating falls short of alpha, beyond this margin.
HALMA_SWITCH(AlphaReductions);
HALMA_PARAM(LmrShortfall, 28, 0, 100);
HALMA_PARAM(LmrAlphaMargin, 19, 0, 500);
// Where the network foretells draws, a win that it misses is rated far too low. So the place counts, more than the gap.
HALMA_PARAM(LmrGapWithDraws, 200, 5, 500);
HALMA_PARAM(LmrPerDoublingWithDraws, 20, 0, 64);

// Reverse futility pruning: a lead this far above beta is trusted without a search.
HALMA_SWITCH(Futility);
HALMA_PARAM(FutilityMargin, 11, 0, 500);
HALMA_PARAM(FutilityPerPly, 19, 0, 500);

// Outside a blockade, a move that loses more than so many sixteenths of a step is not searched. One step back has to
// be, because that is how a player waits where no step goes sideways.
HALMA_SWITCH(RetreatPruning);
HALMA_PARAM(LongestRetreat, 17, 0, 64);
// From this depth on, a node rates all its moves.
HALMA_PARAM(FullWidthDepth, 30, 1, 100);

// A move is not rated if its remembered gain falls short of alpha by the margin, or of the highest gain by the range.
HALMA_SWITCH(GainPruning);
HALMA_PARAM(GainMargin, 20, 0, 500);
HALMA_PARAM(GainMarginPerPly, 11, 0, 500);
HALMA_PARAM(GainRange, 26, 0, 500);
HALMA_PARAM(GainRangePerPly, 30, 0, 500);
// The sixteenths of a fall in a move's gain that are not yet believed.
HALMA_PARAM(GainMemory, 11, 0, 15);

// Move ordering: without a move from the table, a node first tries the last best move of its ply.
HALMA_SWITCH(Killer);

// Threads share out the moves that are searched at least this deep.
HALMA_SWITCH(MoveSharing);
HALMA_PARAM(LeastSharedDepth, 3, 1, 20);
// What an entry of the transposition table loses in depth with each later search.
HALMA_PARAM(PliesPerGeneration, 4, 0, 20);
// A short search uses only a part of the table, which stays in the cache: a cluster for so many of the nodes it
// expects.
HALMA_PARAM(NodesPerCluster, 16, 1, 1000);
HALMA_PARAM(NodesPerSecond, 15'000'000, 1, 100'000'000);
HALMA_PARAM(NodesAtDepthZero, 2000, 1, 100'000);
HALMA_PARAM(BranchingFactor, 3, 1, 10);

// A fall of more than Disaster, as when a piece is stranded, costs Reprieve less for each move that puts it off. The
// opponent may not see it.
HALMA_PARAM(Disaster, 2500, 500, 10'000);
HALMA_PARAM(Reprieve, 200, 0, 500);

// With three or more players: the sixteenths that count of what a line gains or loses after each round of guessed
// moves, and the cost of a draw, which helps nobody.
HALMA_PARAM(TrustInGuesses, 8, 1, 16);
HALMA_PARAM(DrawPenalty, 300, 0, 2000);
// The sixteenths of a team's moves to go that are its slower partner's.
HALMA_PARAM(SlowerPartner, 12, 8, 16);

// The mate search looks so many plies beyond the depth. After each depth it may use some nodes and a share of those so
// far, or as many again once the main line reaches the end or the search its last depth.
HALMA_PARAM(MateLookahead, 2, 0, 20);
HALMA_PARAM(MatePercent, 15, 0, 200);
HALMA_PARAM(MateLeastNodes, 300, 0, 100'000);
HALMA_PARAM(MateLeastNodesAtEnd, 4000, 0, 100'000);
HALMA_PARAM(MateLeastNodesAtLastDepth, 20'000, 0, 1'000'000);
// Its move ordering: a move that has decided positions lately counts as gaining up to so many sixteenths of a step.
HALMA_PARAM(MateHistoryWeight, 128, 0, 1000);

// The race planner doubles its beam with each depth. 16,384 positions take about 20 MB. While other pieces are about,
// a plan holds only until they move, so it gets a narrower beam.
HALMA_SWITCH(RacePlans);
HALMA_PARAM(MostBeamDoublings, 14, 0, 16);
HALMA_PARAM(BeamDoublingsInContact, 5, 0, 16);
// The opponent's plan is so many doublings behind.
HALMA_PARAM(OpponentsPlanLag, 3, 0, 16);
// With so few pieces outside its goal, even a weak level plans its race and misjudges nothing.
HALMA_PARAM(LastPieces, 2, 0, 25);
// The cost of leaving a plan, and of each step out of home that a plan puts off before a deadline.
HALMA_PARAM(OffPlanCost, 100, 0, 500);
HALMA_PARAM(PlanDelayCost, 200, 0, 1000);

// Under vacate: the cost of each step out of home that leaves fewer moves to spare than the margin.
HALMA_SWITCH(DeadlineRisk);
HALMA_PARAM(LateStepCost, 300, 0, 2000);
HALMA_PARAM(LeastDeadlineMargin, 3, 0, 20);
// The margin grows by so many tenths of a move with each percent of the board that the opponents take up beyond Roomy.
HALMA_PARAM(DeadlineMarginTenths, 6, 0, 20);
HALMA_PARAM(RoomyPercent, 8, 0, 50);

// The cost of a piece that can never arrive, and of each piece that has to make way for an intruder in the goal.
HALMA_SWITCH(Blockades);
HALMA_PARAM(StrandedCost, 4000, 0, 10'000);
HALMA_PARAM(WallCost, 600, 0, 4000);
// An intruder is the more of a risk with each of the last holes that is filled.
HALMA_PARAM(LastHoles, 6, 0, 25);
HALMA_PARAM(IntruderCost, 40, 0, 500);
// What is left of a lead that a blockade has made worthless. It is not zero, so that the leader goes on trying.
HALMA_PARAM(DrawishLead, 10, 0, 100);

// The cost of an intruder who enters a goal that was clear, and of the engine's own piece in a goal that lacks only so
// many squares.
HALMA_SWITCH(Spoiling);
HALMA_PARAM(ReturnCost, 600, 0, 10'000);
HALMA_PARAM(StayCost, 4000, 0, 10'000);
HALMA_PARAM(HolesToDeny, 4, 0, 25);

// A siege: half of an army is within this percentage of the board's size of its goal, and an intruder's army is so many
// steps behind it.
HALMA_SWITCH(Sieges);
HALMA_PARAM(SiegeReach, 25, 0, 100);
HALMA_PARAM(SiegeGap, 16, 0, 500);
// For each step by which a piece in the goal stands in front of the deepest intruder.
HALMA_PARAM(CrowdingCost, 30, 0, 500);
// For an intruder with no move toward its own goal. With n of them it costs an (n + 1)th.
HALMA_PARAM(NoExitCost, 300, 0, 2000);

// A narrow win is worth more than a lead of its size, which may yet be lost. It gains this, less half of its margin.
HALMA_PARAM(NarrowWinBonus, 100, 0, 1000);
// What a win adds to the lead if it comes by a deadline or by the count at the move limit.
HALMA_PARAM(ForfeitBonus, 4000, 0, 10'000);

// The handcrafted evaluation: the cost of each hole in the goal and, for the last few, of each step to it.
HALMA_PARAM(HoleCost, 10, 0, 100);
HALMA_PARAM(FewHoles, 3, 0, 25);
HALMA_PARAM(StepToHoleCost, 8, 0, 100);
HALMA_PARAM(MostStepsToHole, 5, 1, 16);

// The lead at which the odds are e to 1, in ten-thousandths of a move. bench/expectation.py checks it against games.
HALMA_PARAM(LeastSpread, 800, 1, 10'000);
HALMA_PARAM(SpreadPerMoveLeft, 74, 0, 1000);

// Sharing out a clock: the sixteenths of a step that a move gains over a game, and the moves to allow for beyond that.
HALMA_PARAM(GainPerMove, 56, 8, 160);
HALMA_PARAM(SpareMoves, 10, 1, 100);
// In percent of a move's share: when the last depth begins, and when the search is stopped.
HALMA_PARAM(SoftTime, 60, 10, 200);
HALMA_PARAM(HardTime, 250, 100, 1000);
// In percent of the soft time: it is stretched while the best move changes, and less with each depth that confirms it.
HALMA_PARAM(MostStretch, 170, 100, 400);
HALMA_PARAM(StretchPerDepth, 25, 0, 100);
HALMA_PARAM(LeastStretch, 50, 10, 100);

// The levels below full strength search so many plies, and misjudge each move by up to so much.
#define HALMA_LEVEL(level, depth, noise)          \
  HALMA_PARAM(Level##level##Depth, depth, 1, 20); \
  HALMA_PARAM(Level##level##Noise, noise, 0, 2000)
HALMA_LEVEL(1, 1, 1000);
HALMA_LEVEL(2, 1, 480);
HALMA_LEVEL(3, 1, 270);
HALMA_LEVEL(4, 1, 140);
HALMA_LEVEL(5, 1, 45);
HALMA_LEVEL(6, 2, 20);
HALMA_LEVEL(7, 3, 5);
HALMA_LEVEL(8, 5, 2);
HALMA_LEVEL(9, 7, 1);
HALMA_PARAM(FirstLevelWithPlans, 7, 1, 10);
// With fewer than Hurry moves to spare before a deadline, a level moves only the pieces at home. With fewer than Tight
// it needs hops and free exits, which take a deeper search to prepare.
HALMA_PARAM(Hurry, 10, 0, 50);
HALMA_PARAM(Tight, 4, 0, 50);
HALMA_PARAM(DepthForHops, 7, 1, 20);
HALMA_PARAM(IdleMovesWhenStuck, 3, 1, 16);

}  // namespace halma::params
