"use strict";

const SEARCH_MILLISECONDS = 1500;

/**
 * Whether some solution holds this legal position: true, false, or undefined if time ran out.
 *
 * A slot is a cell, or a label in a group; a move takes several, and no two moves take the same.
 * The search branches on the requirement with the fewest ways left, counting those that have
 * often failed as fewer, and starts again now and then. So it soon works where the trouble is.
 */
function isExtendable(rules, position, milliseconds = SEARCH_MILLISECONDS) {
  const slot = (ways, isRequired) => ({ ways, isRequired, left: ways.length, failures: 1 });
  const labels = Array.from({ length: rules.side }, (_, index) => index + 1);
  const slots = [
    ...rules.cells.map((_, cell) => slot(labels.map((label) => rules.move(cell, label)), true)),
    ...rules.groups.flatMap(({ cells }) =>
      labels.map((x) => slot(cells.map((cell) => rules.move(cell, x)), cells.length === rules.side)),
    ),
  ];
  const requirements = slots.filter(({ isRequired }) => isRequired);
  const slotsOf = rules.moves.map(() => []);
  for (const slot of slots) for (const move of slot.ways) slotsOf[move].push(slot);
  const isBarred = new Uint8Array(rules.moves.length);

  /** Make the move, and return a function that takes it back. */
  function make(move) {
    const barred = [];
    const set = (other, bar) => {
      isBarred[other] = bar;
      for (const slot of slotsOf[other]) slot.left += bar ? -1 : 1;
    };
    for (const slot of slotsOf[move]) {
      slot.isTaken = true;
      for (const other of slot.ways) if (!isBarred[other] && barred.push(other)) set(other, 1);
    }
    return () => {
      for (const slot of slotsOf[move]) slot.isTaken = false;
      for (const other of barred) set(other, 0);
    };
  }

  const deadline = performance.now() + milliseconds;
  let failuresLeft;
  function search() {
    let best;
    let least = Infinity;
    for (const slot of requirements) {
      const score = slot.left < 2 ? slot.left - 2 : slot.left / slot.failures;
      if (!slot.isTaken && score < least) [best, least] = [slot, score];
    }
    if (!best) return true;
    if (failuresLeft < 0 || performance.now() > deadline) return undefined;
    if (!best.left) [best.failures, failuresLeft] = [best.failures + 1, failuresLeft - 1];
    for (const move of best.ways.filter((way) => !isBarred[way])) {
      const takeBack = make(move);
      const answer = search();
      takeBack();
      if (answer !== false) return answer;
    }
    return false;
  }

  position.forEach(make);
  for (let allowance = 50; performance.now() < deadline; allowance *= 1.3) {
    failuresLeft = allowance;
    const answer = search();
    if (answer !== undefined) return answer;
  }
  return undefined;
}

/** An unextendable position, less the moves that a short search shows it does not need. */
function shrunk(rules, position) {
  return position.reduce((core, move) => {
    const rest = core.filter((other) => other !== move);
    const share = SEARCH_MILLISECONDS / position.length;
    return isExtendable(rules, rest, share) === false ? rest : core;
  }, position);
}
