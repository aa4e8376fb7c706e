"use strict";

/** The rules. A move is a number: its cell's index times the side, plus its label less one. */
class Rules {
  constructor({ side, cells, names, symbols, groups }) {
    Object.assign(this, { side, cells, names, symbols, groups });
    this.indexOfCell = new Map(cells.map((cell, index) => [String(cell), index]));
    // Only a unit, a group with as many cells as there are labels, must hold every label.
    this.units = groups.filter((group) => group.cells.length === side);
    this.groupsOf = cells.map(() => []);
    for (const group of groups) for (const cell of group.cells) this.groupsOf[cell].push(group);
    this.moves = Array.from({ length: cells.length * side }, (_, move) => move);
  }

  move = (cell, label) => cell * this.side + label - 1;
  cell = (move) => Math.floor(move / this.side);
  label = (move) => (move % this.side) + 1;
  symbol = (move) => this.symbols[this.label(move) - 1];
  name = (move) => `${this.names[this.cell(move)]}=${this.symbol(move)}`;
  read = (list) => this.move(this.indexOfCell.get(String(list.slice(0, -1))), list.at(-1));

  /** The name of a group that holds both moves' cells, if there is one. */
  sharedGroup(first, second) {
    const others = this.groupsOf[this.cell(second)];
    return this.groupsOf[this.cell(first)].find((group) => others.includes(group))?.name;
  }

  conflict(first, second) {
    if (this.cell(first) === this.cell(second)) return true;
    return this.label(first) === this.label(second) && Boolean(this.sharedGroup(first, second));
  }

  /** The move of the position that bars this one, or undefined. */
  barrier = (position, move) => position.find((other) => this.conflict(other, move));

  /** A symmetry of the certificate, as a table from each move to its image. */
  table({ axes, lines, labels }) {
    return this.moves.map((move) => {
      const cell = this.cells[this.cell(move)];
      const image = lines.map((line, axis) => line[cell[axes[axis] - 1] - 1]);
      return this.read([...image, labels[this.label(move) - 1]]);
    });
  }
}

function remembered(compute) {
  const known = new Map();
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key);
}

/**
 * Spoiler, following a certificate of traps; sudoku_check/kinds/spoiler_wins.py defines its terms.
 * His plan is a trap and a `frame`: the table that takes the trap's moves to the real board.
 */
class Trapper {
  constructor(rules, { symmetries, lines: traps }) {
    this.rules = rules;
    this.start = { trap: traps.at(-1), frame: rules.moves };
    this.cases = (trap) => (trap.cases ?? []).map(([at, turn]) => [traps[at], this.table(turn)]);
    this.table = remembered((at) => (at === undefined ? rules.moves : rules.table(symmetries[at])));
    this.zone = remembered((trap) => this.unfoldedZone(trap));
  }

  /** The moves that he makes on taking up this plan, and his plan after them. */
  play = (plan) => [plan.trap.play ? [plan.frame[this.rules.read(plan.trap.play)]] : [], plan];
  hasWon = ({ trap }) => !trap.cases;
  /** The moves that the plan rests on. Once he has won, they have no solution. */
  core = ({ trap, frame }) => this.position(trap).map((move) => frame[move]);
  position = (trap) => [...trap.given, ...(trap.play ? [trap.play] : [])].map(this.rules.read);
  turns = (trap) => (trap.symmetries ?? []).map(this.table);

  /** His next plan, after a legal move of Solver's. */
  answer({ trap, frame }, move) {
    const position = new Set(this.position(trap));
    const cases = this.cases(trap).map(([next, turn]) => {
      const given = next.given.map((list) => turn[this.rules.read(list)]);
      return { next, turn, lacks: given.find((other) => !position.has(other)) };
    });
    // The certificate may answer only a symmetric twin of the move. A Map visits what is added.
    const twins = new Map([[frame.indexOf(move), []]]);
    for (const [twin, path] of twins) {
      const spares = (zone, turn) => !zone.some((other) => this.rules.conflict(turn[other], twin));
      const found = cases.find(({ next, turn, lacks }) =>
        lacks === undefined ? spares(this.zone(next), turn) : lacks === twin,
      );
      if (found) {
        const moved = path.reduce(Trapper.carried, frame);
        return { trap: found.next, frame: found.turn.map((image) => moved[image]) };
      }
      for (const turn of this.turns(trap)) {
        if (!twins.has(turn[twin])) twins.set(turn[twin], [...path, turn]);
      }
    }
    throw new Error(`the certificate has no answer to ${this.rules.name(move)}`);
  }

