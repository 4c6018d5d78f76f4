package definition

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxPhrase bounds a title, a group, a summary and a piece's name, in characters.
const maxPhrase = 200

var letterPattern = regexp.MustCompile(`^[A-Z]$`)

// checkNames refuses the keys that could never be referred to, and so would silently do nothing.
func (s *Source) checkNames() error {
	for _, letter := range slices.Sorted(maps.Keys(s.Pieces)) {
		piece, table := s.Pieces[letter], "pieces."+letter
		switch {
		case !letterPattern.MatchString(letter):
			return s.Errorf(table, "a piece is named by one capital letter, for both sides, not %q", letter)
		case piece.Alias != "" && !letterPattern.MatchString(piece.Alias):
			return s.Errorf(table+".alias", "an alias is one capital letter, not %q", piece.Alias)
		case utf8.RuneCountInString(piece.Glyphs) > 2 || strings.ContainsFunc(piece.Glyphs, isInvisible):
			return s.Errorf(table+".glyphs", "glyphs is one visible character, or Red's and then Black's, not %q", piece.Glyphs)
		}
	}
	for i, sets := range []map[string]sided{s.Zones, s.Lines} {
		table := []string{"zones", "lines"}[i]
		for _, name := range slices.Sorted(maps.Keys(sets)) {
			if !namePattern.MatchString(name) || name == "enemy" {
				return s.Errorf(table+"."+name, `%s are named in lower-case letters, digits, - or _, and not "enemy": %q`, table, name)
			}
		}
	}
	return nil
}

func isInvisible(r rune) bool {
	return !unicode.IsGraphic(r) || unicode.IsSpace(r) || unicode.IsMark(r)
}

// tidyProse makes the prose safe to print, and lets either language stand in for a missing one.
func (s *Source) tidyProse() error {
	for _, err := range []error{
		s.tidy("title", &s.Title), s.tidy("group", &s.Group), s.tidy("summary", &s.Summary), s.tidy("rules", &s.Rules),
	} {
		if err != nil {
			return err
		}
	}
	for _, letter := range slices.Sorted(maps.Keys(s.Pieces)) {
		piece := s.Pieces[letter]
		if err := s.tidy("pieces."+letter+".name", &piece.Name); err != nil {
			return err
		}
		s.Pieces[letter] = piece
	}
	return nil
}

func (s *Source) tidy(key string, text *Text) error {
	for _, prose := range []*string{&text.En, &text.Zh} {
		var lines []string
		for line := range strings.Lines(*prose) {
			if line = strings.Join(strings.Fields(line), " "); line != "" {
				lines = append(lines, line)
			}
		}
		*prose = strings.Join(lines, "\n")
		switch {
		case strings.ContainsFunc(strings.Join(lines, ""), unicode.IsControl):
			return s.Errorf(key, "%s has a control character", key)
		case key != "rules" && (len(lines) > 1 || utf8.RuneCountInString(*prose) > maxPhrase):
			return s.Errorf(key, "%s is one line of at most %d characters", key, maxPhrase)
		}
	}
	*text = Text{cmp.Or(text.En, text.Zh), cmp.Or(text.Zh, text.En)}
	return nil
}
