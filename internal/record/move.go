package record

import (
	"regexp"

	"github.com/baiqi-engine/baiqi/internal/dialect"
	"github.com/baiqi-engine/baiqi/movegen"
	"strings"
)

var iccsPattern = regexp.MustCompile(`^[A-I]\d-[A-I]\d$`)

type moveParser struct {
	position  *movegen.Position
	ranks     Ranks
	usedRanks bool
}

func (m *moveParser) parse(text string) (movegen.Move, error) {
	m.usedRanks = true
	if iccsPattern.MatchString(text) {
		text = strings.ToLower(text[:2] + text[3:])
	}
	if m.ranks == FromZero {
		text = dialect.FromZero(text)
	}
	return m.position.Parse(text)
}

func looksLikeMove(text string) bool { return iccsPattern.MatchString(text) }