  /** The frame that takes turn[move] to where `frame` takes the move. */
  static carried(frame, turn) {
    const result = [];
    turn.forEach((image, move) => (result[image] = frame[move]));
    return result;
  }

  unfoldedZone(trap) {
    const zone = new Set();
    for (const [next, turn] of this.cases(trap)) {
      for (const move of this.zone(next)) zone.add(turn[move]);
    }
    const turns = this.turns(trap);
    for (const move of zone) for (const turn of turns) zone.add(turn[move]);
    return trap.play ? [this.rules.read(trap.play), ...zone] : [...zone];
  }
}

/**
 * Spoiler under any order of turns, following the nodes that sudoku_check/kinds/game.py defines.
 * His plan is a node, and the `frame` that takes its moves to the real board.
 */
class Walker {
  constructor(rules, { symmetries, lines: nodes, position, turns }) {
    Object.assign(this, { rules, nodes });
    this.start = { node: nodes.at(-1), frame: rules.moves };
    this.table = remembered((at) => (at === undefined ? rules.moves : rules.table(symmetries[at])));
    this.mover = ({ node }) => turns[(node.position.length - position.length) % turns.length];
  }

  hasWon = ({ node }) => !node.moves?.length;
  core = ({ node, frame }) => node.position.map((number) => frame[number - 1]);

  play(plan) {
    if (this.hasWon(plan) || this.mover(plan) !== "spoiler") return [[], plan];
    const move = plan.frame[plan.node.moves[0][0] - 1];
    const [more, last] = this.play(this.answer(plan, move));
    return [[move, ...more], last];
  }

  answer({ node, frame }, move) {
    const [, at, turn] = node.moves.find(([number]) => frame[number - 1] === move);
    return { node: this.nodes[at], frame: this.table(turn).map((image) => frame[image]) };
  }
}

/** A moment in a game: the position, the moves made so far, and Spoiler's plan, if he needs one. */
class Game {
  constructor(spoiler, position, log, plan) {
    const [moves, next] = plan ? spoiler.play(plan) : [[], undefined];
    Object.assign(this, { spoiler, rules: spoiler.rules, plan: next, replies: moves });
    this.position = [...position, ...moves];
    this.log = [...log, ...moves.map((move) => ({ by: "spoiler", move }))];
  }

  static from(data) {
    const spoiler = new (data.turns ? Walker : Trapper)(new Rules(data), data);
    return new Game(spoiler, data.position.map(spoiler.rules.read), [], spoiler.start);
  }

  allows = (move) => this.rules.barrier(this.position, move) === undefined;

  /** Whether the certificate has nothing more to say. The game may be lost well before that. */
  get isOver() {
    return !this.plan || this.spoiler.hasWon(this.plan) || !this.rules.moves.some(this.allows);
  }

  /** True, false, or undefined where the search ran out of time. */
  get isExtendable() {
    this.known ??= { answer: !this.isOver && isExtendable(this.rules, this.position) };
    return this.known.answer;
  }

  /** Solver makes a legal move. Spoiler replies, unless she has spoiled the grid for him. */
  after(move, isFatal = false) {
    const plan = isFatal ? undefined : this.spoiler.answer(this.plan, move);
    const log = [...this.log, { by: "solver", move }];
    return new Game(this.spoiler, [...this.position, move], log, plan);
  }

  /** Why no solution is left, and the cells to look at. */
  get ending() {
    const { rules, position } = this;
    const labels = Array.from({ length: rules.side }, (_, index) => index + 1);
    const isShut = (moves) => !moves.some((move) => position.includes(move) || this.allows(move));
    for (const [cell, name] of rules.names.entries()) {
      if (isShut(labels.map((label) => rules.move(cell, label)))) {
        return { reason: `No label fits ${name}.`, cells: [cell] };
      }
    }
    const isEmpty = (cell) => !position.some((move) => rules.cell(move) === cell);
    for (const { name, cells } of rules.units) {
      const label = labels.find((label) => isShut(cells.map((cell) => rules.move(cell, label))));
      const reason = `There is no place for ${rules.symbols[label - 1]} in ${name}.`;
      if (label) return { reason, cells: cells.filter(isEmpty) };
    }
    const isCertified = this.plan && this.spoiler.hasWon(this.plan);
    const core = isCertified ? this.spoiler.core(this.plan) : shrunk(rules, position);
    const source = isCertified ? "The certificate" : "A complete search";
    const reason = `${source} shows that no solution holds ${core.map(rules.name).join(" ")}.`;
    return { reason, cells: core.map(rules.cell) };
  }
}
