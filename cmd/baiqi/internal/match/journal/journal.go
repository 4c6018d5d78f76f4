// Package journal keeps a match on disk: a file of JSON lines that only grows.
// A game counts from the moment that its line is whole, so a process may be
// killed at any point and the file still says exactly which games were played.
// A damaged line costs only what it held.
package journal

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/baiqi-engine/baiqi/cmd/baiqi/internal/match/referee"
	"github.com/baiqi-engine/baiqi/internal/safefile"
)

const (
	format  = "baiqi match"
	version = 1
	maxLine = 16 << 20
)

// Run is the beginning of a match, or a resumption.
type Run struct {
	Args     []string        `json:"args"`
	Dir      string          `json:"dir"` // against which the paths in Args were meant
	Settings json.RawMessage `json:"settings"`
	Shard    string          `json:"shard,omitempty"`
}

// Game is a finished game.
type Game struct {
	Number int `json:"number"` // its place in the whole match, from 1
	Red    int `json:"red"`    // the engines, counted from 0
	Black  int `json:"black"`
	Plies  int `json:"plies"`
	referee.Verdict
	Course string `json:"course,omitempty"` // a digest of its start and its turns
	End    string `json:"end,omitempty"`    // the last position's FEN
	PGN    string `json:"pgn"`
}

// Contents is what a journal holds.
type Contents struct {
	Run      *Run // the latest; nil if the journal is empty, or has lost it
	Games    []Game
	Finished bool
	Damage   []error // one for each line that was passed over
	size     int64   // of the whole lines
}

// Read reads a journal, which may be in use.
func Read(path string) (Contents, error) {
	file, err := os.Open(path)
	if err != nil {
		return Contents{}, err
	}
	defer func() { _ = file.Close() }()
	return parse(file, path)
}

// Recognizes reports whether a file that begins so is a journal, even one with a damaged or torn first line.
func Recognizes(start []byte) bool {
	const header = `{"format":"` + format + `"`
	return bytes.HasPrefix(start, []byte(header)) || strings.HasPrefix(header, string(start)) || bytes.Contains(start, []byte(`{"run":{"args":`))
}

func parse(r io.Reader, path string) (Contents, error) {
	const telltaleBytes = 256
	var c Contents
	text := bufio.NewReader(r)
	start, _ := text.Peek(telltaleBytes) // the scanner meets any error again
	start, foreign := bytes.Clone(start), fmt.Errorf("%s is not the state of a match", path)
	if !Recognizes(start) {
		return c, foreign
	}
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, maxLine)
	lines.Split(scanWithNewline)
	for number := 1; lines.Scan(); number++ {
		if !bytes.HasSuffix(lines.Bytes(), []byte("\n")) {
			break // its writer was killed in mid-line
		}
		e, err := parseLine(lines.Bytes())
		if err == nil && e.Format == format && e.Version != version {
			return Contents{}, fmt.Errorf("%s has version %d of the format, and this program knows version %d", path, e.Version, version)
		}
		if err == nil {
			err = c.take(e)
		}
		if err != nil {
			c.Damage = append(c.Damage, fmt.Errorf("%s:%d is damaged, and is passed over: %w", path, number, err))
		}
		c.size += int64(len(lines.Bytes()))
	}
	if err := lines.Err(); err != nil {
		return Contents{}, fmt.Errorf("%s: %w", path, err)
	}
	// A torn line is about to be cut off, so it cannot vouch for those before it.
	if !Recognizes(start[:min(int64(len(start)), c.size)]) {
		return Contents{}, foreign
	}
	return c, nil
}

func (c *Contents) take(e entry) error {
	c.Finished = e.Finished
	switch g := e.Game; {
	case e.Run != nil:
		c.Run = e.Run
	case g == nil:
	case g.Number < 1 || g.Result != referee.RedWins && g.Result != referee.BlackWins && g.Result != referee.Drawn:
		return errors.New("a game lacks its number or its result")
	default:
		c.Games = append(c.Games, *g)
	}
	return nil
}

// Journal is a journal open for writing, which no other process can be.
type Journal struct {
	Contents // as they were found
	log      *safefile.Log
}

// Open opens or creates a journal.
func Open(path string) (*Journal, error) {
	log, err := safefile.OpenLog(path)
	if errors.Is(err, safefile.ErrLocked) {
		return nil, fmt.Errorf("another match is using %s: give each its own -pgnout or -state", path)
	} else if err != nil {
		return nil, err
	}
	j := &Journal{log: log}
	if j.Contents, err = parse(log.Reader(), path); err == nil {
		err = j.cut()
	}
	if err != nil {
		return nil, errors.Join(err, log.Close())
	}
	return j, nil
}

// cut drops all that lies beyond the contents.
func (j *Journal) cut() error {
	if err := j.log.Truncate(j.size); err != nil || j.size > 0 {
		return err
	}
	return j.write(entry{Format: format, Version: version})
}

// Retire copies the journal to another file, and empties it.
func (j *Journal) Retire(path string) error {
	whole, err := io.ReadAll(j.log.Reader())
	if err != nil {
		return err
	}
	if err := safefile.Replace(path, whole); err != nil {
		return err
	}
	j.Contents = Contents{}
	return j.cut()
}

// Begin records the start of a run.
func (j *Journal) Begin(run Run) error { return j.write(entry{Run: &run}) }

// Add records games, and returns when they are on the disk.
func (j *Journal) Add(games ...Game) error {
	for i := range games {
		if err := j.write(entry{Game: &games[i]}); err != nil {
			return err
		}
	}
	return j.log.Sync()
}

// Finish records that nothing is left to play.
func (j *Journal) Finish() error { return j.write(entry{Finished: true}) }

// Close releases the file.
func (j *Journal) Close() error { return j.log.Close() }

func (j *Journal) write(e entry) error {
	line, err := e.line()
	if err == nil {
		_, err = j.log.Write(line)
	}
	return err
}
