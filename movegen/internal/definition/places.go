package definition

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// places remembers where each dotted key of a definition was set, so that a
// fault found after inheritance still names its file and line.
type places struct {
	path      string
	own       map[string]int
	inherited *places
}

// No key of the format is longer. The bounds keep reading a file linear in its size.
const (
	maxKeyParts  = 4
	maxKeyLength = 40
)

// locateKeys skips what it cannot parse: the decoder reports that.
func locateKeys(path string, data []byte) (places, error) {
	found := places{path: path, own: map[string]int{}}
	var parser unstable.Parser
	parser.Reset(data)
	var table []string
	for parser.NextExpression() {
		expression := parser.Expression()
		if expression.Kind != unstable.KeyValue {
			table = nil
		}
		key, line := table, 0
		for parts := expression.Key(); parts.Next(); {
			line = 1 + bytes.Count(data[:parts.Node().Raw.Offset], []byte("\n"))
			if len(key) == maxKeyParts || len(parts.Node().Data) > maxKeyLength {
				return found, fmt.Errorf("%s:%d: a key has at most %d parts, each of at most %d characters", path, line, maxKeyParts, maxKeyLength)
			}
			key = append(key[:len(key):len(key)], string(parts.Node().Data))
		}
		if expression.Kind != unstable.KeyValue {
			table = key
		}
		found.own[strings.Join(key, ".")] = line
	}
	return found, nil
}

// wrap prefixes an error with the place of a key or, failing that, of the nearest table around it.
func (p *places) wrap(key string, err error) error {
	for ; key != ""; key = key[:max(0, strings.LastIndexByte(key, '.'))] {
		for file := p; file != nil; file = file.inherited {
			line, ok := file.own[key]
			switch {
			case ok && file == p:
				return fmt.Errorf("%s:%d: %w", p.path, line, err)
			case ok:
				return fmt.Errorf("%s:%d: %w (%s is inherited from %s:%d)", p.path, p.own["parent"], err, key, file.path, line)
			}
		}
	}
	return fmt.Errorf("%s:%d: %w", p.path, max(1, p.own["name"]), err)
}
