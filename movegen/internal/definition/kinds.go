package definition

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
)

// Role is the part that a kind of piece plays in the rules beyond its moves.
type Role string

// The roles. A kind may have none.
const (
	General  Role = "general"
	Advisor  Role = "advisor"
	Elephant Role = "elephant"
	Horse    Role = "horse"
	Chariot  Role = "chariot"
	Cannon   Role = "cannon"
	Soldier  Role = "soldier"
	Fox      Role = "fox"
	Ghost    Role = "ghost"
	Snake    Role = "snake"
	Skin     Role = "skin"
	Cricket  Role = "cricket"
	Royal    Role = "royal"
	Big      Role = "big"
	Medium   Role = "medium"
	Small    Role = "small"
)

// Form is a state that a special rule puts a piece in. Each form of a piece is a kind of its own.
type Form string

// The forms. A piece as the definition gives it is Ordinary.
const (
	Ordinary  Form = ""
	Turned    Form = "turned" // it has captured a fox
	Stack     Form = "stack"
	Active    Form = "active" // a cricket that has woken
	Possessed Form = "possessed"
	Hidden    Form = "hidden"
	Unknown   Form = "unknown" // hidden, and not known to this view
)

// Kind is one sort of piece, in one form.
type Kind struct {
	Text   string // as Red's is written in a FEN
	Name   Text
	Glyphs string
	Alias  string
	Role   Role
	Form   Form
	Base   int // the ordinary kind that it counts as; 0 for Unknown
	Height int // how many pieces it counts as
	Value  int

	moves, ways []string
}

// Lineless is a diagonal step that follows no palace line.
const Lineless = "F off palace off enemy palace"

// compileKinds numbers the pieces of the set-up in alphabetical order, and then their forms.
func (c *compiler) compileKinds(rows [][]string) error {
	used := map[string]bool{}
	for _, cell := range slices.Concat(rows...) {
		if cell != "" && cell != Missing {
			used[strings.ToUpper(strings.TrimLeft(cell, "~"))] = true
		}
	}
	c.Kinds = make([]Kind, 1)
	for _, letter := range slices.Sorted(maps.Keys(used)) {
		piece, ok := c.source.Pieces[letter]
		if !ok || len(letter) != 1 || letter[0] < 'A' || letter[0] > 'Z' {
			return c.source.Errorf("start", "the set-up has %q, which is not a letter that [pieces] defines", letter)
		}
		role := Role(piece.Role)
		if role == "none" {
			role = ""
		}
		if role != "" && !slices.Contains(c.family.roles, role) {
			return c.source.Errorf("pieces."+letter+".role", "the %s family has no role %q: it has %q", c.Family, role, c.family.roles)
		}
		c.Kinds = append(c.Kinds, Kind{
			Text: letter, Name: Text{cmp.Or(piece.Name.En, letter), cmp.Or(piece.Name.Zh, letter)},
			Glyphs: cmp.Or(piece.Glyphs, letter), Alias: piece.Alias, Role: role,
			Base: len(c.Kinds), Height: 1, moves: piece.Moves, ways: piece.Captures,
		})
	}
	for _, kind := range c.Kinds[1:] {
		c.Kinds = append(c.Kinds, formsOf(kind, c.Special)...)
	}
	if c.Special == "hidden" {
		c.Kinds = append(c.Kinds, Kind{Text: "U", Name: Text{"face-down piece", "暗子"}, Glyphs: "?", Form: Unknown, Height: 1})
	}
	for _, kind := range c.Kinds {
		if (kind.Form == Active || kind.Form == Unknown) && used[kind.Text] {
			return c.source.Errorf("start", "the special rule %s keeps the letter %s for itself", c.Special, kind.Text)
		}
	}
	if kinds := len(c.Kinds) - 1; kinds > maxKinds {
		return c.source.Errorf("start", "%d kinds of piece, counting their forms: at most %d fit", kinds, maxKinds)
	}
	return nil
}

func formsOf(kind Kind, special string) []Kind {
	form := func(form Form, text string, moves ...string) Kind {
		derived := kind
		derived.Form, derived.Text, derived.moves, derived.Alias = form, text, moves, ""
		return derived
	}
	switch {
	case special == "fox" && kind.Role.IsMajor():
		return []Kind{form(Turned, "+"+kind.Text, Lineless+" from home", Lineless+" within across")}
	case special == "cricket" && kind.Role == Cricket:
		return []Kind{form(Active, "Q", kind.moves...)}
	case special == "cricket" && kind.Role == General:
		return []Kind{form(Possessed, kind.Text, "fsW")}
	case special == "hidden":
		return []Kind{form(Hidden, "~"+kind.Text)}
	case special == "skin" && kind.Role == Skin:
		var stacks []Kind
		for height := 2; height <= MaxSpirits; height++ {
			stack := form(Stack, "("+strings.Repeat(kind.Text, height)+")", kind.moves...)
			stack.Height = height
			stacks = append(stacks, stack)
		}
		return stacks
	}
	return nil
}

// IsMajor reports whether the role is a chariot's, a horse's or a cannon's.
func (r Role) IsMajor() bool { return r == Chariot || r == Horse || r == Cannon }

// KindOf returns what a piece is.
func (s *Spec) KindOf(piece board.Piece) *Kind { return &s.Kinds[piece.Kind()] }

// FindKind returns the first kind with a role and a form, or 0.
func (s *Spec) FindKind(role Role, form Form) int {
	return max(0, slices.IndexFunc(s.Kinds, func(k Kind) bool { return k.Role == role && k.Form == form }))
}

// InForm returns a piece in another of its forms, or unchanged if it has no such form.
func (s *Spec) InForm(piece board.Piece, form Form) board.Piece {
	base := s.KindOf(piece).Base
	for kind := 1; kind < len(s.Kinds); kind++ {
		if s.Kinds[kind].Base == base && s.Kinds[kind].Form == form {
			return board.NewPiece(kind, piece.Color())
		}
	}
	return piece
}

// PieceText returns a piece as a FEN writes it.
func (s *Spec) PieceText(piece board.Piece) string {
	if piece.Color() == board.Black {
		return strings.ToLower(s.KindOf(piece).Text)
	}
	return s.KindOf(piece).Text
}

// ParsePiece reads a piece as a FEN writes it, or gives NoPiece.
func (s *Spec) ParsePiece(text string) board.Piece {
	aliased := board.NoPiece
	for piece := range s.AllPieces() {
		if s.PieceText(piece) == text {
			return piece
		}
		alias := s.KindOf(piece).Alias
		if piece.Color() == board.Black {
			alias = strings.ToLower(alias)
		}
		if alias == text {
			aliased = piece
		}
	}
	return aliased
}
