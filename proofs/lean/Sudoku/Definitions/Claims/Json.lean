/-!
# JSON, as certificates use it

Lean's own reader would bring the whole compiler into the checker, and allows a repeated key.
-/
namespace Sudoku

/-- A value, or the reason why there is none. -/
abbrev Read := Except String

/-- Go on only if the test passes. -/
def Read.insist (test : Bool) (reason : String) : Read Unit :=
  if test then pure () else throw reason

/-- A JSON value. No certificate has a use for a number with a fraction or an exponent. -/
inductive Json where
  | null
  | fraction
  | bool (value : Bool)
  | number (value : Int)
  | text (value : String)
  | list (items : List Json)
  | object (fields : List (String × Json))
  deriving Inhabited

namespace Json

/-! ## Taking a value apart -/

def as_bool : Json → Read Bool
  | .bool value => pure value
  | _ => throw "true or false is expected"

def as_int : Json → Read Int
  | .number value => pure value
  | _ => throw "a whole number is expected"

def as_nat : Json → Read Nat
  | .number (.ofNat value) => pure value
  | _ => throw "a whole number from 0 up is expected"

/-- A number from 1 to `size`. Lean counts from 0, so the result is one less. -/
def as_fin (size : Nat) (json : Json) : Read (Fin size) := do
  let value ← json.as_nat
  if fits : 1 ≤ value ∧ value ≤ size then pure ⟨value - 1, by omega⟩
  else throw s!"{value} is not a number from 1 to {size}"

def as_text : Json → Read String
  | .text value => pure value
  | _ => throw "a string is expected"

def as_list : Json → Read (List Json)
  | .list items => pure items
  | _ => throw "a list is expected"

@[specialize] def as_list_of {α : Type} (read : Json → Read α) (json : Json) : Read (List α) := do
  (← json.as_list).mapM read

def field? (key : String) : Json → Option Json
  | .object fields => fields.lookup key
  | _ => none

def field (key : String) (json : Json) : Read Json :=
  (json.field? key).elim (throw s!"the field {key} is missing") pure

/-- A field that may be left out. -/
def optional {α : Type} (key : String) (read : Json → Read α) (json : Json) : Read (Option α) :=
  (json.field? key).mapM read

/-- Insist on an object with no other keys. A field that nobody reads would seem checked. -/
def only (keys : List String) : Json → Read Unit
  | .object fields => fields.forM fun (key, _) =>
    Read.insist (keys.contains key) s!"there is no such field as {key.quote}"
  | _ => throw "an object is expected"

/-! ## Reading text -/

/-- Reads on from a place in some bytes. -/
abbrev Parser := EStateM String Nat

variable (bytes : ByteArray)

/-- The byte at this place, or 0 past the end. -/
@[inline] def char_at (place : Nat) : Char := .ofUInt8 (bytes[place]?.getD 0)

/-- The first place from here on whose byte fails the test. -/
@[specialize] def skip (test : Char → Bool) (place : Nat) : Nat :=
  if place < bytes.size ∧ test (char_at bytes place) then skip test (place + 1) else place
termination_by bytes.size - place

/-- Take this character if it comes next, white space aside. -/
@[inline] def take (char : Char) : Parser Bool := modifyGet fun place =>
  let place := skip bytes Char.isWhitespace place
  if char_at bytes place = char then (true, place + 1) else (false, place)

def expect (char : Char) : Parser Unit := do
  unless ← take bytes char do throw s!"{char} is expected at byte {← get}"

/-- The digits from here on, which continue this number. -/
def digits (value place : Nat) : Nat :=
  if place < bytes.size ∧ (char_at bytes place).isDigit then
    digits (10 * value + ((char_at bytes place).toNat - '0'.toNat)) (place + 1)
  else value
termination_by bytes.size - place

def read_number (sign : Int) : Parser Json := do
  let start ← get
  let stop := skip bytes Char.isDigit start
  if stop = start || (char_at bytes start = '0' && stop > start + 1) then
    throw s!"a value is expected at byte {start}"
  set (skip bytes (fun char => char.isDigit || char matches '.' | 'e' | 'E' | '+' | '-') stop)
  return if (← get) = stop then .number (sign * digits bytes 0 start) else .fraction

@[inline] def next_char : Parser Char := modifyGet fun place => (char_at bytes place, place + 1)

/-- What follows a backslash in a string. -/
def read_escape : Parser Char := do
  let char ← next_char bytes
  if let some meant := ("\"\\/bfnrt".toList.zip "\"\\/\x08\x0c\n\r\t".toList).lookup char then
    return meant
  let digits ← (List.range 4).mapM fun _ => do
    return "0123456789abcdef".toList.idxOf (← next_char bytes).toLower
  unless char = 'u' && digits.all (· < 16) do throw "a string has a bad escape"
  return .ofNat (digits.foldl (16 * · + ·) 0)

/-- What follows the opening quote of a string. -/
def read_text : Parser String := do
  let mut text := ByteArray.empty
  for _ in [:bytes.size] do
    let char ← next_char bytes
    if char = '"' then return ← (String.fromUTF8? text).elim (throw "a string is not UTF-8") pure
    if char < ' ' then break
    if char = '\\' then text := text ++ (← read_escape bytes).toString.toUTF8
    else text := text.push char.toUInt8
  throw "a string does not end"

/-- Items with commas between them, up to the closing bracket. -/
@[specialize] def read_items {α : Type} (close : Char) (item : Parser α) : Parser (List α) := do
  if ← take bytes close then return []
  let mut items := [← item]
  for _ in [:bytes.size] do
    unless ← take bytes ',' do break
    items := (← item) :: items
  expect bytes close
  return items.reverse

def read_word (word : String) (value : Json) : Parser Json := do
  for char in word.toList do
    unless (← next_char bytes) = char do throw s!"a value is expected before byte {← get}"
  return value

/-- A value whose lists and objects nest no more than so deep. -/
def read_value : (depth : Nat) → Parser Json
  | 0 => throw "the values nest too deep"
  | depth + 1 => do
    modify (skip bytes Char.isWhitespace)
    if (char_at bytes (← get)).isDigit then return ← read_number bytes 1
    match ← next_char bytes with
    | '-' => read_number bytes (-1)
    | '"' => .text <$> read_text bytes
    | 't' => read_word bytes "rue" (.bool true)
    | 'f' => read_word bytes "alse" (.bool false)
    | 'n' => read_word bytes "ull" .null
    | '[' => .list <$> read_items bytes ']' (read_value depth)
    | '{' =>
      let fields ← read_items bytes '}' do
        expect bytes '"'
        let key ← read_text bytes
        expect bytes ':'
        return (key, ← read_value depth)
      -- With a repeated key, a person could see one claim while the checker sees another.
      if (fields.map (·.1)).Nodup then return .object fields else throw "a key is repeated"
    | _ => throw s!"a value is expected before byte {← get}"

/-- The one value that a line holds. -/
def parse (line : String) : Read Json :=
  let bytes := line.toUTF8
  match (read_value bytes 2000).run 0 with
  | .error reason _ => throw s!"a line is not JSON: {reason}"
  | .ok json stop =>
    if skip bytes Char.isWhitespace stop = bytes.size then pure json
    else throw "a line is not JSON: more follows its value"

end Json
end Sudoku
