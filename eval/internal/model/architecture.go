package model

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// The limits of an architecture.
const (
	WidthStep        = 32
	maxWidth         = 1024
	maxOutputBuckets = 32

	defaultOutputBuckets = 4
)

// Architecture is the shape of an NNUE, whatever the game. Its text, such as
// "256,mirror,general,outputs=8,relations=64", is what users type and what a weight file's header holds.
type Architecture struct {
	Width int // of each side's accumulator
	// Mirror has a side see the board mirrored while its general stands right of the middle.
	Mirror bool
	// Input buckets: a side has separate inputs for each point of its general, or for each state of its guards.
	GeneralBuckets, GuardBuckets bool
	OutputBuckets                int  // chosen by the number of pieces
	RelationWidth                int  // how many neurons of the side to play also take the position's relations
	Regions                      bool // and its regions
}

// ParseArchitecture reads what String writes.
func ParseArchitecture(text string) (Architecture, error) {
	width, options, _ := strings.Cut(text, ",")
	a := Architecture{OutputBuckets: defaultOutputBuckets}
	var err error
	if a.Width, err = strconv.Atoi(strings.TrimSpace(width)); err != nil {
		return a, fmt.Errorf("a network is described by its width first, as in 256,mirror: not %.40q", text)
	}
	switches := map[string]*bool{"mirror": &a.Mirror, "general": &a.GeneralBuckets, "guards": &a.GuardBuckets, "regions": &a.Regions}
	counts := map[string]*int{"outputs": &a.OutputBuckets, "relations": &a.RelationWidth}
	for _, option := range strings.Fields(strings.ReplaceAll(options, ",", " ")) {
		name, value, _ := strings.Cut(option, "=")
		switch count, err := strconv.Atoi(value); {
		case switches[option] != nil:
			*switches[option] = true
		case counts[name] != nil && err == nil:
			*counts[name] = count
		default:
			return a, fmt.Errorf("a network's options are mirror, general, guards, outputs=N, relations=N and regions, not %.40q", option)
		}
	}
	return a, a.check()
}

func (a Architecture) check() error {
	switch {
	case a.Width < WidthStep || a.Width > maxWidth || a.Width%WidthStep != 0:
		return fmt.Errorf("a network's width is a multiple of %d up to %d, not %d", WidthStep, maxWidth, a.Width)
	case a.RelationWidth < 0 || a.RelationWidth > a.Width || a.RelationWidth%WidthStep != 0:
		return fmt.Errorf("relations=N is a multiple of %d up to the network's width, not %d", WidthStep, a.RelationWidth)
	case a.Regions && a.RelationWidth == 0:
		return errors.New("a network with regions needs relations=N, the neurons that take them")
	case a.OutputBuckets < 1 || a.OutputBuckets > maxOutputBuckets:
		return fmt.Errorf("outputs=N is from 1 to %d, not %d", maxOutputBuckets, a.OutputBuckets)
	}
	return nil
}

func (a Architecture) String() string {
	text := strconv.Itoa(a.Width)
	for _, option := range []struct {
		text    string
		present bool
	}{
		{"mirror", a.Mirror}, {"general", a.GeneralBuckets}, {"guards", a.GuardBuckets},
		{"outputs=" + strconv.Itoa(a.OutputBuckets), a.OutputBuckets != defaultOutputBuckets},
		{"relations=" + strconv.Itoa(a.RelationWidth), a.RelationWidth != 0},
		{"regions", a.Regions},
	} {
		if option.present {
			text += "," + option.text
		}
	}
	return text
}
