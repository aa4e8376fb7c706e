import Sudoku.Proofs.Infinite.Spoiler

/-!
# Why a singular λ needs a common bound on Spoiler's turns

A singular λ is a union of few small layers, so Spoiler can lay a block in few turns, a layer a
turn. He lays more blocks side by side than Solver can touch in that time.
-/

namespace Sudoku.Infinite
open Function Classical

variable {Turn L K : Type}

/-- λ in layers smaller than λ, one for each turn of an initial run of fewer than λ turns. -/
structure Layers (order : WellOrder Turn) (L : Type) where
  early : Set Turn
  layer : Turn → Set L
  few : early ≺ L
  initial : ∀ turn ∈ early, order.upTo turn ⊆ early
  small : ∀ turn, layer turn ≺ L
  covers : ∀ l, ∃ turn ∈ early, l ∈ layer turn

theorem exists_layers (order : WellOrder Turn) (enough : L ≼ Turn) (singular : ¬ Regular L) :
    Nonempty (Layers order L) := byContradiction fun none =>
  singular fun ι α family few small ⟨place, oneToOne⟩ => by
    obtain ⟨indices⟩ := exists_wellOrder ι
    obtain ⟨turnOf, increasing, initial⟩ := indices.exists_copy order fun _ =>
      (AtMost.members _).trans_smaller (few.trans_atMost enough)
    have : Nonempty ι := byContradiction fun empty =>
      few <| .of_empty fun ⟨l⟩ => (place l).property.elim fun i _ => empty ⟨i⟩
    let indexOf (turn : Turn) : ι := epsilon (turnOf · = turn)
    have back (i) : indexOf (turnOf i) = i := indices.injective_of_increasing increasing
      (epsilon_spec (p := (turnOf · = turnOf i)) ⟨i, rfl⟩)
    refine none ⟨{
      early := fun turn => ∃ i, turnOf i = turn
      layer := fun turn l => (place l).val ∈ family (indexOf turn)
      few := (AtMost.of_listing turnOf fun _ member => member).trans_smaller few
      initial := ?initial
      small := fun turn => AtMost.trans_smaller ?fits (small (indexOf turn))
      covers := fun l => ?covers }⟩
    case initial =>
      rintro _ ⟨i, rfl⟩ turn (lt | rfl)
      · exact initial i turn lt
      · exact ⟨i, rfl⟩
    case fits =>
      exact ⟨fun l => ⟨place l, l.property⟩,
        fun _ _ same => Subtype.ext (oneToOne (Subtype.ext (Subtype.mk.inj same)))⟩
    case covers =>
      obtain ⟨i, member⟩ := (place l).property
      exact ⟨turnOf i, ⟨i, rfl⟩, show _ ∈ family _ from (back i).symm ▸ member⟩

/-- Some size below λ is more than twice the number of early turns: that of a large layer. -/
theorem Layers.exists_between {order : WellOrder Turn} (layers : Layers order L)
    (infinite : IsInfinite L) : ∃ M, (layers.early ⊕ layers.early) ≺ M ∧ M ≺ L :=
  byContradiction fun none => by
    have each (turn : layers.early) : layers.layer turn ≼ (layers.early ⊕ layers.early) :=
      byContradiction fun large => none ⟨_, large, layers.small turn⟩
    refine infinite.prod_smaller layers.few (infinite.sum_smaller layers.few layers.few)
      (.trans (.of_onto Subtype.val fun l => ?_) (unionOf_atMost each))
    obtain ⟨turn, early, member⟩ := layers.covers l
    exact ⟨⟨l, ⟨turn, early⟩, member⟩, rfl⟩

theorem Conflict.band_or_label {a b : Move (infiniteBoard L K)} :
    Conflict a b → a.cell.band = b.cell.band ∨ a.label = b.label
  | ⟨.cellFilled _, first, second⟩ => .inl (congrArg Cell.band (Eq.trans first (Eq.symm second)))
  | ⟨.holds _ _, first, second⟩ => .inr (first.2.trans second.2.symm)

/-- The blocks that put each label in the band of the same name do not conflict. -/
theorem blocks_legal {shift : L → L} (oneToOne : Injective shift) :
    Legal (unionOf fun k : K => block shift k k k) := by
  rintro _ ⟨k, s, rfl⟩ _ ⟨k', t, rfl⟩ conflict
  obtain rfl : k = k' := or_self_iff.1 conflict.band_or_label
  exact block_legal oneToOne _ ⟨s, rfl⟩ _ ⟨t, rfl⟩ conflict

