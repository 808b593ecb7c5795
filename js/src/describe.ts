// Plain data for programs that show a game. The core makes it, so Python and C give the same.
import * as checks from "./checks.js";
import { shared } from "./core.js";
import { Game } from "./game.js";
import { GameRecord, RecordNode } from "./record.js";
import { Rules } from "./rules.js";
import { describeRules } from "./tables.js";

/**
 * With the fields that the browser board's API has. Rules give their options, squares and camps, and a game its
 * position, legal moves and history. A record gives its tree as a flat list, and a node its move, or null for the root.
 * With no subject: the presets, the engine's levels, a review's marks and the style of the pictures.
 */
export function describe(subject?: Rules | Game | GameRecord | RecordNode): object | null {
  if (subject === undefined) return shared().json("halma_describe");
  if (subject instanceof Rules) return describeRules(String(subject));
  if (subject instanceof Game) return shared().json("halma_game_describe", subject.twin());
  if (subject instanceof GameRecord) return subject.tree().core.json("halma_record_describe", subject.tree().handle);
  return checks.instance("what is described", subject, RecordNode, "a Rules, a Game, a Record or a node").describe();
}

export interface SvgParts {
  width: number;
  height: number;
  /** The distance between neighbours. */
  pitch: number;
  /** The centre of each. */
  squares: Record<string, [number, number]>;
  /** For the rounded "x,y" of each hop, the way from its middle to the control point of its curve. */
  arches: Record<string, [number, number]>;
  /** SVG for the empty board. */
  ground: string;
  /** SVG for each seat's piece, drawn round the origin. */
  pieces: string[];
}

/** A picture of the board in parts, for a page that moves the pieces itself. */
export function svgParts(
  variant: string | Rules = "halma",
  options: { flipped?: boolean; coordinates?: boolean } = {},
): SvgParts {
  const { flipped = false, coordinates = true } = checks.options("a picture's options", options, [
    "flipped",
    "coordinates",
  ]);
  return shared().json("halma_game_describe_picture", new Game(variant).twin(), flipped ? 1 : 0, coordinates ? 1 : 0);
}
