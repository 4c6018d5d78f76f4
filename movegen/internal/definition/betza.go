package definition

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Mode says what a piece may do at the end of a route.
type Mode uint8

// A route may serve for moving to an empty point, for capturing, or both.
const (
	Moves Mode = 1 << iota
	Takes
)

// gait is one Betza term, such as cpR, with its directions spelled out as Red sees them.
type gait struct {
	offsets  []Offset
	mode     Mode
	slides   bool
	from, to int  // the range of a slide
	lame     bool // a leap that needs its leg or eye empty
	screens  int  // how many pieces it must pass over
}

var termPattern = regexp.MustCompile(`^([a-z]*)([A-Z]|\(\d,\d\))(?:(\d\d?)-)?(\d\d?)?`)

var (
	straight, diagonal = Offset{0, 1}, Offset{1, 1}

	leapAtoms = map[string][]Offset{
		"W": {straight}, "F": {diagonal}, "K": {straight, diagonal},
		"D": {{0, 2}}, "N": {{1, 2}}, "A": {{2, 2}},
		"H": {{0, 3}}, "C": {{1, 3}}, "Z": {{2, 3}}, "G": {{3, 3}},
	}
	slideAtoms = map[string][]Offset{"R": {straight}, "B": {diagonal}, "Q": {straight, diagonal}}
)

// parseBetza reads a run of terms, such as mRcpR.
func parseBetza(text string) ([]gait, error) {
	var gaits []gait
	for text != "" {
		match := termPattern.FindStringSubmatch(text)
		if match == nil {
			return nil, fmt.Errorf("%q is not Betza notation", text)
		}
		g, err := parseTerm(match[1], match[2], match[3], match[4])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", match[0], err)
		}
		gaits, text = append(gaits, g), text[len(match[0]):]
	}
	return gaits, nil
}

func parseTerm(modifiers, atom, nearest, furthest string) (gait, error) {
	g := gait{from: 1, to: MaxSide}
	shapes, isLeap := leapAtoms[atom]
	if atom[0] == '(' {
		shapes, isLeap = []Offset{{int(atom[1] - '0'), int(atom[3] - '0')}}, true
	}
	if !isLeap {
		shapes, g.slides = slideAtoms[atom]
	}
	if len(shapes) == 0 || shapes[0] == (Offset{}) {
		return g, fmt.Errorf("unknown atom %s", atom)
	}
	if nearest != "" {
		g.from, _ = strconv.Atoi(nearest)
	}
	if furthest != "" {
		g.to, _ = strconv.Atoi(furthest)
	}
	if furthest == "" && nearest != "" || furthest != "" && (isLeap || g.from < 1 || g.to < g.from) {
		return g, fmt.Errorf("only R, B and Q take a range, as in R3 or R2-3")
	}
	directions, err := g.applyModifiers(modifiers)
	if err != nil {
		return g, err
	}
	for _, shape := range shapes {
		offsets, err := selectDirections(shape, directions)
		if err != nil {
			return g, err
		}
		g.offsets = append(g.offsets, offsets...)
	}
	return g, nil
}

// applyModifiers returns the letters that are left, which choose directions.
func (g *gait) applyModifiers(modifiers string) (string, error) {
	var directions strings.Builder
	for _, letter := range modifiers {
		switch {
		case letter == 'm':
			g.mode |= Moves
		case letter == 'c':
			g.mode |= Takes
		case letter == 'n' && !g.slides && g.screens == 0:
			g.lame = true
		case letter == 'j' && !g.slides && !g.lame, letter == 'p' && g.slides:
			g.screens = 1
		case strings.ContainsRune("fblrsvh", letter):
			directions.WriteRune(letter)
		default:
			return "", fmt.Errorf("modifier %c does not apply here", letter)
		}
	}
	if g.mode == 0 {
		g.mode = Moves | Takes
	}
	return directions.String(), nil
}

// images returns a leap's distinct mirror images.
func images(o Offset) []Offset {
	var all []Offset
	for range 4 {
		o = Offset{-o.Ranks, o.Files}
		for _, image := range []Offset{o, {o.Ranks, o.Files}} {
			if !slices.Contains(all, image) {
				all = append(all, image)
			}
		}
	}
	return all
}

// Two letters make one direction only for some shapes: fl is one diagonal, but two straight steps.
var (
	diagonalPairs = []string{"fl", "fr", "bl", "br"}
	obliquePairs  = []string{"fh", "bh", "lh", "rh", "ff", "bb", "fs", "bs"}
)

func selectDirections(shape Offset, directions string) ([]Offset, error) {
	all := images(shape)
	if directions == "" {
		return all, nil
	}
	var pairs []string
	if shape.Files == shape.Ranks {
		pairs = diagonalPairs
	} else if shape.Files != 0 && shape.Ranks != 0 {
		pairs = obliquePairs
	}
	var chosen []Offset
	for directions != "" {
		word := directions[:min(2, len(directions))]
		if !slices.Contains(pairs, word) {
			word = word[:1]
		}
		if word == "h" {
			return nil, fmt.Errorf("h follows f, b, l or r, on an oblique leap")
		}
		for _, o := range all {
			if heads(o, word) && !slices.Contains(chosen, o) {
				chosen = append(chosen, o)
			}
		}
		directions = directions[len(word):]
	}
	return chosen, nil
}

// heads reports whether an offset goes the way that a direction of one or two letters names.
func heads(o Offset, word string) bool {
	alongFile, alongRank := o.Ranks*o.Ranks >= o.Files*o.Files, o.Files*o.Files >= o.Ranks*o.Ranks
	half := map[byte]bool{
		'f': o.Ranks > 0, 'b': o.Ranks < 0, 'l': o.Files < 0, 'r': o.Files > 0,
		'v': alongFile, 's': alongRank, 'h': true,
	}
	switch word {
	case "f", "b", "ff", "bb":
		return half[word[0]] && alongFile
	case "l", "r":
		return half[word[0]] && alongRank
	}
	return half[word[0]] && half[word[len(word)-1]]
}
