// The look of the board. It is a string so that it needs neither a request nor a bundler's loader. Each --halma-*
// variable is listed in docs/board.md. The pale colours are those of the core's pictures, whose parts have a data-part.

const SEATS = ["#e2620e", "#145fb0", "#f7d93b", "#66c6ee", "#7d1f45", "#fafafa"];

const seats = SEATS.map(
  (colour, seat) =>
    `.seat-${seat}, [data-part~=seat-${seat}] { --seat: var(--halma-seat-${"abcdef"[seat]}, ${colour}) }`,
);

export const STYLE = `
:host { display: block }
:host([hidden]), [hidden] { display: none }
.frame {
  --paper: var(--halma-background, light-dark(#faf6ec, #2c2824));
  --light: var(--halma-light-square, light-dark(#f1e6cd, #4e463c));
  --dark: var(--halma-dark-square, light-dark(#e3d3b0, #433c34));
  --edge: var(--halma-edge, light-dark(#a48d63, #7a6d58));
  --faint: var(--halma-text, light-dark(#6b5d45, #c9bda6));
  --accent: var(--halma-accent, light-dark(#00694f, #5fd0ae));
  --alarm: light-dark(#c22a1d, #ff8577);
  --shade: light-dark(#000, #fff);
}
${seats.join("\n")}
[class*=seat], [data-part*=seat] { --rim: color-mix(in srgb, var(--seat), var(--shade) 42%) }
.board {
  border-radius: var(--halma-radius, 12px); background: var(--paper); box-shadow: 0 1px 6px #0003;
  touch-action: manipulation; -webkit-user-select: none; user-select: none; -webkit-tap-highlight-color: transparent;
}
:focus-visible { outline: 3px solid var(--accent); outline-offset: 1px }
svg { display: block; width: 100%; direction: ltr; text-anchor: middle; stroke-linecap: round; stroke-linejoin: round }
.zoomed { overflow: auto; aspect-ratio: var(--shape) }
.zoomed svg { width: 190% }
/* A finger's events go to what it first touched, and pieces are moved about in the tree. */
.board * { pointer-events: none }
[data-over=piece] { cursor: grab }
[data-over=target] { cursor: pointer }
.spoken { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%) }

[data-part=chequers] > :first-child, [data-part=plate] > :first-child { stroke: var(--edge) }
[data-part=chequers] > :nth-child(2) { fill: var(--light) }
[data-part=chequers] > :last-child { fill: var(--dark) }
[data-part=plate] > :last-child { stroke: var(--light) }
[data-part=holes] > g { fill: var(--halma-hole, light-dark(#cdb98f, #1f1c19)); stroke: var(--edge) }
[data-part*=seat] {
  --tint: color-mix(in srgb, var(--seat), light-dark(#fff, #433c34) 58%);
  --paint: color-mix(in srgb, var(--light), var(--tint) var(--share, 90%));
}
[data-part~=goal] { --share: 45% }
[data-part=chequers] ~ [data-part*=seat] > :first-child { fill: var(--tint) }
[data-part=chequers] ~ [data-part*=seat] > :last-child { stroke: var(--rim) }
[data-part=plate] ~ [data-part*=seat] > :first-child { stroke: color-mix(in srgb, var(--paint), light-dark(#2b2622, #fff) 20%) }
[data-part=plate] ~ [data-part*=seat] > :last-child { stroke: var(--paint) }
[data-part=coordinates] > g { fill: var(--faint); visibility: var(--halma-coordinates, visible) }
[data-part=names] > g { fill: var(--faint); visibility: var(--halma-coordinates, hidden) }
.piece circle:nth-child(2) { fill: var(--seat); stroke: var(--rim) }
.piece circle:nth-child(3) { fill: color-mix(in srgb, var(--seat), #fff 20%) }

.glow { fill: var(--halma-last-move, light-dark(#ffffffa6, #ffffff1f)) }
.chain { color: var(--accent); fill: currentColor }
.chain path, .hurdle { fill: none; stroke: currentColor; stroke-width: 3.5 }
.chain .halo { stroke: var(--paper); stroke-width: 6.5; opacity: 0.8 }
.hurdle { stroke-width: 2.4; stroke-dasharray: 3 5 }
.chain.played { color: var(--rim); opacity: 0.85 }
.chain.played path { stroke-width: 2.4 }
.chain.advice { color: light-dark(#7a35c9, #c9a2ff) }
.chain.advice path:not(.halo) { stroke-dasharray: 7 6 }
svg > :is(.better, .straight) > * { color: var(--halma-arrow, light-dark(#0a8f4d, #5ee09a)) }
svg > .better > circle { fill: none; stroke: currentColor; stroke-width: 3.5 }
.chain.forced { color: var(--alarm) }
.picked, .risk, .cursor { fill: none; stroke: var(--accent); stroke-width: 3 }
.risk { stroke: var(--alarm); stroke-dasharray: 6 5 }
.cursor { stroke: var(--shade); stroke-dasharray: 5 6 }
.board:not(:focus-visible) .cursor { display: none }
.target circle { fill: var(--accent) }
.draw circle { fill: var(--faint) }
.loss circle { fill: var(--alarm) }
.target text, .badge text { fill: light-dark(#fff, #10261f); font-size: 13px; font-weight: 700 }
.badge circle { fill: var(--accent); stroke: var(--paper); stroke-width: 1.5 }
.badge .inaccuracy { fill: light-dark(#1c6fa8, #7cc4f5) }
.badge .mistake { fill: light-dark(#a35f00, #f3b04a) }
.badge .blunder { fill: var(--alarm) }
`;
