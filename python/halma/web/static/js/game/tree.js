// A game's moves, as a list of nodes. Node 0 is the first position, every other has a `move` and an earlier `parent`,
// and a parent's first child goes on with its line. A node may have a `comment`, a `mark`, the `clock` after it, the
// review's `judgement`, `accuracy`, `error_rate` and `level`, and the `result` that was declared there. No function
// here changes the list that it is given.

const known = new WeakMap();

/** By node. */
export function childrenOf(tree) {
  if (!known.has(tree)) {
    const children = tree.map(() => []);
    for (let node = 1; node < tree.length; node++) {
      if (!(tree[node].parent < node)) throw new Error("its moves are damaged");
      children[tree[node].parent].push(node);
    }
    known.set(tree, children);
  }
  return known.get(tree);
}

/** The nodes from the first move down to this one. */
export function lineTo(tree, node) {
  const line = [];
  for (let at = node; at > 0; at = tree[at].parent) line.push(at);
  return line.reverse();
}

/** Where the node's line ends. From the root, that is the game itself. */
export function endOf(tree, node = 0) {
  const children = childrenOf(tree);
  let at = node;
  while (children[at].length) [at] = children[at];
  return at;
}

export const mainLine = (tree) => lineTo(tree, endOf(tree));

export const siblingsOf = (tree, node) => (node ? childrenOf(tree)[tree[node].parent] : [0]);

/** The first move of the innermost variation that holds the node; nothing on the main line. */
export const variationOf = (tree, node) => lineTo(tree, node).findLast((at) => siblingsOf(tree, at)[0] !== at);

export const amended = (tree, node, fields) => tree.with(node, { ...tree[node], ...fields });

/** This, `promoted`, `without` and `merged` give `{ tree, at }`, since they may number the nodes anew. */
export function added(tree, parent, move) {
  const at = childrenOf(tree)[parent].find((child) => tree[child].move === move);
  return at ? { tree, at } : { tree: [...tree, { parent, move }], at: tree.length };
}

/** Line by line, which the back end also walks fastest. `order` has the old numbers. */
function renumbered(tree, children, from = 0) {
  const [order, nodes] = [[], []];
  for (const waiting = [[from]]; waiting.length; ) {
    const [old, parent] = waiting.pop();
    waiting.push(...children[old].map((child) => [child, order.length]).reverse());
    order.push(old);
    nodes.push({ ...tree[old], parent });
  }
  return { order, nodes };
}

function rebuilt(tree, at, parent, itsChildren) {
  const { order, nodes } = renumbered(tree, childrenOf(tree).with(parent, itsChildren));
  return { tree: nodes, at: order.indexOf(at) };
}

const othersThan = (tree, node) => siblingsOf(tree, node).filter((other) => other !== node);

export function promoted(tree, at) {
  const first = variationOf(tree, at);
  return first ? rebuilt(tree, at, tree[first].parent, [first, ...othersThan(tree, first)]) : { tree, at };
}

export const without = (tree, node) => rebuilt(tree, tree[node].parent, tree[node].parent, othersThan(tree, node));

/** The nodes along these moves, as far as the tree has them. */
export function along(tree, moves) {
  const line = [0];
  for (const move of moves) {
    const next = childrenOf(tree)[line.at(-1)].find((child) => tree[child].move === move);
    if (!next) break;
    line.push(next);
  }
  return line;
}

/** A tree of the bare moves up to the node, which has these `notes`, or else its own and all that follows it. */
export function excerpt(tree, node, notes) {
  const way = [{}, ...lineTo(tree, node).map((at, parent) => ({ parent, move: tree[at].move }))];
  const head = way.length - 1;
  if (notes) return amended(way, head, notes);
  const { nodes } = renumbered(tree, childrenOf(tree), node);
  return [...way.slice(0, head), ...nodes.map((one) => ({ ...one, parent: head + (one.parent ?? -1) }))];
}

function joined(first, second, separator) {
  if (!first || !second || first.includes(second)) return first || second;
  return second.includes(first) ? second : `${first}${separator}${second}`;
}

/** All the moves and words of both. Node `head` of the other is then `at`, and if it is new, child number `place`. */
export function merged(tree, other, head = 0, place = null) {
  const nodes = [...tree];
  const numbers = new Map(tree.map(({ parent, move }, node) => [`${parent} ${move}`, node]).reverse());
  const places = [];
  for (const node of other) {
    const parent = places[node.parent];
    const number = places.length ? (numbers.get(`${parent} ${node.move}`) ?? nodes.length) : 0;
    const own = Object.fromEntries(Object.entries(nodes[number] ?? {}).filter(([, value]) => value != null));
    const words = { comment: joined(node.comment, own.comment, "\n"), mark: joined(node.mark, own.mark, " ") };
    nodes[number] = { ...node, ...own, ...words, parent };
    places.push(number);
  }
  const at = places[head];
  if (at < tree.length || place === null) return { tree: nodes, at };
  return rebuilt(nodes, at, nodes[at].parent, othersThan(nodes, at).toSpliced(place, 0, at));
}

/** As the back end takes it. */
export function bare(tree) {
  const { nodes } = renumbered(tree, childrenOf(tree));
  return nodes.map(({ parent, move, comment, mark, clock }) => ({ parent, move, comment, mark, clock }));
}
