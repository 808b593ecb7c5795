// A game's moves, as a list of nodes. Node 0 is the first position, every other has a `move` and an earlier `parent`,
// and a parent's first child goes on with its line. A node may have a `comment`, a `mark`, the review's `judgement`,
// `accuracy`, `error_rate` and `level`, and the `result` that was declared there. No function here changes the list that
// it is given.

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

/** This, `promoted` and `without` give `{ tree, at }`, since they may number the nodes anew. */
export function added(tree, parent, move) {
  const at = childrenOf(tree)[parent].find((child) => tree[child].move === move);
  return at ? { tree, at } : { tree: [...tree, { parent, move }], at: tree.length };
}

function rebuilt(tree, at, parent, itsChildren) {
  const children = childrenOf(tree).with(parent, itsChildren);
  const [order, nodes] = [[0], [tree[0]]];
  for (const [number, old] of order.entries()) {
    order.push(...children[old]);
    nodes.push(...children[old].map((child) => ({ ...tree[child], parent: number })));
  }
  return { tree: nodes, at: order.indexOf(at) };
}

const othersThan = (tree, node) => siblingsOf(tree, node).filter((other) => other !== node);

export function promoted(tree, at) {
  const first = variationOf(tree, at);
  return first ? rebuilt(tree, at, tree[first].parent, [first, ...othersThan(tree, first)]) : { tree, at };
}

export const without = (tree, node) => rebuilt(tree, tree[node].parent, tree[node].parent, othersThan(tree, node));

/** All the moves of both, in the order of the first. Where both have a node, the second's notes hold. */
export function merged(tree, other) {
  const nodes = [other[0], ...tree.slice(1)];
  const numbers = new Map(tree.map(({ parent, move }, node) => [`${parent} ${move}`, node]));
  const places = [0];
  for (const node of other.slice(1)) {
    const parent = places[node.parent];
    places.push(numbers.get(`${parent} ${node.move}`) ?? nodes.length);
    nodes[places.at(-1)] = { ...node, parent };
  }
  return nodes;
}

/** As the back end takes it. */
export const bare = (tree) => tree.map(({ parent, move, comment, mark }) => ({ parent, move, comment, mark }));
