package client

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/baiqi-engine/baiqi/internal/dialect"
	"github.com/baiqi-engine/baiqi/internal/param"
)

// complaintIn finds an engine's complaint about bad input, as either protocol words it.
func complaintIn(line string) (complaint string, found bool) {
	if complaint, found = strings.CutPrefix(line, "info string error"); !found {
		complaint, found = strings.CutPrefix(line, "info message error")
	}
	return strings.TrimLeft(complaint, ": "), found
}

// UCI speaks UCI to a process, or its descendant UCCI, which differs in little but spelling.
type UCI struct {
	*Process
	UCCI    bool
	Timeout time.Duration  // for every answer but a search's
	Keep    *regexp.Regexp // if not nil, a search's lines that match it are kept in its reply

	name    string
	offered map[string]offer // by dialect.OptionKey
}

// offer is an option that an engine has announced.
type offer struct {
	name    string
	initial string
	choices []string
}

// Handshake greets the engine, and learns its options.
func (u *UCI) Handshake() error {
	hello := "uci"
	if u.UCCI {
		hello = "ucci"
	}
	u.offered = map[string]offer{}
	u.Send("%s", hello)
	err := u.Exchange(hello+"ok", u.Timeout, func(line string) (bool, error) {
		if option, ok := parseOffer(line); ok {
			u.offered[dialect.OptionKey(option.name)] = option
		}
		if name, ok := strings.CutPrefix(line, "id name "); ok {
			u.name = name
			u.Identify(name)
		}
		return line == hello+"ok", nil
	})
	if err == nil && u.UCCI {
		u.SetOption("usemillisec", "true")
	}
	return err
}

func parseOffer(line string) (option offer, ok bool) {
	words := strings.Fields(line)
	end := slices.Index(words, "type")
	if end < 2 || words[0] != "option" {
		return offer{}, false
	}
	option.name = strings.TrimPrefix(strings.Join(words[1:end], " "), "name ")
	for i := end; i < len(words)-1; i++ {
		switch words[i] {
		case "var":
			option.choices = append(option.choices, words[i+1])
		case "default":
			option.initial = words[i+1]
		}
	}
	return option, true
}

// Name returns what the engine calls itself.
func (u *UCI) Name() string { return u.name }

// Default returns the first word of an option's default value.
func (u *UCI) Default(name string) string { return u.offered[dialect.OptionKey(name)].initial }

// Offers reports whether the engine has an option.
func (u *UCI) Offers(name string) bool { return u.offered[dialect.OptionKey(name)].name != "" }

// Choices returns the values that the engine offers for a combo option.
func (u *UCI) Choices(name string) []string { return u.offered[dialect.OptionKey(name)].choices }

// SetOption sets an option, and reports whether the engine has it.
func (u *UCI) SetOption(name, value string) bool {
	option, ok := u.offered[dialect.OptionKey(name)]
	// Baiqi takes its search's parameters as options, but does not list them.
	if p, err := param.Find(name); !ok && err == nil && strings.HasPrefix(u.name, "Baiqi ") {
		option.name, ok = p.Name, true
	}
	switch {
	case !ok:
	case u.UCCI:
		u.Send("setoption %s", strings.TrimSpace(option.name+" "+value))
	case value == "":
		u.Send("setoption name %s", option.name)
	default:
		u.Send("setoption name %s value %s", option.name, value)
	}
	return ok
}

// Sync waits until the engine is ready. A complaint is an error, lest an engine be
// measured that is not set up as the user believes.
func (u *UCI) Sync() error {
	u.Send("isready")
	return u.Exchange("readyok", u.Timeout, func(line string) (bool, error) {
		if complaint, found := complaintIn(line); found {
			return true, fmt.Errorf("it refuses its settings: %.300s", complaint)
		}
		return line == "readyok", nil
	})
}

// NewGame has the engine forget its earlier searches, and waits until it has.
func (u *UCI) NewGame() error {
	if u.UCCI {
		u.SetOption("newgame", "")
	} else {
		u.Send("ucinewgame")
	}
	return u.Sync()
}

// Go starts a search with the arguments of the command go, and waits so long for its best move.
func (u *UCI) Go(arguments string, patience time.Duration) (Reply, error) {
	u.Send("go %s", arguments)
	s := search{keep: u.Keep}
	if err := u.Exchange("bestmove", patience, s.hear); err != nil {
		return Reply{}, err
	}
	return s.result(u.Elapsed())
}

// Ask sends a command, and returns the rest of the first line that begins with a prefix.
func (u *UCI) Ask(command, prefix string) (answer string, err error) {
	u.Send("%s", command)
	err = u.Exchange(prefix, u.Timeout, func(line string) (done bool, _ error) {
		answer, done = strings.CutPrefix(line, prefix+" ")
		return done, nil
	})
	return strings.TrimSpace(answer), err
}

// Perft returns the engine's count of the leaves at a depth.
func (u *UCI) Perft(depth int) (uint64, error) {
	count, err := u.Ask(fmt.Sprint("go perft ", depth), "Nodes searched:")
	if err != nil {
		return 0, err
	}
	return strconv.ParseUint(count, 10, 64)
}
