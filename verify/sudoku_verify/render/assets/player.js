"use strict";

/** Let the reader play Solver's moves on the board in this section. */
function play(section) {
  const data = JSON.parse(section.querySelector("script").textContent);
  const games = [Game.from(data)];
  const { rules } = games[0];
  const squares = [...section.querySelectorAll(".squares button")];
  const labels = [...section.querySelectorAll(".labels button")];
  const [status, log, undo, restart] = [".status", ".log", ".undo", ".restart"].map((name) =>
    section.querySelector(name),
  );
  const counted = (count) => `${count} move${count === 1 ? "" : "s"}`;
  const endingOf = remembered((game) => game.ending);
  let chosen = 0;

  function news(game) {
    const made = game.log.filter(({ by }) => by === "spoiler").length;
    const last = game.log.at(-1);
    const replies = game.replies.map(rules.name).join(", then ");
    const reply = replies && `Spoiler plays ${replies}. `;
    if (game.isExtendable === false) {
      const how = last?.by === "solver" ? `Your ${rules.name(last.move)} spoils the grid. ` : reply;
      return `${how}Spoiler has won, in ${counted(made)} of his own. ${endingOf(game).reason}`;
    }
    const outlook = game.isExtendable
      ? "The grid can still be finished, but"
      : "You may have lost already: this page could not tell whether a solution is left. In any case";
    return `${reply}${outlook} Spoiler needs at most ${counted(data.moves - made)} more. Your move.`;
  }

  function draw(message, barrier) {
    const game = games.at(-1);
    const held = new Map(game.position.map((move) => [rules.cell(move), move]));
    const isLost = game.isExtendable === false;
    const ringed = isLost ? endingOf(game).cells : [];
    squares.forEach((square, cell) => {
      const move = held.get(cell);
      const filled = move !== undefined;
      const by = filled ? (game.log.find((entry) => entry.move === move)?.by ?? "clue") : "empty";
      square.textContent = filled ? rules.symbol(move) : "";
      square.ariaLabel = `${filled ? rules.name(move) : rules.names[cell]}, ${by}`;
      square.className = by;
      square.classList.toggle("new", filled && move === game.log.at(-1)?.move);
      square.classList.toggle("focus", ringed.includes(cell));
      square.classList.toggle("clash", filled && move === barrier);
    });
    log.replaceChildren(
      ...game.log.map(({ by, move }) => {
        const textContent = `${by === "solver" ? "You" : "Spoiler"}: ${rules.name(move)}`;
        return Object.assign(document.createElement("li"), { textContent });
      }),
    );
    undo.ariaDisabled = restart.ariaDisabled = String(games.length === 1);
    status.textContent = message ?? news(game);
    status.classList.toggle("lost", isLost);
    choose(chosen);
  }

  function choose(cell) {
    chosen = cell;
    const extra = rules.groupsOf[cell].filter((group) => group.isExtra);
    const peers = new Set(extra.flatMap((group) => group.cells));
    squares.forEach((square, index) => {
      square.tabIndex = index === cell ? 0 : -1;
      square.classList.toggle("peer", index !== cell && peers.has(index));
    });
    labels.forEach((button, index) => {
      const barred = !games.at(-1).allows(rules.move(cell, index + 1));
      button.classList.toggle("barred", barred);
      button.ariaLabel = `${rules.symbols[index]} in ${rules.names[cell]}${barred ? ", illegal" : ""}`;
    });
  }

  function attempt(label, preventScroll) {
    const game = games.at(-1);
    const move = rules.move(chosen, label);
    const barrier = rules.barrier(game.position, move);
    squares[chosen].focus({ preventScroll });
    // A double click, or a key held down, asks for the same move again.
    if (move === game.log.findLast(({ by }) => by === "solver")?.move) return draw();
    if (game.isExtendable === false) return draw(`${news(game)} Undo to try another move.`);
    if (barrier === undefined) {
      games.push(game.after(move, isExtendable(rules, [...game.position, move]) === false));
      return draw();
    }
    const holder = rules.cell(barrier) === chosen ? "the cell" : rules.sharedGroup(barrier, move);
    draw(`${rules.name(move)} is illegal: ${holder} already holds ${rules.name(barrier)}.`, barrier);
  }

  function goBackTo(length) {
    games.length = Math.max(1, length);
    draw();
  }

  /** What a key does where the focus is, if anything. */
  function actionOf({ key, target }) {
    const across = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const down = { ArrowUp: -rules.side, ArrowDown: rules.side }[key];
    const label = rules.symbols.indexOf(key.toUpperCase()) + 1;
    if (label && data.hasKeys) return () => attempt(label);
    if (key === "Backspace") return () => goBackTo(games.length - 1);
    if (key === "Escape") return () => squares[chosen].focus();
    if (labels.includes(target) && across) return () => labels[labels.indexOf(target) + across]?.focus();
    if (!squares.includes(target)) return undefined;
    const column = (chosen % rules.side) + across;
    if (across) return () => column >= 0 && column < rules.side && squares[chosen + across].focus();
    if (down) return () => squares[chosen + down]?.focus();
    return undefined;
  }

  section.onkeydown = (event) => {
    const action = !(event.altKey || event.ctrlKey || event.metaKey) && actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  };
  squares.forEach((square, cell) => {
    square.onfocus = () => choose(cell);
    // A click that counts no presses of the mouse came from Enter or the space bar.
    square.onclick = ({ detail }) => (detail ? choose(cell) : labels[0].focus());
  });
  labels.forEach((button, index) => {
    button.onclick = ({ detail }) => attempt(index + 1, detail > 0);
  });
  undo.onclick = () => goBackTo(games.length - 1);
  restart.onclick = () => goBackTo(1);
  // The page's policy forbids style attributes, but a script may set properties.
  for (const [name, value] of Object.entries(data.layout)) section.style.setProperty(name, value);
  draw();
  section.hidden = false;
}

document.querySelectorAll(".player").forEach(play);
