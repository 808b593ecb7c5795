// A variant's options, in words.

import { info } from "../api.js";
import { html } from "../dom.js";
import { counted, letter } from "../words.js";

const DIRECTIONS = { 4: "along ranks and files", 6: "in six directions", 8: "in any direction" };

function sentences({ players, homes, options }) {
  const { directions, hops, win, teams, vacate, max_moves: most } = options;
  const hop = hops === "long" ? "over one at any distance, to land as far behind it" : "over a neighbour";
  const pairs = homes.slice(0, players / 2).map((_, seat) => `${letter(seat)} with ${letter(seat + players / 2)}`);
  return [
    `Step ${DIRECTIONS[directions]}, or hop ${hop}, and hop on if you like.`,
    win === "filled"
      ? "You win when the opposite camp is full, and holds at least one of your pieces."
      : `Bring ${homes[0].length > 1 ? "all " : ""}your ${counted(homes[0].length, "piece")} to the opposite camp.`,
    teams && `${pairs.join(", ")}. Both partners have to arrive.`,
    !options.backward && "No step or hop may go backward.",
    options.forced_jump && "A piece at home that can hop forward over an enemy has to.",
    vacate > 0 && `Whoever has a piece at home after ${vacate} moves is out.`,
    options.lock_goal && "A piece in the goal stays there.",
    options.leave_first && "Pieces at home have to move first, and none may return.",
    options.own_points && "No move may end in another point of the star.",
    options.equal_moves && `If ${options.first} arrives first, the other side has one move to draw.`,
    options.count_at_limit && `After ${most} moves each, whoever has more pieces in the goal wins.`,
    options.play_on && "After the first arrival, the others play on for the places.",
  ];
}

export const rulesCard = (rules) => sentences(rules).flatMap((words) => (words ? [html("li", {}, words)] : []));

export const titleOf = ({ variant, title }) =>
  title ?? info.variants.find(({ name }) => name === variant.split(",")[0])?.title ?? variant;
