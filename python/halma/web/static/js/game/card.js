// A variant's options, in words.

import { info } from "../api.js";
import { html } from "../dom.js";
import { letter, t, translated } from "../words.js";

const STEPS = { 4: t("Step along rows and columns."), 6: t("Step in six directions."), 8: t("Step in any direction.") };

function sentences({ players, homes, options }) {
  const { directions, hops, win, teams, vacate, max_moves: most } = options;
  const pair = (_, seat) => t("{one} with {other}", { one: letter(seat), other: letter(seat + players / 2) });
  return [
    STEPS[directions],
    hops === "long"
      ? t("Or hop over a piece at any distance, to land as far behind it, and hop on if you like.")
      : t("Or hop over a neighbour, and hop on if you like."),
    win === "filled"
      ? t("You win when the opposite camp is full, and holds at least one of your pieces.")
      : t("Bring {count|your piece|all your # pieces} to the opposite camp.", { count: homes[0].length }),
    teams &&
      t("{pairs}. Both partners have to arrive.", {
        pairs: homes
          .slice(0, players / 2)
          .map(pair)
          .join(", "),
      }),
    !options.backward && t("No step or hop may go backward."),
    options.forced_jump && t("A piece at home that can hop forward over an enemy has to."),
    vacate > 0 && t("Whoever has a piece at home after {count|# move|# moves} is out.", { count: vacate }),
    options.lock_goal && t("A piece in the goal stays there."),
    options.leave_first && t("Pieces at home have to move first, and none may return."),
    options.own_points && t("No move may end in another point of the star."),
    options.equal_moves && t("If {seat} arrives first, the other side has one move to draw.", { seat: options.first }),
    options.count_at_limit &&
      t("After {count|# move|# moves} each, whoever has more pieces in the goal wins.", { count: most }),
    options.play_on && t("After the first arrival, the others play on for the places."),
  ];
}

export const rulesCard = (rules) => sentences(rules).flatMap((words) => (words ? [html("li", {}, words)] : []));

export const presetOf = (variant) => variant.split(",")[0];

export const titleOf = ({ variant, title }) =>
  translated(title ?? info.variants.find(({ name }) => name === presetOf(variant))?.title ?? variant);