/-- Solver's moves in few turns leave one of many names unused, as a band and as a label. -/
theorem exists_untouched {G : Game (infiniteBoard L K)} {play : G.Play} {M : Type}
    {early : Set G.turns.Turn} (fair : ∀ step, G.Obeys play step) (many : (early ⊕ early) ≺ M)
    {name : M → K} (oneToOne : Injective name) : ∃ m, ∀ turn ∈ early,
      ∀ move ∈ play ⟨turn, .solver⟩, ¬ (move.cell.band = name m ∨ move.label = name m) := by
  have single {turn a b} (madeA : a ∈ play ⟨turn, .solver⟩) (madeB : b ∈ play ⟨turn, .solver⟩) :
      a = b := (fair ⟨turn, .solver⟩).solver_atMost_one.elim fun _ oneToOne =>
    Subtype.mk.inj (oneToOne (a₁ := ⟨a, madeA⟩) (a₂ := ⟨b, madeB⟩) rfl)
  let Touches (m : M) : early ⊕ early → Prop
    | .inl turn => ∃ move ∈ play ⟨turn, .solver⟩, move.cell.band = name m
    | .inr turn => ∃ move ∈ play ⟨turn, .solver⟩, move.label = name m
  refine byContradiction fun none => many (.of_codes Touches (fun m => ?_) ?_)
  · refine byContradiction fun untouched => none ⟨m, fun turn isEarly move made => ?_⟩
    rintro (band | label)
    · exact untouched ⟨.inl ⟨turn, isEarly⟩, move, made, band⟩
    · exact untouched ⟨.inr ⟨turn, isEarly⟩, move, made, label⟩
  · rintro m m' (turn | turn) ⟨a, madeA, nameA⟩ ⟨b, madeB, nameB⟩ <;>
      cases single madeA madeB <;> exact oneToOne (nameA.symm.trans nameB)

/-- In each turn Spoiler adds that turn's layer to all his blocks, wherever it is still legal. -/
theorem spoiler_wins_by_layers {turns : Turns} (sides : InfiniteSides L K) (infinite : IsInfinite L)
    (singular : ¬ Regular L) (length : turns.HasLength K) :
    (Game.mk (B := infiniteBoard L K) turns ∅ (fewerThan L)).Wins .spoiler := by
  let G := Game.mk (B := infiniteBoard L K) turns ∅ (fewerThan L)
  obtain ⟨layers⟩ := exists_layers turns.order (sides.shorter.trans length.1.2) singular
  obtain ⟨M, many, small⟩ := layers.exists_between infinite
  obtain ⟨name, named⟩ := small.atMost.trans sides.shorter
  obtain ⟨shift, row, oneToOne, missed⟩ := infinite.exists_shift
  let entry (m : M) (s : L) : Move (infiniteBoard L K) := ⟨⟨name m, shift s, s, name m⟩, name m⟩
  have inBlocks (m s) : entry m s ∈ unionOf fun k => block shift k k k := ⟨name m, s, rfl⟩
  let strategy : G.Strategy := fun turn past move =>
    Allows (G.position past) move ∧ ∃ m, ∃ s ∈ layers.layer turn, entry m s = move
  refine ⟨strategy, fun play follows turn _ => ?safe, fun play follows fair => ?spoils⟩
  case safe =>
    rw [Game.Obeys, follows turn]
    refine ⟨⟨(blocks_legal oneToOne).subset ?_, fun _ => And.left⟩, ?_⟩
    · rintro _ ⟨-, m, s, -, rfl⟩
      exact inBlocks m s
    · refine AtMost.trans_smaller ?_ (infinite.prod_smaller small (layers.small turn))
      exact .of_listing (fun (m, s) => entry m s)
        fun _ ⟨_, m, s, member, same⟩ => ⟨(m, ⟨s, member⟩), same⟩
  case spoils =>
    obtain ⟨m, untouched⟩ := exists_untouched fair many named
    refine iff_of_false (fun solution => block_unextendable (band := name m) (column := name m)
      (label := name m) missed (solution.extendable.subset ?_)) nofun
    -- Each move of the untouched block is legal in its turn, unless he has made it before.
    rintro _ ⟨s, rfl⟩
    obtain ⟨turn, early, inLayer⟩ := layers.covers s
    refine byContradiction fun absent => absent (.inr ⟨⟨turn, .spoiler⟩, ?_⟩)
    rw [follows turn]
    refine ⟨?_, m, s, inLayer, rfl⟩
    rintro a (⟨⟨⟩⟩ | ⟨⟨t, _ | _⟩, earlier, made⟩) conflict
    · exact untouched t (layers.initial turn early t earlier.upTo) a made conflict.band_or_label
    · obtain ⟨-, m', s', -, rfl⟩ := follows t ▸ made
      have same := blocks_legal oneToOne _ (inBlocks m' s') _ (inBlocks m s) conflict
      exact absent (.inr ⟨_, show entry m s ∈ _ from same ▸ made⟩)

end Sudoku.Infinite
